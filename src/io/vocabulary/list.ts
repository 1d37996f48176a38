import type { Vocabulary } from '../../vocabulary/types.js';
import { HEADER_SEARCH_ROWS } from '../readers/table.js';
import { conceptsOfRows, describeColumn, readLabelTable } from './table.js';

const URI = /^<?((?:https?|urn):[^\s<>]+)>?$/;

const unquoted = (cell: string) => (/^".*"$/s.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell);
const cellsOf = (line: string, separator: RegExp) =>
  (/^"(?:[^"]|"")*"$/.test(line) ? [line] : line.split(separator))
    .map((cell) => unquoted(cell.trim()))
    .filter((cell) => cell !== '');

/** A list may well hold "name" or "term", so below the first line one such word alone is no header. */
function findHeader(lines: readonly string[]): { at: number; cells: string[] } | undefined {
  for (const [at, line] of lines.slice(0, HEADER_SEARCH_ROWS).entries()) {
    const cells = cellsOf(line, /[,;\t|]/);
    const roles = cells.flatMap((cell) => describeColumn(cell)?.role ?? []);
    const isSure =
      at === 0 || new Set(roles).size > 1 || (at <= 3 && cells.some((cell) => /^pref|^label$/i.test(cell)));
    const isWholeList = lines.length === 1 && roles.length < cells.length;
    if (roles.includes('label') && isSure && !isWholeList) return { at, cells };
  }
  return undefined;
}

/** A label, then any synonyms after tabs, semicolons or bars. Annif's lists are a URI, a label and perhaps a notation. */
function rowOfLine(line: string): Record<string, unknown> {
  const [first = '', ...rest] = cellsOf(line, /[;\t|]/);
  const id = rest.length > 0 ? URI.exec(first)?.[1] : undefined;
  return id ? { id, label: rest[0] } : { label: first, synonyms: rest };
}

export async function readListOrTable(text: string, name: string): Promise<Vocabulary> {
  const lines = text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => !/^(?:#\s|#$|sep=.$|[\s,;"]*$)/.test(line));
  const header = findHeader(lines);
  const isTable = header
    ? header.cells.length > 1
    : /\.[ct]sv$/.test(name) &&
      !URI.test(lines[0]?.split('\t')[0]) &&
      lines.filter((line) => cellsOf(line, /[,;\t]/).length > 1).length > Math.max(1, lines.length / 2);
  if (isTable) return readLabelTable({ name, bytes: Buffer.from(text) }, 'csv', header?.cells);
  if (lines.length === 1 && !header && !lines[0].includes('\t'))
    return cellsOf(lines[0], /[;|]/.test(lines[0]) ? /[;|]/ : /,/);
  return conceptsOfRows(
    lines.slice(header ? header.at + 1 : 0).map((line) => rowOfLine(line.replace(/^[-*•]\s+|,+$/g, ''))),
  );
}
