// The tables of docs/sift.md: npx tsx bench/sift.ts [--corpora FOLDER] [--write] [SECTION...]
import { Command } from 'commander';
import { readLines, trainingCorpora } from '../scripts/corpora.js';
import { type Corpora, trainEnglish, trainFrench, trainGeneral, trainNeutral } from '../scripts/sift-recipes.js';
import { createScorer, type ProtocolName, wilcoxon } from '../src/evaluation/index.js';
import { offlineMethods } from '../src/evaluation/method-plans.js';
import { markdownGrid, type Table } from '../src/evaluation/report/table.js';
import { createExtractor, type ExtractOptions, type Keyphrase, loadLanguage, type Style } from '../src/index.js';
import type { LabelledRecord } from '../src/training/labels.js';
import { train } from '../src/training/train.js';
import { mean, scoreRecords } from '../src/training/validation.js';
import { corporaOption } from './peers/corpora.js';
import { replaceTable } from './peers/doc-tables.js';

/** Each test corpus, the style that fits it, and the length of list that it is usually scored at. */
const CORPORA: [name: string, style: Style, top: number][] = [
  ['hal-en', 'author', 5],
  ['elsevier-cs', 'author', 5],
  ['semeval2010', 'author', 10],
  ['inspec', 'index', 10],
  ['semeval2017', 'index', 10],
  ['duc2001-news', 'news', 10],
  ['kpcrowd-news', 'news', 10],
  ['kpcrowd-news', 'tags', 10],
  ['hal-fr', 'author', 5],
  ['taln-fr', 'author', 5],
  ['wikinews-fr', 'news', 10],
  ['news-pt', 'news', 10],
  ['abstracts-pl', 'author', 5],
];

const program = new Command().addOption(corporaOption()).option('--write').argument('[sections...]').parse();
const { corpora: folder, write } = program.opts<{ corpora: string; write?: true }>();
const testFile = (name: string) => readLines<LabelledRecord>(folder, `${name}.test.jsonl`);
const shown = (figure: number) => figure.toFixed(3);

async function run(records: LabelledRecord[], options: ExtractOptions): Promise<Keyphrase[][]> {
  return (await createExtractor(options)).extractMany(records);
}

async function f1s(records: LabelledRecord[], lists: Keyphrase[][], top: number | 'all', protocol?: ProtocolName) {
  const scorer = await createScorer({ top, protocol, lang: records[0].lang });
  return records.map(
    ({ keywords }, index) =>
      scorer.score(
        lists[index].map(({ phrase }) => phrase),
        keywords,
      ).f1,
  );
}

async function quality(): Promise<Table> {
  const rows: string[][] = [];
  for (const [name, style, top] of CORPORA) {
    const records = testFile(name);
    const [fitting, plain] = [await run(records, { style }), await run(records, {})];
    const classics = [];
    for (const method of offlineMethods.filter((each) => each !== 'sift')) {
      const lists = await run(records, { method });
      classics.push({ method, atTop: mean(await f1s(records, lists, top)), atTen: await f1s(records, lists, 10) });
    }
    const atTen = await f1s(records, fitting, 10);
    const best = classics.reduce((leader, each) => (each.atTop > leader.atTop ? each : leader));
    const ahead = classics.filter((each) => mean(each.atTen) > mean(atTen) && wilcoxon(each.atTen, atTen).p < 0.05);
    rows.push([
      `${name} @${top}`,
      style,
      shown(mean(await f1s(records, fitting, top))),
      shown(mean(await f1s(records, plain, top))),
      shown(mean(await f1s(records, await run(records, { style, top: 'auto' }), 'all'))),
      `${shown(best.atTop)} ${best.method}`,
      ahead.map(({ method }) => method).join(', ') || 'none',
    ]);
  }
  const header = ['corpus', 'style', 'sift', 'with no style', 'top auto', 'best classic', 'significantly ahead at 10'];
  return { title: 'Quality', header, rows };
}

async function travel(): Promise<Table> {
  const all = trainingCorpora(folder);
  for (const code of ['en', 'fr']) await (await loadLanguage(code)).loadTagger();
  const general = trainGeneral(all);
  const rows: string[][] = [];
  for (const [name, style, top] of CORPORA.filter(
    ([each, style]) => each !== 'taln-fr' && style !== 'tags' && all(each).length > 0,
  )) {
    const others: Corpora = (each) => (each === name ? [] : all(each));
    const records = testFile(name);
    const rankers = name === 'hal-fr' ? trainFrench(trainNeutral(others), others) : trainEnglish(general, others);
    const language = await loadLanguage(records[0].lang ?? 'en');
    rows.push([
      `${name} @${top}`,
      shown(mean(await scoreRecords({ ranker: rankers[style] ?? rankers.author }, records, language, top))),
    ]);
  }
  return { title: 'Never saw the corpus', header: ['corpus', 'F1'], rows };
}

async function calibration(): Promise<Table> {
  const bounds = [0, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1];
  const scorer = await createScorer();
  const records = ['hal-en', 'elsevier-cs'].flatMap(testFile);
  const phrases = (await run(records, {})).flatMap((list, index) =>
    list.map(({ phrase, score }) => ({ score, hits: scorer.score([phrase], records[index].keywords).hits })),
  );
  const bins = bounds.slice(1).map((high, bin) => phrases.filter(({ score }) => score > bounds[bin] && score <= high));
  return {
    title: 'Calibration',
    header: ['mean score', ...bins.map((bin) => mean(bin.map(({ score }) => score)).toFixed(2))],
    rows: [['share that are keywords', ...bins.map((bin) => mean(bin.map(({ hits }) => hits)).toFixed(2))]],
  };
}

/** The first paper's own measure, with and without a model of HAL. */
async function hal(): Promise<Table> {
  const records = testFile('hal-en');
  const training = trainingCorpora(folder)('hal-en');
  const figure = async (options: ExtractOptions) =>
    shown(mean(await f1s(records, await run(records, options), 5, 'hal')));
  const { model } = await train(training, { validate: false });
  return {
    title: 'HAL',
    header: ['method', 'shipped model', 'trained on hal-en.train'],
    rows: [['sift', await figure({}), await figure({ model })]],
  };
}

async function semantic(): Promise<Table> {
  const method = 'sift-semantic';
  const rows: string[][] = [];
  for (const name of ['hal-en', 'elsevier-cs']) {
    const records = testFile(name);
    const [plain, embedded] = [await run(records, {}), await run(records, { method })];
    rows.push([`${name} @5`, shown(mean(await f1s(records, plain, 5))), shown(mean(await f1s(records, embedded, 5)))]);
  }
  const records = testFile('hal-en');
  const { model } = await train(trainingCorpora(folder)('hal-en'), { validate: false, semantic: true });
  const figure = async (options: ExtractOptions) =>
    shown(mean(await f1s(records, await run(records, options), 5, 'hal')));
  rows.push([
    'hal-en @5, protocol hal, trained on hal-en.train',
    await figure({ model }),
    await figure({ model, method }),
  ]);
  return { title: method, header: ['corpus', 'sift', method], rows };
}

for (const [name, section] of Object.entries({ hal, quality, calibration, travel, semantic })) {
  if (program.args.length > 0 && !program.args.includes(name)) continue;
  const table = await section();
  console.log(`${table.title}\n\n${markdownGrid(table)}`);
  if (write) replaceTable('sift.md', table);
}
