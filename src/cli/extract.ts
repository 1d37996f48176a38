import { Command, Option } from 'commander';
import { UsageError } from '../errors.js';
import { type BatchOutput, type Job, readBatches } from '../io/batch.js';
import { checkOutput } from '../io/output.js';
import { runBatches } from '../io/pool.js';
import type { ReadFailure } from '../io/record-mapper.js';
import { findSources, type Source } from '../io/source.js';
import { createPrinter, VIEW_FORMATS, type View } from '../io/views.js';
import { openDestination } from './destination.js';
import { addExtractionFlags, type ExtractionFlags, extractorSpec, filesOf } from './extraction-flags.js';
import { addInputFlags, filesOrStandardInput, type InputFlags, positiveInteger, readOptionsOf } from './input-flags.js';
import { addOutputFlags, OUTPUT_FORMATS, type OutputFlags, warn } from './output.js';
import { startProgress } from './progress.js';

export interface ExtractFlags extends ExtractionFlags, InputFlags, OutputFlags<(typeof VIEW_FORMATS)[number]> {
  threads?: number;
  resume?: boolean;
  addColumn?: string;
  bom?: boolean;
  collection?: boolean;
  by?: string;
  limit: number;
}

const MAX_REPEATS = 20;
const LONG_RUN_BATCHES = 20;
/** Some 4,000 abstracts, from where a second thread saves time. */
const LONG_RUN_BYTES = 5_000_000;

const EXAMPLES = `
Examples:
  keysift extract paper.pdf
  echo "Peat bogs store carbon." | keysift extract --top 3
  keysift extract notes.md --format highlight
  keysift extract papers/ --method yake --param window=2 -o keywords.csv
  keysift extract scopus.csv --add-column Keyphrases -o tagged.csv
  keysift extract scopus.csv --by year --limit 5
  keysift extract abstracts.jsonl.gz -o keywords.jsonl --resume

It exits with 0 on success, 2 for a wrong call, and 1 if any record or file failed.`;

export const command = new Command('extract')
  .description(
    'Prints the keyphrases of each document. Reads text, Markdown, HTML, PDF, DOCX, CSV, TSV, XLSX, JSON, JSON Lines, ' +
      'Parquet, BibTeX and RIS, gzipped or not.',
  )
  .argument('[file...]', 'files, folders or globs (default: standard input)')
  .addHelpText('after', EXAMPLES)
  .action(extract);

addOutputFlags(command, VIEW_FORMATS)
  .optionsGroup('Output:')
  .option('--add-column <name>', 'give the table back with the keyphrases in one more column')
  .option('--bom', 'start with a byte-order mark, which Excel needs to read accents in CSV')
  .optionsGroup('Collections:')
  .addOption(
    new Option('--collection', 'the keyphrases of all the documents together').conflicts(['addColumn', 'resume']),
  )
  .addOption(new Option('--by <field>', 'the same, for each year or other field').conflicts(['addColumn', 'resume']))
  .option('--limit <n>', 'phrases for the collection, or for each of its groups', positiveInteger, 20)
  .option('--threads <n>', 'how many threads work (default: one for each core)', positiveInteger)
  .option('--resume', 'continue an interrupted run into the same --output');
addExtractionFlags(command);
addInputFlags(command);

