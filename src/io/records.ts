import { InputError, messageOf, UsageError } from '../errors.js';
import type { CorpusRecord } from '../types.js';
import { columnProblem } from './columns.js';
import { DEFAULT_LIMITS } from './limits.js';
import { openSource } from './open.js';
import type { Input, ReadOptions, Settings } from './read-options.js';
import type { Row } from './readers/table.js';
import { createRecordMapper, type Entry, isFailure, type ReadFailure } from './record-mapper.js';
import { findSources, peek, type Source } from './source.js';

const COLUMN_SAMPLE_ROWS = 100;

/** A file's rows with every column kept. Cells are strings, except where the format has other types. */
export interface RawTable {
  columns: string[];
  rows: Record<string, unknown>[];
}

/**
 * Streams the documents of files, folders and globs, in order. A record or a file that cannot be read comes as a
 * failure (see `isFailure`), and the rest follow. It throws for a missing path, and for a lone table's unclear columns.
 */
export async function* readRecords(
  inputs: Input | readonly Input[],
  options: ReadOptions = {},
): AsyncGenerator<CorpusRecord | ReadFailure> {
  for await (const entries of readEntries(await findSources(inputs), options)) {
    for (const { record } of entries) yield record;
  }
}

/** Reads all documents into memory, and throws at the first that cannot be read. */
export async function loadRecords(inputs: Input | readonly Input[], options?: ReadOptions): Promise<CorpusRecord[]> {
  const records: CorpusRecord[] = [];
  for await (const record of readRecords(inputs, options)) {
    if (isFailure(record)) throw new InputError(`${record.id}: ${record.error}`);
    records.push(record);
  }
  return records;
}

/** Reads tables of any format into memory as they are, and throws at the first row that cannot be read. */
export async function readTable(inputs: Input | readonly Input[], options: ReadOptions = {}): Promise<RawTable> {
  const columns = new Set<string>();
  const rows: RawTable['rows'] = [];
  for (const source of await findSources(inputs)) {
    try {
      const { table } = await openSource(source, settingsOf(options));
      if (!table) throw new InputError('It is one document, and a table is needed: CSV, XLSX or JSON Lines, say.');
      for (const column of table.columns ?? []) columns.add(column);
      for await (const batch of table.batches) {
        for (const { values, error } of batch) {
          if (!values) throw new InputError(error);
          for (const column of Object.keys(values)) columns.add(column);
          rows.push(values);
        }
      }
    } catch (error) {
      throw new (error instanceof UsageError ? UsageError : InputError)(`${source.name}: ${messageOf(error)}`);
    }
  }
  return { columns: [...columns], rows };
}

/** Streams records in batches, each beside its row. */
export async function* readEntries(
  sources: readonly Source[],
  options: ReadOptions,
  isAlone = sources.length === 1,
): AsyncGenerator<Entry[]> {
  const settings = settingsOf(options);
  for (const source of sources) {
    try {
      yield* readSource(source, settings, isAlone ? '' : `${source.name}:`);
    } catch (error) {
      if (isAlone && error instanceof UsageError) throw new UsageError(`${source.name}: ${error.message}`);
      yield [{ record: { id: source.name, error: messageOf(error) } }];
    }
  }
}

async function* readSource(source: Source, settings: Settings, idPrefix: string): AsyncGenerator<Entry[]> {
  const { document, table } = await openSource(source, settings);
  if (!table) return yield [{ record: { id: source.name, ...document } }];

  const problemIn = (batches: Row[][]) => {
    const rows = batches
      .flatMap((batch) => batch.slice(0, COLUMN_SAMPLE_ROWS))
      .flatMap(({ values }) => (values ? [values] : []));
    const columns = table.columns ?? [...new Set(rows.flatMap(Object.keys))];
    return columns.length > 0 ? columnProblem(columns, rows, settings) : undefined;
  };
  const isClear = (batches: Row[][]) => batches.some((batch) => batch[0]?.values) && !problemIn(batches);
  const { head, all } = await peek(table.batches, COLUMN_SAMPLE_ROWS, isClear);
  const problem = problemIn(head);
  if (problem) throw new UsageError(problem);
  const toEntry = createRecordMapper(settings, idPrefix);
  for await (const rows of all) yield rows.map(toEntry);
}

export function settingsOf(options: ReadOptions): Settings {
  return { ...options, limits: { ...DEFAULT_LIMITS, ...options.limits } };
}
