import type { CorpusKind } from './corpora.js';
import { installNodePeers, installSpacyModel, pythonWithPeers } from './install.js';
import { beside, type Contestant, nodeCommand } from './race.js';

/** Installs a peer and says how to run it; undefined where it cannot be installed. */
type Peer = () => Contestant | undefined;

const python =
  (extractor: string, options?: object): Peer =>
  () => ({ command: [pythonWithPeers(), beside('time_python.py')], extractor, options });

const withSpacy =
  (extractor: string, options?: object): Peer =>
  () => {
    const model = installSpacyModel();
    return model === undefined ? undefined : python(extractor, { spacy_model: model, ...options })();
  };

const node =
  (extractor: string): Peer =>
  () => {
    installNodePeers();
    return { command: nodeCommand(), extractor };
  };

export const peers = {
  'rake-nltk': python('rake-nltk'),
  'rake-modified': node('rake-modified'),
  'yake-rust': python('yake-rust'),
  'yake (Python)': python('yake'),
  'rapid-textrank TextRank': python('rapid-textrank', { variant: 'BaseTextRank' }),
  'rapid-textrank SingleRank': python('rapid-textrank', { variant: 'SingleRank' }),
  'rapid-textrank PositionRank': python('rapid-textrank', { variant: 'PositionRank' }),
  'rapid-textrank MultipartiteRank': python('rapid-textrank', { variant: 'MultipartiteRank' }),
  'rapid-textrank TopicRank with spaCy': withSpacy('rapid-topicrank', { tagged_beforehand: false }),
  'rapid-textrank TopicRank, tags given': withSpacy('rapid-topicrank', { tagged_beforehand: true }),
  pytextrank: withSpacy('pytextrank'),
  'retext-keywords': node('retext-keywords'),
};

export type PeerName = keyof typeof peers;

/** What a method of ours is held against, and the ratio of speeds that it should reach, on all documents or `only` one kind. */
export type Rival = ({ peer: PeerName } | { method: string }) & { target?: number; only?: CorpusKind };

export const rivals: Record<string, Rival[] | undefined> = {
  sift: [
    { peer: 'rake-nltk', target: 1, only: 'abstracts' },
    { peer: 'yake-rust', target: 2, only: 'abstracts' },
  ],
  rake: [{ peer: 'rake-nltk', target: 10 }, { peer: 'rake-modified' }],
  yake: [
    { peer: 'yake-rust', target: 2 },
    { peer: 'yake (Python)', target: 100 },
  ],
  textrank: [{ peer: 'rapid-textrank TextRank', target: 2 }, { peer: 'pytextrank' }],
  singlerank: [{ peer: 'rapid-textrank SingleRank', target: 2 }],
  positionrank: [{ peer: 'rapid-textrank PositionRank', target: 2 }],
  topicrank: [
    { peer: 'rapid-textrank TopicRank with spaCy', target: 2 },
    { peer: 'rapid-textrank TopicRank, tags given' },
  ],
  multipartiterank: [{ peer: 'rapid-textrank MultipartiteRank', target: 2 }],
  frequency: [{ peer: 'retext-keywords' }],
  sentencer: [{ method: 'yake', target: 1 }],
};
