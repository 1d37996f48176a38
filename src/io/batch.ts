import { createExtractor, type ExtractOptions } from '../index.js';
import type { CorpusRecord } from '../types.js';
import type { ExtractorSpec } from './extractor-spec.js';
import { formatOfName } from './formats.js';
import { DOCUMENT_FORMATS, type ReadOptions } from './read-options.js';
import { type Entry, isFailure, type ReadFailure } from './record-mapper.js';
import { readEntries } from './records.js';
import { findSources, type Source } from './source.js';
import { createPrinter, toResult, type View } from './views.js';

/** All that a thread needs to turn batches into text. */
export interface Job {
  spec: ExtractorSpec;
  view: View;
  readOptions?: ReadOptions;
}

/** A record, or the path of a document that is yet to be read. Parsing a PDF costs more than ranking its phrases. */
export type Item = Entry | string;

export interface BatchOutput {
  /** How many items the batch had. */
  count: number;
  text: string;
  failures: ReadFailure[];
}

const BATCH_CHARACTERS = 100_000;
const BATCH_ITEMS = 256;

export async function createBatchRunner(
  job: Job,
  options: ExtractOptions,
): Promise<(items: Item[]) => Promise<BatchOutput>> {
  const extractor = await createExtractor(options);
  const printer = createPrinter(job.view);
  return async (items) => {
    const entries: Entry[] = [];
    for (const item of items) {
      if (typeof item !== 'string') entries.push(item);
      else
        for await (const read of readEntries(await findSources(item), job.readOptions ?? {}, false))
          entries.push(...read);
    }
    const records = entries.map(({ record }) => record).filter((record): record is CorpusRecord => !isFailure(record));
    const outcomes = await extractor.runMany(records);
    let next = 0;
    const results = entries.map(({ record }) => (isFailure(record) ? record : toResult(record.id, outcomes[next++])));
    const texts = results.map((result, index) => printer.print(result, entries[index]));
    return {
      count: items.length,
      text: texts.filter((text) => text !== '').join(printer.separator),
      failures: results.filter(isFailure),
    };
  };
}

/** The items of a job's sources in batches of a useful size, after the `skipped` first ones. */
export async function* readBatches(sources: readonly Source[], job: Job, skipped = 0): AsyncGenerator<Item[]> {
  const needsRows = job.view.addColumn !== undefined || job.view.groupBy !== undefined;
  let toSkip = skipped;
  for (const source of sources) {
    const isDeferred = sources.length > 1 && source.stats !== undefined && isRichDocument(source.name);
    const batches = isDeferred ? [[source.name]] : readEntries([source], job.readOptions ?? {}, sources.length === 1);
    for await (const items of batches) {
      const kept: Item[] = items.slice(toSkip);
      toSkip = Math.max(0, toSkip - items.length);
      yield* inBatches(kept.map((item) => (typeof item === 'string' ? item : slim(item, needsRows))));
    }
    source.bytesRead = source.stats?.size ?? source.bytesRead;
  }
}

function isRichDocument(name: string): boolean {
  return DOCUMENT_FORMATS.some((format) => format !== 'text' && format === formatOfName(name));
}

/** Leaves out what extraction does not read, since a worker gets a copy of everything. */
export function slim({ record, row }: Entry, needsRow = false): Entry {
  const essentials = isFailure(record)
    ? record
    : { id: record.id, title: record.title, text: record.text, lang: record.lang };
  return needsRow ? { record: essentials, row } : { record: essentials };
}

function* inBatches(items: Item[]): Generator<Item[]> {
  let start = 0;
  let characters = 0;
  for (const [index, item] of items.entries()) {
    characters += typeof item === 'string' || isFailure(item.record) ? 0 : item.record.text.length;
    if (characters < BATCH_CHARACTERS && index + 1 - start < BATCH_ITEMS && index + 1 < items.length) continue;
    yield items.slice(start, index + 1);
    start = index + 1;
    characters = 0;
  }
}

/** Joins batches until each has `least` items. */
export async function* joinBatches(batches: AsyncIterable<Item[]>, least: number): AsyncGenerator<Item[]> {
  let joined: Item[] = [];
  for await (const items of batches) {
    joined.push(...items);
    if (joined.length < least) continue;
    yield joined;
    joined = [];
  }
  if (joined.length > 0) yield joined;
}
