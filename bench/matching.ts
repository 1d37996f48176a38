// The quality of matching: npx tsx bench/matching.ts CORPUS_FOLDER [--dev] [--semantic] [--no-related] [--overlap] [--only REGEX]
import { parseArgs } from 'node:util';
import { readLines } from '../scripts/corpora.js';
import { loadRecords } from '../src/io/index.js';
import { formatTable } from '../src/io/terminal-table.js';
import { createMatcher, createOverlapMatcher, type Match, type Opportunity } from '../src/matching/index.js';
import { BOILERPLATE_CALLS } from './matching/boilerplate.js';
import {
  developmentTasks,
  expertiseTask,
  plainLanguageTask,
  type Task,
  testTask,
  withoutPublications,
} from './matching/tasks.js';

const flag = { type: 'boolean' } as const;
const { positionals, values: flags } = parseArgs({
  allowPositionals: true,
  options: { dev: flag, semantic: flag, 'no-related': flag, overlap: flag, only: { type: 'string', default: '' } },
});
const [folder] = positionals;
if (!folder)
  throw new Error(
    'Usage: npx tsx bench/matching.ts CORPUS_FOLDER [--dev] [--semantic] [--no-related] [--overlap] [--only REGEX]',
  );

const encoder = flags.semantic
  ? await (await import('../src/io/matching-encoder.js')).openCachedEncoder({ threads: 1 })
  : undefined;

async function rankerOf({ researchers }: Task): Promise<(call: Opportunity) => Promise<Match[]>> {
  if (flags.overlap) return createOverlapMatcher(researchers);
  // The year is fixed, so that the figures stay the same.
  const matcher = await createMatcher({ encoder, related: !flags['no-related'], year: 2027 });
  await matcher.setResearchers(researchers);
  return async (call) => {
    await matcher.setOpportunity(call);
    return matcher.researchersFor(call.id);
  };
}

async function measure(name: string, tasks: Task[]): Promise<unknown[]> {
  const sums = { calls: 0, labelled: 0, reciprocal: 0, recall: 0, strong: 0, possible: 0, weak: 0 };
  for (const task of tasks) {
    const rank = await rankerOf(task);
    for (const { relevant, ...call } of task.calls) {
      const matches = await rank(call);
      const hits = matches.flatMap(({ id, score }, place) => (score > 0 && relevant.includes(id) ? place + 1 : []));
      sums.calls++;
      sums[matches[0].fit]++;
      if (relevant.length === 0) continue;
      sums.labelled++;
      sums.reciprocal += 1 / (hits[0] ?? Infinity);
      sums.recall += hits.length / relevant.length;
    }
  }
  const mean = (sum: number) => (sums.labelled ? (sum / sums.labelled).toFixed(3) : '');
  return [name, sums.calls, mean(sums.reciprocal), mean(sums.recall), sums.strong, sums.possible, sums.weak];
}

const asking = (task: Task, calls: Opportunity[]): Task[] => [
  { ...task, calls: calls.map(({ id, title, text }) => ({ id, title, text, relevant: [] })) },
];
const boilerplate = BOILERPLATE_CALLS.map((text, index) => ({ id: String(index), text }));
const padded = (task: Task): Task => ({
  ...task,
  calls: task.calls.map((call) => ({ ...call, text: [call.text, ...BOILERPLATE_CALLS.slice(0, 5)].join('\n\n') })),
});

async function development(): Promise<[string, Task[]][]> {
  const folds = developmentTasks(folder);
  const expertise = expertiseTask(folder);
  const lifeSciences = readLines<Opportunity & { domain: string }>(folder, 'hal-en.train.jsonl').filter(({ domain }) =>
    ['sdv', 'chim', 'sdu'].includes(domain),
  );
  return [
    ['authors', folds],
    ['interests alone', folds.map(withoutPublications)],
    ['expertise, not authorship', [expertise]],
    ['boilerplate', asking(folds[0], boilerplate)],
    ['life and earth sciences, to computer scientists', asking(expertise, lifeSciences)],
  ];
}

async function test(): Promise<[string, Task[]][]> {
  const task = testTask(folder);
  return [
    ['authors', [task]],
    ['interests alone', [withoutPublications(task)]],
    ['plain language', [plainLanguageTask(task)]],
    ['boilerplate appended', [padded(task)]],
    ['boilerplate alone', asking(task, boilerplate)],
    ['news stories', asking(task, readLines(folder, 'duc2001-news.test.jsonl'))],
    ['NSF calls', asking(task, await loadRecords(`${folder}/matching/nsf-calls.csv`))],
  ];
}

const rows: unknown[][] = [];
for (const [name, tasks] of await (flags.dev ? development() : test())) {
  if (new RegExp(flags.only).test(name)) rows.push(await measure(name, tasks));
}
process.stdout.write(
  formatTable(['calls', 'count', 'MRR@10', 'recall@10', 'best is strong', 'possible', 'weak'], rows),
);
