import { InputError } from '../errors.js';
import { assignRoles, countKnownNames, findColumn } from './columns.js';
import type { InputFormat, ReadOptions } from './read-options.js';

export const EXTENSIONS = new Map<string, InputFormat>([
  ['txt', 'text'],
  ['text', 'text'],
  ['md', 'markdown'],
  ['markdown', 'markdown'],
  ['html', 'html'],
  ['htm', 'html'],
  ['xhtml', 'html'],
  ['pdf', 'pdf'],
  ['docx', 'docx'],
  ['csv', 'csv'],
  ['tsv', 'tsv'],
  ['tab', 'tsv'],
  ['xlsx', 'xlsx'],
  ['xlsm', 'xlsx'],
  ['json', 'json'],
  ['jsonl', 'jsonl'],
  ['ndjson', 'jsonl'],
  ['parquet', 'parquet'],
  ['bib', 'bibtex'],
  ['bibtex', 'bibtex'],
  ['ris', 'ris'],
  ['nbib', 'ris'],
]);

export function formatOfName(name: string): InputFormat | undefined {
  return EXTENSIONS.get(/\.(\w+)$/.exec(name.toLowerCase().replace(/\.gz$/, ''))?.[1] ?? '');
}

export type BinaryFormat = 'pdf' | 'docx' | 'xlsx' | 'parquet';

/** The binary format that a file's first bytes announce, if any. */
export function binaryFormatOf(head: Buffer, named: InputFormat | undefined): BinaryFormat | undefined {
  const start = head.toString('latin1', 0, 8);
  if (start.startsWith('%PDF-') || (named === 'pdf' && head.includes('%PDF-'))) return 'pdf';
  if (start.startsWith('PAR1\x15')) return 'parquet';
  if (start.startsWith('\xd0\xcf\x11\xe0')) {
    throw new InputError('It is an old or password-protected Office file. Save it as DOCX or XLSX, with no password.');
  }
  if (!start.startsWith('PK\x03\x04')) return undefined;
  if (named === 'docx' || named === 'xlsx') return named;
  if (head.includes('word/')) return 'docx';
  if (head.includes('xl/')) return 'xlsx';
  throw new InputError(
    'It is a zip archive, but neither DOCX nor XLSX. Unpack it, or save it in one of those formats.',
  );
}

/** The format of text whose name says nothing: standard input, or an export saved as `.txt`. */
export function textFormatOf(head: string, options: ReadOptions): InputFormat {
  const start = head.trimStart();
  if (/^(\[\s*)?\{\s*"/.test(start)) return 'json';
  if (/^<(!doctype html|html)/i.test(start)) return 'html';
  if (/^(TY {2}|PMID)- \w+\s*$/m.test(start) && /^(TI|T1|AU|ER) {2}-/m.test(start)) return 'ris';
  if (/^@\w+\s*\{[^\s,]*,\s*\w+\s*=/m.test(start.slice(0, 1000))) return 'bibtex';
  return startsTable(start.split(/[\r\n]+/, 6), options) ? 'csv' : 'text';
}

function startsTable(lines: string[], options: ReadOptions): boolean {
  const rows = lines.map((line) => line.split(/[,;\t]/));
  return rows.some((cells, index) => {
    if (options.textColumn !== undefined && findColumn(cells, [options.textColumn])) return true;
    const isShort = cells.every((cell) => cell.length <= 60) && !lines[index].trimEnd().endsWith('.');
    if (!isShort || cells.length < 2 || (lines[index + 1] && rows[index + 1].length < 2)) return false;
    // One known name is enough on the first line, with none of the spaces that prose puts after commas.
    const isTight = index === 0 && !/[,;] /.test(lines[0]) && assignRoles(cells, {}).text !== undefined;
    return isTight || countKnownNames(cells, options) >= 2;
  });
}
