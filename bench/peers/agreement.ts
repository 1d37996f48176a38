// Our classic methods beside the peers' recorded outputs, in the corpora's peer-output folder.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createScorer } from '../../src/evaluation/scorer.js';
import type { ExtractOptions } from '../../src/index.js';
import { mean } from '../../src/training/validation.js';
import { type LabelledRecord, readLines } from './corpora.js';
import { importBuilt, pythonWithPeers } from './install.js';
import { percent, type Section, verdict } from './section.js';

const TOPS = { 'hal-en': 5, inspec: 10, semeval2017: 10, 'duc2001-news': 10, semeval2010: 10 };
const PEERS = {
  rake: 'rake-nltk',
  yake: 'yake',
  textrank: 'pke-textrank',
  singlerank: 'pke-singlerank',
  positionrank: 'pke-positionrank',
  topicrank: 'pke-topicrank',
  multipartiterank: 'pke-multipartiterank',
} as const;
const MOST_BEHIND = 0.015;
const LEAST_SHARED = 0.85;

async function phrasesOf(documents: (LabelledRecord | string)[], options: ExtractOptions): Promise<string[][]> {
  const extractor = await (await importBuilt()).createExtractor({ ...options, lang: 'en' });
  return (await extractor.extractMany(documents)).map((list) => list.map(({ phrase }) => phrase));
}

/** In the order of `records`, where the peer was run on the corpus. */
function recorded(folder: string, corpus: string, peer: string, records: LabelledRecord[]): string[][] | undefined {
  const name = `peer-output/${corpus}.test/${peer}`;
  if (!existsSync(join(folder, `${name}.jsonl`))) return undefined;
  const byId = new Map(readLines(folder, name).map(({ id, keywords }) => [id, keywords]));
  return records.map(({ id }) => byId.get(id) ?? []);
}

function sharedPart(ours: string[][], theirs: string[][]): number {
  const found = ours.flatMap((phrases, index) => {
    const reference = theirs[index].slice(0, 10).map((phrase) => phrase.toLowerCase());
    return phrases.map((phrase) => (reference.includes(phrase.toLowerCase()) ? 1 : 0));
  });
  return mean(found);
}

export const agreement: Section = async function* ({ corpora: folder }) {
  const corpora = Object.entries(TOPS).map(([name, top]) => ({
    name,
    top,
    records: readLines(folder, `${name}.test`),
  }));
  const rows: string[][] = [];
  for (const method of Object.keys(PEERS) as (keyof typeof PEERS)[]) {
    const cells: string[] = [];
    let isMet = true;
    for (const { name, top, records } of corpora) {
      const scorer = await createScorer({ top });
      const f1 = (lists: string[][]) => mean(lists.map((list, at) => scorer.score(list, records[at].keywords).f1));
      const [ours, theirs] = [await phrasesOf(records, { method }), recorded(folder, name, PEERS[method], records)];
      cells.push(`${f1(ours).toFixed(3)} / ${theirs ? f1(theirs).toFixed(3) : 'none'}`);
      isMet &&= !theirs || f1(ours) >= f1(theirs) - MOST_BEHIND;
    }
    rows.push([method, ...cells, verdict(isMet)]);
  }
  yield {
    title: "F1 beside the peers'",
    note: 'Ours / the peer’s.',
    header: ['method', ...corpora.map(({ name, top }) => `${name} @${top}`), `within ${MOST_BEHIND}`],
    rows,
  };

  const script = 'import yake; print(*yake.KeywordExtractor().stopword_set)';
  const stopwords = execFileSync(pythonWithPeers(), ['-c', script], { encoding: 'utf8' }).trim().split(' ');
  const shares: string[][] = [];
  for (const { name, records } of corpora) {
    const texts = records.map(({ title, text }) => (title ? `${title}. ${text}` : text));
    const theirs = recorded(folder, name, 'yake', records);
    if (!theirs) continue;
    const share = async (own: string[]) =>
      sharedPart(await phrasesOf(own, { method: 'yake', stopwords, merge: false }), theirs);
    const [asGiven, unbroken] = [await share(texts), await share(texts.map((text) => text.replace(/\s+/g, ' ')))];
    shares.push([name, percent(asGiven), `85% ${verdict(asGiven >= LEAST_SHARED)}`, percent(unbroken)]);
  }
  yield {
    title: 'Agreement with YAKE',
    header: ['corpus', 'top 10 shared', 'target', 'with line ends as spaces'],
    rows: shares,
  };
};
