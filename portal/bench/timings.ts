// Every feature through every interface, cold and warm. Needs Chromium, and a build of both packages.
// npx tsx bench/timings.ts CORPORA [--only extract,workbench] [--lang en,zh] [--write]
import { parseArgs } from 'node:util';
import { chromium } from 'playwright-core';
import { replaceTable } from '../../bench/peers/doc-tables.js';
import { figure } from '../../bench/peers/section.js';
import { markdownTable } from '../../src/evaluation/report/table.js';
import { findProgram, removeFolder, scratchFolder } from '../test/support/services.js';
import { abstractsIn, inputsOf, languages, matchingOf, type Size, sizes } from './timings/inputs.js';
import { command, http, inBrowser, library, serverStarter, timeWorkbench } from './timings/interfaces.js';
import type { Feature } from './timings/library.js';

const SIZES: Record<Feature | 'workbench', readonly Size[]> = {
  extract: sizes,
  explain: sizes,
  summarize: sizes,
  workbench: sizes.slice(0, -1),
  eval: ['collection'],
  train: ['collection'],
  match: ['collection'],
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string' }, lang: { type: 'string' }, write: { type: 'boolean' } },
});
if (!positionals[0]) throw new Error('Name the folder of the corpora.');
if (values.write && (values.only || values.lang)) throw new Error('--write needs the whole table.');
const isNamed = (list: string | undefined, name: string) => list?.split(',').includes(name) ?? true;

// Node reads these certificates as it starts, which is no work of ours.
delete process.env.NODE_EXTRA_CA_CERTS;

function cell([cold, ...warm]: number[]): string {
  const shown = (ms: number) => figure(Number(ms.toPrecision(2)));
  if (cold === undefined) return '';
  return warm.length > 0 ? `${shown(cold)} / ${shown(Math.min(...warm))}` : shown(cold);
}

const folder = scratchFolder();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? findProgram('chromium') });
try {
  const withServer = await serverStarter(folder);
  const interfaces = [await library(), command(folder), http(withServer), await inBrowser(browser, folder)];
  const abstracts = languages
    .filter((lang) => isNamed(values.lang, lang))
    .map((lang) => ({ lang, all: abstractsIn(lang, positionals[0]) }));
  const rows: string[][] = [];
  for (const feature of Object.keys(SIZES) as (keyof typeof SIZES)[]) {
    if (!isNamed(values.only, feature)) continue;
    for (const size of SIZES[feature]) {
      for (const { lang, all } of abstracts) {
        const inputs = inputsOf(all, size).map((own) => {
          const papers = own.map(({ id, title, text, keywords }) => ({ id, title, text, keywords }));
          return { papers, ...matchingOf(feature === 'match' ? papers : []) };
        });
        const times: number[][] = [];
        if (feature === 'workbench') times.push([], [], [], await timeWorkbench(browser, withServer, inputs));
        else for (const time of interfaces) times.push(await time(feature, inputs));
        rows.push([feature, size, lang, ...times.map(cell)]);
        console.error(rows.at(-1)?.join('  '));
      }
    }
  }
  const header = ['feature', 'input', 'language', 'library', 'command', 'HTTP', 'browser'];
  const table = { title: 'Every feature', note: 'Milliseconds, cold / warm.', header, rows };
  console.log(markdownTable(table));
  if (values.write) replaceTable('speed.md', table);
} finally {
  await browser.close();
  removeFolder(folder);
}
