import { Option } from 'commander';
import { readLines as readCorpusFile } from '../../scripts/corpora.js';
import type { TextRecord } from '../../src/types.js';
import type { Settings } from './section.js';

export interface LabelledRecord extends TextRecord {
  id: string;
  keywords: string[];
}

export interface Corpus {
  kind: CorpusKind;
  name: string;
  /** Other documents of the same kind, so that no timed document has been seen before. */
  warmUp: LabelledRecord[];
  documents: LabelledRecord[];
}

// The slowest peers take over a second for each whole paper.
const sources = {
  abstracts: { name: 'hal-en', limit: Infinity },
  news: { name: 'duc2001-news', limit: Infinity },
  papers: { name: 'semeval2010', limit: 20 },
};

export type CorpusKind = keyof typeof sources;
export const corpusKinds = Object.keys(sources) as CorpusKind[];

export const corporaOption = () =>
  new Option('--corpora <folder>', 'the folder of NAME.train.jsonl and NAME.test.jsonl files').default(
    '../shared/corpora',
  );

export function readLines<Line = LabelledRecord>(folder: string, name: string): Line[] {
  return readCorpusFile<Line>(folder, `${name}.jsonl`);
}

export function loadCorpus(settings: Settings, kind: CorpusKind): Corpus {
  const { name, limit } = sources[kind];
  return {
    kind,
    name,
    warmUp: readLines(settings.corpora, `${name}.train`),
    documents: readLines(settings.corpora, `${name}.test`).slice(0, settings.documents ?? limit),
  };
}
