import { InputError, messageOf, UsageError } from '../errors.js';
import type { TextRecord } from '../types.js';
import { decode } from './decode.js';
import { type BinaryFormat, binaryFormatOf, formatOfName, textFormatOf } from './formats.js';
import { tooLarge } from './limits.js';
import type { InputFormat, Settings } from './read-options.js';
import type { Table } from './readers/table.js';
import { gather, peek, readBytes, type Source } from './source.js';

const SAMPLE_LENGTH = 4096;
const OPENING_BRACE = 0x7b;

/** What a file holds: one document, or a table of them. */
export type Contents = { document: TextRecord; table?: undefined } | { document?: undefined; table: Table };

/** Finds a source's format and hands it to that format's reader, which is loaded only now. */
export async function openSource(source: Source, settings: Settings): Promise<Contents> {
  const named = settings.inputFormat ?? formatOfName(source.name);
  const bytes = await peek(readBytes(source, settings.limits), SAMPLE_LENGTH, ([first]) => first[0] === OPENING_BRACE);
  const binary = binaryFormatOf(Buffer.concat(bytes.head), named);
  if (binary) {
    return readBinary(binary, source, bytes.all, settings).catch((error: unknown) => {
      if (error instanceof InputError || error instanceof UsageError) throw error;
      throw new InputError(`The ${binary.toUpperCase()} file is damaged: ${messageOf(error)}`);
    });
  }

  const text = await peek(decode(bytes.all, settings.encoding), SAMPLE_LENGTH, ([first]) => /^\{\s*"/.test(first));
  const sample = text.head.join('').slice(0, SAMPLE_LENGTH);
  // A stray NUL is harmless; binary files and UTF-16 are full of them.
  if (sample.split('\0').length > 3) {
    throw new InputError('It is not text in a known format. For UTF-16 without a byte-order mark, give --encoding.');
  }
  const isNameVague = named === undefined || (named === 'text' && !settings.inputFormat);
  return readText(isNameVague ? textFormatOf(sample, settings) : named, text.all, settings);
}

async function readBinary(
  format: BinaryFormat,
  source: Source,
  bytes: AsyncIterable<Uint8Array>,
  settings: Settings,
): Promise<Contents> {
  const { limits } = settings;
  const whole = async () => {
    if ((source.stats?.size ?? 0) > limits.file) throw tooLarge('The file', limits.file);
    return Buffer.concat(await gather(bytes, 'The file', limits.file));
  };
  switch (format) {
    case 'pdf':
      return { document: await (await import('./readers/pdf.js')).readPdf(await whole(), limits) };
    case 'docx':
      return { document: (await import('./readers/docx.js')).readDocx(await whole(), limits) };
    case 'xlsx':
      return { table: await (await import('./readers/xlsx.js')).readXlsx(await whole(), settings) };
    case 'parquet': {
      const isSeekable = source.stats && !source.isGzip;
      return {
        table: await (await import('./readers/parquet.js')).readParquet(isSeekable ? source.name : await whole()),
      };
    }
  }
}

async function readText(format: InputFormat, text: AsyncIterable<string>, settings: Settings): Promise<Contents> {
  const whole = async () => (await gather(text, 'The document', settings.limits.document)).join('');
  switch (format) {
    case 'text':
      return { document: { text: await whole() } };
    case 'markdown':
      return { document: (await import('./readers/markdown.js')).readMarkdown(await whole()) };
    case 'html':
      return { document: (await import('./readers/html.js')).readHtml(await whole()) };
    case 'csv':
    case 'tsv':
      return { table: await (await import('./readers/csv.js')).readCsv(text, settings) };
    case 'json':
    case 'jsonl':
      return { table: await (await import('./readers/json.js')).readJson(text, settings, format === 'jsonl') };
    case 'bibtex':
      return { table: (await import('./readers/bibtex.js')).readBibtex(text, settings) };
    case 'ris':
      return { table: (await import('./readers/ris.js')).readRis(text, settings) };
    default:
      throw new InputError(`It is empty, or not in the ${format.toUpperCase()} format.`);
  }
}
