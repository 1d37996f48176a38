import { createReadStream, readFileSync, type Stats } from 'node:fs';
import { stat } from 'node:fs/promises';
import { InputError, messageOf } from '../errors.js';
import { decode } from './decode.js';
import { EXTENSIONS } from './formats.js';
import { DEFAULT_LIMITS, type Limits, MAX_GZIP_RATIO, MEGABYTE, tooLarge } from './limits.js';
import type { Input } from './read-options.js';

export const STANDARD_INPUT = '-';
const CHUNK_BYTES = 1 << 16;

/** A file that has been found, and not yet opened. */
export interface Source {
  name: string;
  /** Set for a regular file, which can be read again. */
  stats?: Stats;
  /** Set once it has been opened. */
  isGzip?: boolean;
  /** How many of its stored bytes have been read so far. */
  bytesRead: number;
  open(): AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

/** Expands folders and globs, each in the order of its paths. Throws at once for an input that names nothing. */
export async function findSources(inputs: Input | readonly Input[]): Promise<Source[]> {
  const found: Source[][] = [];
  for (const input of [inputs].flat()) {
    if (typeof input !== 'string') found.push([{ name: input.name, bytesRead: 0, open: () => slices(input.bytes) }]);
    else if (input === STANDARD_INPUT) found.push([{ name: 'stdin', bytesRead: 0, open: () => process.stdin }]);
    else found.push(await findFiles(input));
  }
  return found.flat();
}

async function findFiles(path: string): Promise<Source[]> {
  const stats = await stat(path).catch(() => undefined);
  if (stats && !stats.isDirectory()) return [fileSource(path, stats)];

  const { glob, isDynamicPattern } = await import('tinyglobby');
  if (!stats && !isDynamicPattern(path)) throw new InputError(`${path}: no such file or folder.`);
  const { isAbsolute, join } = await import('node:path');
  const readable = `**/*.{${[...EXTENSIONS.keys()].join(',')}}{,.gz}`;
  const ignore = ['**/node_modules/**', '**/~$*']; // "~$x.docx" is the lock of an open Office file.
  const paths = stats
    ? (await glob(readable, { cwd: path, ignore, caseSensitiveMatch: false })).map((file) => join(path, file))
    : await glob(path, { ignore, absolute: isAbsolute(path) });
  if (paths.length === 0) throw new InputError(`${path}: no file ${stats ? 'of a known format in it' : 'matches'}.`);
  return Promise.all(paths.sort().map(async (file) => fileSource(file, await stat(file))));
}

function fileSource(path: string, stats: Stats): Source {
  // A stream costs more than a small file's keyphrases do.
  const isSmall = stats.isFile() && stats.size <= CHUNK_BYTES;
  const open = () => (isSmall ? slices(readFileSync(path)) : createReadStream(path, { highWaterMark: CHUNK_BYTES }));
  return { name: path, stats: stats.isFile() ? stats : undefined, bytesRead: 0, open };
}

function* slices(bytes: Uint8Array): Iterable<Uint8Array> {
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) yield bytes.subarray(start, start + CHUNK_BYTES);
}

/**
 * Looks at a stream's first pieces, until they are `length` long, and gives the whole stream back. `isEnough` can stop
 * it sooner, so that a pipe that delivers a line at a time gets its answers without delay.
 */
export async function peek<Piece extends { length: number }>(
  stream: AsyncIterable<Piece> | Iterable<Piece>,
  length: number,
  isEnough?: (head: Piece[]) => boolean,
): Promise<{ head: Piece[]; all: AsyncIterable<Piece> }> {
  const iterator = (async function* () {
    yield* stream;
  })();
  const head: Piece[] = [];
  for (let seen = 0; seen < length; ) {
    const next = await iterator.next();
    if (next.done) break;
    head.push(next.value);
    seen += next.value.length;
    if (isEnough?.(head)) break;
  }
  async function* all() {
    try {
      yield* head;
      yield* iterator;
    } finally {
      await iterator.return();
    }
  }
  return { head, all: all() };
}

/** A source's bytes, unpacked where they are gzip. */
export async function* readBytes(source: Source, limits: Limits): AsyncGenerator<Uint8Array> {
  async function* counted() {
    for await (const chunk of source.open()) {
      source.bytesRead += chunk.length;
      yield chunk;
    }
  }
  const { head, all } = await peek(counted(), 2);
  source.isGzip = Buffer.concat(head, 2).toString('hex') === '1f8b';
  if (!source.isGzip) return yield* all;

  const [{ createGunzip }, { pipeline }] = await Promise.all([import('node:zlib'), import('node:stream')]);
  const gunzip = createGunzip({ chunkSize: CHUNK_BYTES });
  let unpacked = 0;
  try {
    // The pipeline's errors come out of the loop, so its callback has nothing to do.
    for await (const chunk of pipeline(all, gunzip, () => {})) {
      unpacked += chunk.length;
      if (unpacked > limits.document && unpacked > gunzip.bytesWritten * MAX_GZIP_RATIO) {
        const limit = `${limits.document / MEGABYTE} MB and ${MAX_GZIP_RATIO} times its size`;
        throw new InputError(`What the gzip file unpacks to is over the limit of ${limit}.`);
      }
      yield chunk;
    }
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`The gzip file is damaged: ${messageOf(error)}.`);
  }
}

/** Gathers a stream, and gives up as soon as it passes `limit`. */
export async function gather<Piece extends { length: number }>(
  stream: AsyncIterable<Piece> | Iterable<Piece>,
  what: string,
  limit: number,
): Promise<Piece[]> {
  const pieces: Piece[] = [];
  let length = 0;
  for await (const piece of stream) {
    length += piece.length;
    if (length > limit) throw tooLarge(what, limit);
    pieces.push(piece);
  }
  return pieces;
}

/** The whole text of a file, whatever its encoding, gzipped or not. */
export async function readTextFile(path: string): Promise<string> {
  const [source] = await findSources(path);
  if (source.name !== path) throw new InputError(`${path}: name one file.`);
  return (await gather(decode(readBytes(source, DEFAULT_LIMITS)), path, DEFAULT_LIMITS.file)).join('');
}
