// Sentencer's open points, one at a time on the training files, then the defaults beside YAKE on the test files.
// Usage: npx tsx bench/sentencer.ts CORPUS_FOLDER [train|test]
import { readLines } from '../scripts/corpora.js';
import { createScorer, type ProtocolName } from '../src/evaluation/index.js';
import { wilcoxon } from '../src/evaluation/wilcoxon.js';
import { type CorpusRecord, createExtractor, type ExtractOptions, type MethodParams } from '../src/index.js';
import { formatTable } from '../src/io/terminal-table.js';

const CORPORA = ['semeval2010', 'inspec', 'duc2001-news', 'kpcrowd-news', 'hal-en'];
const ALTERNATIVES: MethodParams<'sentencer'>[] = [
  { aggregate: 'mean' },
  { isf: 'plain' },
  { preceding: 'occurrence' },
  { deviation: 'document' },
  { clamp: false },
  { length: 'mean' },
  { position: 'start' },
];

const [folder, split = 'train'] = process.argv.slice(2);
if (!folder) throw new Error('Name the folder of the corpora.');
const corpora = CORPORA.map((name) => readLines<CorpusRecord>(folder, `${name}.${split}.jsonl`));
const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** By corpus, then by document. */
async function f1Scores(protocol: ProtocolName, options: ExtractOptions): Promise<number[][]> {
  const scorer = await createScorer({ protocol });
  const maxWords = protocol === 'sentencer' ? 1 : undefined;
  const extractor = await createExtractor({ method: 'sentencer', lang: 'en', maxWords, ...options });
  const scores: number[][] = [];
  for (const corpus of corpora) {
    const lists = (await extractor.extractMany(corpus)).map((list) => list.map(({ phrase }) => phrase));
    scores.push(lists.map((list, index) => scorer.score(list, corpus[index].keywords ?? []).f1));
  }
  return scores;
}

async function report(protocol: ProtocolName, alternatives: ExtractOptions[]): Promise<void> {
  const row = (name: string, scores: number[][]) => {
    const means = scores.map(mean);
    return [name, ...[...means, mean(means)].map((f1) => f1.toFixed(3))];
  };
  const ours = await f1Scores(protocol, {});
  const yake = await f1Scores(protocol, { method: 'yake' });
  const rows = [row('sentencer', ours)];
  for (const options of split === 'train' ? alternatives : []) {
    rows.push(row(JSON.stringify(options.params ?? options), await f1Scores(protocol, options)));
  }
  const pValues = ours.map((scores, corpus) => wilcoxon(scores, yake[corpus]).p.toPrecision(2));
  rows.push(row('yake', yake), ['p, sentencer against yake', ...pValues]);
  console.log(formatTable([`F1@10, protocol ${protocol}, ${split}`, ...CORPORA, 'mean'], rows));
}

await report(
  'sentencer',
  ALTERNATIVES.map((params) => ({ params })),
);
await report('standard', [{ params: { cohesion: false } }, { candidates: 'ngrams' }, { candidates: 'noun-phrases' }]);
