import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Argument, Command } from 'commander';
import { type Evaluation, evaluate, type MethodEntry, type Table } from '../src/evaluation/index.js';
import { offlineMethods } from '../src/evaluation/method-plans.js';
import { markdownTable } from '../src/evaluation/report/table.js';
import { pValue, select } from '../src/evaluation/report/tables.js';
import { loadRuns } from '../src/io/recorded-runs.js';
import { loadRecords } from '../src/io/records.js';
import type { CorpusRecord } from '../src/types.js';
import { halFigures, portalFigures, sentencerFigures } from './papers/published.js';
import { corporaOption } from './peers/corpora.js';
import { replaceTable } from './peers/doc-tables.js';
import { figure } from './peers/section.js';

interface Settings {
  corpora: string;
  embeddings?: boolean;
  write?: boolean;
}

const places = (value: number | undefined, digits = 3) => value?.toFixed(digits) ?? '';
const inPercent = (value: number | undefined) => places(value === undefined ? undefined : 100 * value, 1);

function f1Of(evaluation: Evaluation, run: string, match = evaluation.scoring.match[0]): number | undefined {
  return select(evaluation, { match }).find((result) => result.run === run)?.f1;
}

/** Every split of a corpus, or the one that the name ends in. */
function load({ corpora }: Settings, name: string): Promise<CorpusRecord[]> {
  const files = readdirSync(corpora).filter((file) => file.startsWith(`${name}.`) && file.endsWith('.jsonl'));
  return loadRecords(files.map((file) => join(corpora, file)));
}

async function hal(settings: Settings): Promise<Table> {
  const records = await load(settings, 'hal-en.test');
  const runs = await loadRuns([join(settings.corpora, 'hal-en.recorded/title-abstract')]);
  const recorded = await evaluate(records, { protocol: 'hal', runs });
  const keybert: MethodEntry[] = settings.embeddings ? [{ method: 'keybert', maxWords: 1 }] : [];
  const methods = [...offlineMethods, ...keybert];
  const ours = await evaluate(records, { protocol: 'hal', methods, titles: 'both', top: [10, 5] });
  const topFive = (run: string) => select(ours, { top: 5 }).find((result) => result.run === run)?.f1;
  return {
    title: 'HAL',
    header: ['run', 'paper', 'paper, d≤4', 'its output', 'keysift', 'd≤4', 'no title', 'top 5'],
    rows: [...new Set([...Object.keys(halFigures), ...offlineMethods])].map((run) => [
      run,
      ...[halFigures[run]?.exact, halFigures[run]?.within4, f1Of(recorded, run)].map((f1) => places(f1)),
      ...[f1Of(ours, run), f1Of(ours, run, 'levenshtein:4'), f1Of(ours, `${run} (no title)`), topFive(run)].map((f1) =>
        places(f1),
      ),
    ]),
  };
}

/** A paper's first line and its abstract, which ends at the next heading of the ACM template. */
function titleAndAbstract(record: CorpusRecord): CorpusRecord {
  const [, abstract] = /\nABSTRACT\s(.*?)\n(?:Categories|General Terms|Keywords|1\.?\s)/is.exec(record.text) ?? [];
  if (abstract === undefined) throw new Error(`No abstract was found in ${record.id}.`);
  return { ...record, title: record.text.split('\n', 1)[0], text: abstract };
}

/** The settings of the paper's Table 1, where they differ from our defaults. */
const portalSettings: Record<string, object> = {
  yake: { params: { window: 3 } },
  tfidf: { candidates: 'noun-phrases' },
  kpminer: { candidates: 'noun-phrases' },
  positionrank: { maxWords: 5, params: { window: 3, pos: ['NOUN', 'PROPN', 'ADJ', 'ADV'] } },
  singlerank: { params: { window: 3, pos: ['NOUN', 'PROPN', 'ADJ', 'ADV'] } },
  topicrank: { params: { pos: ['NOUN', 'PROPN', 'ADJ', 'ADV'] } },
};

