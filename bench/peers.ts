import { existsSync } from 'node:fs';
import { Command, Option } from 'commander';
import { positiveInteger } from '../src/cli/input-flags.js';
import { markdownTable } from '../src/evaluation/report/table.js';
import { methodNames } from '../src/methods/registry.js';
import { agreement } from './peers/agreement.js';
import { coldStart } from './peers/cold-start.js';
import { corporaOption, corpusKinds } from './peers/corpora.js';
import { replaceTable } from './peers/doc-tables.js';
import { keybert } from './peers/keybert.js';
import { language } from './peers/language.js';
import { scale } from './peers/scale.js';
import { scoring } from './peers/scoring.js';
import type { Section, Settings } from './peers/section.js';
import { tagger } from './peers/tagger.js';
import { throughput } from './peers/throughput.js';

const sections: Record<string, Section> = {
  throughput,
  agreement,
  language,
  'cold-start': coldStart,
  scale,
  tagger,
  scoring,
  keybert,
};
/** Sections whose peers take gigabytes to install run only when they are named. */
const onRequest = ['keybert'];

const program = new Command('npm run bench --')
  .description('Times the built package beside its peers, which it installs into bench/.cache on first use.')
  .addOption(corporaOption())
  .addOption(new Option('--section <name...>', 'only these sections').choices(Object.keys(sections)))
  .addOption(new Option('--corpus <kind...>', 'only these kinds of document').choices(corpusKinds))
  .addOption(new Option('--method <name...>', 'only these methods, with their peers').choices(methodNames))
  .option('--no-peers', 'time our methods alone')
  .option('--documents <count>', 'this many documents of each kind, at most', positiveInteger)
  .option('--repeats <count>', 'fresh processes for each pass that takes under a second', positiveInteger, 3)
  .option('--write', 'put the tables into docs/speed.md')
  .parse();

const settings = program.opts<Settings & { section?: string[]; write?: boolean }>();
if (!existsSync(settings.corpora)) program.error(`No folder ${settings.corpora}. Name the corpora with --corpora.`);
if (settings.write && (settings.method || settings.documents || !settings.peers)) {
  program.error('--write needs whole tables: leave out --method, --documents and --no-peers.');
}

for (const name of settings.section ?? Object.keys(sections).filter((section) => !onRequest.includes(section))) {
  for await (const table of sections[name](settings)) {
    console.log(markdownTable(table));
    if (settings.write) replaceTable('speed.md', table);
  }
}