async function extract(files: string[], flags: ExtractFlags): Promise<void> {
  const spec = await extractorSpec(flags);
  const sources = await findSources(filesOrStandardInput(files));
  await checkOutput(flags.output, { inputs: [...files, ...filesOf(flags)] });
  const readOptions = { ...readOptionsOf(flags), requiredColumns: flags.by && flags.by !== 'lang' ? [flags.by] : [] };
  const job: Job = { spec, readOptions, view: await chooseView(sources, flags) };
  const printer = createPrinter(job.view);

  const destination = await openDestination(flags, job, sources);
  const position = { items: 0, failures: 0, hasText: false, ...destination.resumedAt };
  const progress = startProgress('documents');
  const shareRead = createGauge(sources);
  const report = createFailureReporter();
  let opening = destination.resumedAt
    ? ''
    : (flags.bom && job.view.format !== 'tally' ? '\ufeff' : '') + printer.opening;
  let batches = 0;
  const record = async (output: BatchOutput) => {
    const separator = position.hasText && output.text !== '' ? printer.separator : '';
    if (++batches === LONG_RUN_BATCHES) await keepHeapSmall();
    position.items += output.count;
    position.failures += output.failures.length;
    position.hasText ||= output.text !== '';
    await destination.write(opening + separator + output.text, position);
    opening = '';
    output.failures.forEach(report);
    progress.advance(output.count, shareRead());
  };

  try {
    progress.advance(position.items, shareRead());
    const pool = {
      threads: flags.threads,
      isLong: sources.reduce((sum, { stats }) => sum + (stats?.size ?? 0), 0) > LONG_RUN_BYTES,
    };
    for await (const output of await runBatches(readBatches(sources, job, position.items), job, pool))
      await record(output);
    progress.stop();
    await destination.commit(opening + printer.closing);
  } catch (error) {
    progress.stop();
    if (await destination.suspend?.())
      warn(`${position.items} documents are done. Add --resume to continue from there.`);
    throw error;
  }
  if (position.items === 0) warn('The input holds no documents.');
  if (position.failures > 0) process.exitCode = 1;
  if (position.failures > 0 && position.items > 1) warn(`${position.failures} of ${position.items} documents failed.`);
}

async function chooseView(sources: Source[], flags: ExtractFlags): Promise<View> {
  const { addColumn } = flags;
  if (flags.collection || flags.by !== undefined) {
    if (!OUTPUT_FORMATS.some((format) => format === flags.format)) {
      throw new UsageError(`A collection's keyphrases come as one of: ${OUTPUT_FORMATS.join(', ')}.`);
    }
    return { format: 'tally', groupBy: flags.by };
  }
  if (command.getOptionValueSource('limit') === 'cli') {
    throw new UsageError('--limit goes with --collection or --by. For each document, use --top.');
  }
  if (addColumn === undefined) return { format: flags.format, hasConcepts: flags.vocabulary !== undefined };
  const format = command.getOptionValueSource('format') === 'default' ? 'csv' : flags.format;
  if (!/^(csv|tsv|jsonl?)$/.test(format)) throw new UsageError('--add-column writes csv, tsv, json or jsonl.');
  const { findLayout } = await import('../io/table-layout.js');
  return { format, addColumn, layout: await findLayout(sources, readOptionsOf(flags), addColumn) };
}

/** Where memory is plentiful, V8 lets each thread's garbage grow to several times what is in use. */
async function keepHeapSmall(): Promise<void> {
  (await import('node:v8')).setFlagsFromString('--heap-growing-percent=25');
}

/** Tells how far the reading has come, where the sizes are known. Sources are read one after another. */
function createGauge(sources: readonly Source[]): () => number | undefined {
  const sizes = sources.map(({ stats }) => stats?.size ?? Number.NaN);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  let [current, before] = [0, 0];
  return () => {
    while (current < sources.length - 1 && sources[current].bytesRead >= sizes[current]) before += sizes[current++];
    return total > 0 ? (before + sources[current].bytesRead) / total : undefined;
  };
}

/** Warns of each failure, but not without end for one cause, such as a spent budget. */
function createFailureReporter(): (failure: ReadFailure) => void {
  let [last, repeats] = ['', 0];
  return ({ id, error }) => {
    repeats = error === last ? repeats + 1 : 0;
    last = error;
    if (repeats < MAX_REPEATS) warn(`${id}: ${error}`);
    else if (repeats === MAX_REPEATS) warn('More documents fail in the same way. With --format jsonl, each is listed.');
  };
}