async function portal(settings: Settings): Promise<Table> {
  const keybert = settings.embeddings ? (['keybert-mmr', 'keybert-maxsum'] as const) : [];
  const names = [...offlineMethods, ...keybert];
  const methods = names.map((method) => ({ method, ...portalSettings[method] }));
  const evaluations: Evaluation[] = [];
  for (const name of ['semeval2010', 'inspec', 'semeval2017']) {
    const records = await load(settings, name);
    const documents = name === 'semeval2010' ? records.map(titleAndAbstract) : records;
    evaluations.push(await evaluate(documents, { protocol: 'portal', methods }));
  }
  const mean = (run: string, field: 'f1' | 'secondsPerDocument') =>
    evaluations.reduce((sum, { results }) => sum + (results.find((result) => result.run === run)?.[field] ?? 0), 0) / 3;
  const merit = (run: string) => mean(run, 'f1') / mean(run, 'secondsPerDocument');
  const ranking: string[] = names
    .filter((name) => name in portalFigures)
    .sort((first, second) => merit(second) - merit(first));
  return {
    title: 'Partnership portal',
    header: [
      'method',
      'SemEval-2010',
      'paper',
      'Inspec',
      'paper',
      'SemEval-2017',
      'paper',
      'ms',
      'paper',
      'rank',
      'paper',
    ],
    rows: [...new Set([...Object.keys(portalFigures), ...names])].map((run) => {
      const paper = portalFigures[run];
      const seconds = mean(run, 'secondsPerDocument');
      return [
        run,
        ...evaluations.flatMap((evaluation, index) => [inPercent(f1Of(evaluation, run)), places(paper?.f1[index], 1)]),
        seconds > 0 ? figure(1000 * seconds) : '',
        paper ? figure((1000 * paper.seconds.reduce((sum, each) => sum + each)) / 3) : '',
        ranking.includes(run) ? `${ranking.indexOf(run) + 1}` : '',
        `${paper?.rank ?? ''}`,
      ];
    }),
  };
}

async function sentencer(settings: Settings): Promise<Table> {
  const methods: MethodEntry[] = [
    { name: 'mean', method: 'sentencer', params: { aggregate: 'mean' } },
    { name: 'sum', method: 'sentencer', params: { aggregate: 'sum' } },
    'yake',
  ];
  const rows: string[][] = [];
  for (const [name, paper] of Object.entries(sentencerFigures)) {
    const { results } = await evaluate(await load(settings, name), {
      protocol: 'sentencer',
      methods,
      baseline: 'yake',
    });
    const ours = results.flatMap(({ f1, versus }) => [inPercent(f1), ...(versus ? [pValue(versus.p)] : [])]);
    rows.push([name, places(paper.sentencer, 1), places(paper.yake, 1), ...ours]);
  }
  const header = ['corpus', 'paper: Sentencer', 'paper: YAKE', 'sentencer, mean', 'p', 'sentencer, sum', 'p', 'yake'];
  return { title: 'Sentencer', header, rows };
}

const experiments = { hal, portal, sentencer };

const program = new Command('npx tsx bench/papers.ts')
  .description("Reruns a paper's experiment with our methods, and prints the results beside the paper's.")
  .addArgument(new Argument('[paper...]', 'all three unless some are named').choices(Object.keys(experiments)))
  .addOption(corporaOption())
  .option('--embeddings', 'also run the KeyBERT methods, which download a model and take minutes')
  .option('--write', 'put the tables into docs/papers.md')
  .parse();

const settings = program.opts<Settings>();
for (const [name, experiment] of Object.entries(experiments)) {
  if (program.args.length > 0 && !program.args.includes(name)) continue;
  const table = await experiment(settings);
  console.log(markdownTable(table));
  if (settings.write) replaceTable('papers.md', table);
}
