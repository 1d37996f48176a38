// How well a vocabulary's concepts are assigned to Inspec's abstracts, beside plain label matching.
// The vocabulary is the union of the `controlled` terms of all three files.
// Usage: npx tsx bench/vocabulary.ts CORPUS_FOLDER [dev|test] [METHOD...]
import { readLines } from '../scripts/corpora.js';
import { KeyFinder } from '../src/candidates/occurrences.js';
import { createScorer } from '../src/evaluation/index.js';
import {
  createExtractor,
  defaultMethod,
  type ExtractOptions,
  loadLanguage,
  type MethodName,
  type TextRecord,
} from '../src/index.js';
import { formatTable } from '../src/io/terminal-table.js';

const [folder, split = 'test', ...methods] = process.argv.slice(2);
if (!folder) throw new Error('Name the folder of the corpora.');
const read = (part: string) => readLines<TextRecord & { controlled: string[] }>(folder, `inspec.${part}.jsonl`);
const abstracts = read(split);
const vocabulary = [...new Set(['train', 'dev', 'test'].flatMap(read).flatMap(({ controlled }) => controlled))].sort();
const scorers = await Promise.all([5, 10].map((top) => createScorer({ top })));

function row(name: string, lists: string[][]): string[] {
  const [atFive, atTen] = scorers.map((scorer) =>
    lists.map((list, at) => scorer.score(list, abstracts[at].controlled)),
  );
  const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;
  const figures = [
    atFive.map(({ f1 }) => f1),
    ...(['f1', 'precision', 'recall'] as const).map((key) => atTen.map((score) => score[key])),
  ];
  return [
    name,
    ...figures.map((values) => mean(values).toFixed(3)),
    mean(lists.map(({ length }) => Math.min(length, 10))).toFixed(1),
  ];
}

/** The labels that stand in the text, singular or plural, the most frequent first. */
async function plainMatches(): Promise<string[][]> {
  const english = await loadLanguage('en');
  const labels = new Map(vocabulary.map((label) => [english.keyOf(label), label]));
  const finder = new KeyFinder(labels.keys());
  return abstracts.map((record) => {
    const document = english.analyze(record);
    const { size, starts, lengths } = finder.find(document);
    const counts = new Map<string, number>();
    for (let span = 0; span < size; span++) {
      const label = labels.get(document.key(starts[span], lengths[span])) ?? '';
      counts.set(label, (counts.get(label) ?? 0) + 1);
    }
    return [...counts].sort((a, b) => b[1] - a[1]).map(([label]) => label);
  });
}

async function ours(options: ExtractOptions, keepsAbsent = true): Promise<string[][]> {
  const lists = await (await createExtractor({ vocabulary, lang: 'en', ...options })).extractMany(abstracts);
  return lists.map((list) => list.filter(({ absent }) => keepsAbsent || !absent).map(({ phrase }) => phrase));
}

const rows = [row('plain label matching', await plainMatches())];
for (const method of [defaultMethod, ...(methods as MethodName[])]) {
  rows.push(row(method, await ours({ method })));
  rows.push(row(`${method}, absent concepts left out`, await ours({ method }, false)));
  rows.push(row(`${method}, candidates: vocabulary`, await ours({ method, candidates: 'vocabulary' })));
}
const title = `${abstracts.length} ${split} abstracts, ${vocabulary.length} labels`;
console.log(formatTable([title, 'F1@5', 'F1@10', 'P@10', 'R@10', 'returned'], rows));
