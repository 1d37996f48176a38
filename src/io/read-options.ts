import type { Limits } from './limits.js';

export const DOCUMENT_FORMATS = ['text', 'markdown', 'html', 'pdf', 'docx'] as const;
const TABLE_FORMATS = ['csv', 'tsv', 'xlsx', 'json', 'jsonl', 'parquet', 'bibtex', 'ris'] as const;
export const INPUT_FORMATS = [...DOCUMENT_FORMATS, ...TABLE_FORMATS] as const;

export type DocumentFormat = (typeof DOCUMENT_FORMATS)[number];
export type TableFormat = (typeof TABLE_FORMATS)[number];
export type InputFormat = DocumentFormat | TableFormat;

/** A file that is already in memory, such as an upload. Its name gives its format. */
export interface FileBytes {
  name: string;
  bytes: Uint8Array;
}

/** The path of a file or a folder, a glob, `-` for standard input, or a file in memory. */
export type Input = string | FileBytes;

export interface ReadOptions {
  /** Without it, the file's name gives the format, or else its first bytes. */
  inputFormat?: InputFormat;
  /** A WHATWG label such as `windows-1250`. Without it, the encoding is detected. */
  encoding?: string;
  /** A workbook's sheet. Without it, the one whose header has the most known names. */
  sheet?: string;
  /** The columns or fields, in any letter case. Without them, they are found by their usual names. */
  idColumn?: string;
  titleColumn?: string;
  textColumn?: string;
  keywordsColumn?: string;
  langColumn?: string;
  /** Other columns that a table of documents must have. */
  requiredColumns?: readonly string[];
  /** More names that mark a table's header row, for tables that do not hold documents. */
  headerNames?: readonly string[];
  /** Replaces some of `DEFAULT_LIMITS`. */
  limits?: Partial<Limits>;
}

export type Settings = ReadOptions & { limits: Limits };
