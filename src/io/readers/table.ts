import { InputError } from '../../errors.js';
import { countKnownNames, isProse } from '../columns.js';
import type { ReadOptions } from '../read-options.js';

/** One row of a table, entry of a bibliography or line of JSON; or why it could not be read. */
export type Row = { values: Record<string, unknown>; error?: undefined } | { values?: undefined; error: string };

export interface Table {
  /** Set where all rows have the same columns. */
  columns?: string[];
  /** The header's cells as they were written, and the delimiter between them. */
  header?: unknown[];
  delimiter?: string;
  /** Rows come in batches, because a promise for each would cost more than parsing it. */
  batches: AsyncIterable<Row[]> | Iterable<Row[]>;
}

/** How far down a header is looked for. */
export const HEADER_SEARCH_ROWS = 30;

/** As in Excel. */
const MAX_COLUMNS = 16_384;

export function isBlank(cell: unknown): boolean {
  return cell === null || cell === undefined || (typeof cell === 'string' && cell.trim() === '');
}

/** Finds the header below any titles and notes: the row with the most known names, else the first full one. */
export function findHeader(rows: readonly unknown[][], options: ReadOptions): { index: number; knownNames: number } {
  const top = rows.slice(0, HEADER_SEARCH_ROWS);
  const widths = top.map((cells) => cells.filter((cell) => !isBlank(cell)).length);
  const widest = Math.max(1, ...widths);
  let index = widths.findIndex((width) => width > widest / 2);
  let knownNames = 0;
  top.forEach((cells, at) => {
    const known = countKnownNames(cells, options);
    // Data may hold such words as "DE" or "Summary", but is no wider than its header, and holds prose.
    const isData = knownNames > 0 && widths[at] <= widths[index] && cells.some(isProse);
    if (known > knownNames && !isData) [index, knownNames] = [at, known];
  });
  return { index, knownNames };
}

/** Names a header's columns so that each can be a key: a blank one by its place, a repeated one with a count. */
export function nameColumns(header: readonly unknown[]): string[] {
  if (header.length > MAX_COLUMNS) throw new InputError(`It has more than the limit of ${MAX_COLUMNS} columns.`);
  const columns = new Set<string>();
  const counts = new Map<string, number>();
  for (const cell of header) {
    const name = isBlank(cell) ? `(column ${columns.size + 1})` : String(cell).trim();
    let unique = name;
    while (columns.has(unique)) {
      counts.set(name, (counts.get(name) ?? 1) + 1);
      unique = `${name} (${counts.get(name)})`;
    }
    columns.add(unique);
  }
  return [...columns];
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function rowOf(columns: readonly string[], cells: readonly unknown[]): Row {
  return { values: Object.fromEntries(columns.map((column, index) => [column, cells[index] ?? ''])) };
}

/** A typed cell as a value that JSON and CSV can hold. */
export function plainValue(value: unknown): unknown {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof Date) return value.toJSON()?.replace('T00:00:00.000Z', '');
  if (Array.isArray(value)) return value.map(plainValue);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, plainValue(item)]));
}
