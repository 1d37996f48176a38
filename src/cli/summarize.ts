import { Command } from 'commander';
import { createSummarizer, methodNames, type Summary } from '../index.js';
import { printable } from '../io/terminal-table.js';
import { type DocumentFlags, printEach } from './each-document.js';
import { addExtractionFlags, extractOptions } from './extraction-flags.js';
import { addInputFlags, positiveInteger } from './input-flags.js';
import { addOutputFlags, warn } from './output.js';

interface SummarizeFlags extends DocumentFlags {
  sentences?: number;
  words?: number;
}

const EXAMPLES = `
Examples:
  keysift summarize paper.pdf --sentences 5
  keysift summarize report.docx --words 150 --method yake
  keysift summarize scopus.csv --sentences 1 -o summaries.csv`;

export const command = new Command('summarize')
  .description("Prints the sentences that best cover each document's keyphrases, in the text's order.")
  .argument('[file...]', 'files, folders or globs (default: standard input)')
  .option('-s, --sentences <n>', 'the most sentences (default: 3, unless --words is given)', positiveInteger)
  .option('-w, --words <n>', 'the most words; sentences are never cut', positiveInteger)
  .optionsGroup('Keyphrases:')
  .option('-m, --method <name>', `${methodNames.join(', ')} (default: sentencer)`)
  .option('--top <n>', 'how many keyphrases the summary tries to cover (default: 100)', positiveInteger)
  .addHelpText('after', EXAMPLES)
  .action(summarize);
addInputFlags(addExtractionFlags(addOutputFlags(command), { omit: ['method', 'top'] }));

async function summarize(files: string[], flags: SummarizeFlags): Promise<void> {
  const { sentences, words } = flags;
  const summarizer = await createSummarizer({ ...(await extractOptions(flags)), sentences, words });
  await printEach<Summary>(files, flags, {
    async run(record) {
      const summary = await summarizer.summarize(record);
      const reason = words === undefined ? '' : ` of at most ${words} words`;
      if (summary.text === '') warn(`${record.id}: the text has no sentence${reason}.`);
      return summary;
    },
    toText: (summary, isAlone) =>
      [...(isAlone ? [] : [`${summary.id}:`]), ...summary.sentences.map(({ text }) => text)]
        .map((line) => `${printable(line)}\n`)
        .join(''),
    header: ['lang', 'summary'],
    toRows: ({ lang, text }) => [[lang, text]],
  });
}
