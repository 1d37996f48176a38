import { InputError } from '../errors.js';

/** Sizes in bytes, past which a file or a record is refused. */
export interface Limits {
  /** One document's title and text, or one line or row of a collection. Text counts a byte per character. */
  document: number;
  /** A file that has to be held in memory whole: PDF, DOCX, XLSX, JSON. */
  file: number;
  /** What a DOCX or XLSX file unpacks to. */
  unpacked: number;
}

export const MEGABYTE = 1_000_000;

export const DEFAULT_LIMITS: Limits = { document: 20 * MEGABYTE, file: 200 * MEGABYTE, unpacked: 200 * MEGABYTE };

/** Text packs 3 to 10 times, so a gzip stream that passes both this ratio and a document's limit is no collection. */
export const MAX_GZIP_RATIO = 300;

/** A Parquet file is read a row group at a time. */
export const MAX_ROW_GROUP_BYTES = 1000 * MEGABYTE;

export function tooLarge(what: string, limit: number): InputError {
  return new InputError(`${what} is over the limit of ${limit / MEGABYTE} MB.`);
}
