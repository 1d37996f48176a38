import { InputError } from '../errors.js';
import { csvLine } from '../io/csv-writer.js';
import { checkOutput, writeOutput } from '../io/output.js';
import { isFailure, type ReadFailure } from '../io/record-mapper.js';
import { readRecords } from '../io/records.js';
import type { CorpusRecord } from '../types.js';
import { type ExtractionFlags, filesOf } from './extraction-flags.js';
import { filesOrStandardInput, type InputFlags, readOptionsOf } from './input-flags.js';
import { type OutputFlags, warn } from './output.js';
import { startProgress } from './progress.js';

export type DocumentFlags = ExtractionFlags & InputFlags & OutputFlags<string>;

/** What a command makes of one document, and how that is printed. */
export interface DocumentJob<Result> {
  run(record: CorpusRecord): Promise<Result>;
  /** For `table`. `isAlone` says that the input holds no other document. */
  toText(result: Result & { id: string }, isAlone: boolean): string;
  /** For `csv`, without the columns of the id and the error. */
  header: readonly string[];
  toRows(result: Result): unknown[][];
  /** For `html`. */
  toPage?(results: (Result & { id: string })[]): Promise<string>;
}

type Outcome<Result> = (Result & { id: string; error?: undefined }) | ReadFailure;

async function outcomeOf<Result>(
  record: CorpusRecord | ReadFailure,
  job: DocumentJob<Result>,
): Promise<Outcome<Result>> {
  if (isFailure(record)) return record;
  try {
    return { id: record.id, ...(await job.run(record)) };
  } catch (error) {
    // What would fail every document, such as a wrong key, ends the run.
    if (!(error instanceof InputError) || ('isFatal' in error && error.isFatal)) throw error;
    return { id: record.id, error: error.message };
  }
}

async function* outcomesOf<Result>(inputs: readonly string[], flags: DocumentFlags, job: DocumentJob<Result>) {
  const progress = startProgress('documents');
  let count = 0;
  try {
    for await (const record of readRecords(inputs, readOptionsOf(flags))) {
      const outcome = await outcomeOf(record, job);
      if (outcome.error !== undefined) {
        warn(`${outcome.id}: ${outcome.error}`);
        process.exitCode = 1;
      }
      yield outcome;
      progress.advance();
      count++;
    }
  } finally {
    progress.stop();
  }
  if (count === 0) warn('The input holds no documents.');
}

async function* asText<Result>(outcomes: AsyncIterable<Outcome<Result>>, job: DocumentJob<Result>) {
  // One result is held back, since the first is printed without its id if no other follows.
  let held: Outcome<Result> | undefined;
  let isAlone = true;
  for await (const outcome of outcomes) {
    isAlone &&= !held;
    if (held && held.error === undefined) yield `${job.toText(held, false)}\n`;
    held = outcome;
  }
  if (held && held.error === undefined) yield job.toText(held, isAlone);
}

async function* print<Result>(outcomes: AsyncIterable<Outcome<Result>>, format: string, job: DocumentJob<Result>) {
  if (format === 'table') return yield* asText(outcomes, job);
  const blank = job.header.map(() => '');
  const results: (Result & { id: string })[] = [];
  let opening = { csv: csvLine(['id', ...job.header, 'error']), json: '[' }[format] ?? '';
  for await (const outcome of outcomes) {
    const { id, error } = outcome;
    if (format === 'html') {
      if (outcome.error === undefined) results.push(outcome);
    } else if (format === 'csv') {
      const rows = outcome.error === undefined ? job.toRows(outcome) : [];
      yield opening + (rows.length > 0 ? rows : [blank]).map((row) => csvLine([id, ...row, error ?? ''])).join('');
    } else {
      yield format === 'json' ? `${opening || ','}\n${JSON.stringify(outcome)}` : `${JSON.stringify(outcome)}\n`;
    }
    opening = '';
  }
  yield format === 'html' ? ((await job.toPage?.(results)) ?? '') : opening + (format === 'json' ? '\n]\n' : '');
}

/** Runs a job on each document in turn and prints as it goes. A record that cannot be read does not stop the rest. */
export async function printEach<Result>(
  files: string[],
  flags: DocumentFlags,
  job: DocumentJob<Result>,
): Promise<void> {
  const inputs = filesOrStandardInput(files);
  await checkOutput(flags.output, { inputs: [...files, ...filesOf(flags)] });
  await writeOutput(flags.output, print(outcomesOf(inputs, flags, job), flags.format, job));
}
