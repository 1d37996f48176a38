import { InputError } from '../errors.js';
import type { TextRecord } from '../types.js';
import { decode } from './decode.js';
import { binaryFormatOf, formatOfName, textFormatOf } from './formats.js';
import type { InputFormat, Settings } from './read-options.js';
import type { Table } from './readers/table.js';
import { gather, peek, readBytes, type Source } from './source.js';

const SAMPLE_LENGTH = 4096;

/** What a file holds: one document, or a table of them. */
export type Contents = { document: TextRecord; table?: undefined } | { document?: undefined; table: Table };

/** Finds a source's format and hands it to that format's reader, which is loaded only now. */
export async function openSource(source: Source, settings: Settings): Promise<Contents> {
  const named = settings.inputFormat ?? formatOfName(source.name);
  const bytes = await peek(readBytes(source, settings.limits), SAMPLE_LENGTH);
  const binary = binaryFormatOf(Buffer.concat(bytes.head), named);
  if (binary) throw new InputError(`${binary} cannot be read yet.`);

  const text = await peek(decode(bytes.all, settings.encoding), SAMPLE_LENGTH);
  const sample = text.head.join('').slice(0, SAMPLE_LENGTH);
  if (sample.includes('\0')) {
    throw new InputError('It is not text in a known format. For UTF-16 without a byte-order mark, give --encoding.');
  }
  const isNameVague = named === undefined || (named === 'text' && !settings.inputFormat);
  return readText(isNameVague ? textFormatOf(sample, settings) : named, text.all, settings);
}

async function readText(format: InputFormat, text: AsyncIterable<string>, settings: Settings): Promise<Contents> {
  switch (format) {
    case 'text':
      return { document: { text: (await gather(text, 'The document', settings.limits.document)).join('') } };
    case 'csv':
    case 'tsv':
      return { table: await (await import('./readers/csv.js')).readCsv(text, settings) };
    case 'json':
    case 'jsonl':
      return { table: await (await import('./readers/json.js')).readJson(text, settings, format === 'jsonl') };
    default:
      throw new InputError(`It is not a ${format.toUpperCase()} file.`);
  }
}
