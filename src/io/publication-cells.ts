import { InputError, messageOf } from '../errors.js';
import { SCOPUS_NO_ABSTRACT, splitList } from './record-mapper.js';

export const YEAR_COLUMNS =
  'year, publication year, py, producedDateY_i, annee, jahr, ano, date, publication date'.split(', ');

export type PublicationCells = Partial<Record<'title' | 'text' | 'year' | 'keywords' | 'lang', unknown>>;

export const textOf = (cell: unknown) => (Array.isArray(cell) ? cell.join('\n\n') : String(cell ?? '')).trim();

export function publicationOf(cells: PublicationCells) {
  // A spreadsheet may have written the year as 2,024.
  const date = textOf(cells.year).replace(/(?<=^\d)[,. ](?=\d{3}$)/, '');
  const year = Number(/\b(?:1[5-9]|2[01])\d\d\b/.exec(date)?.[0]) || undefined;
  const text = textOf(cells.text).replace(SCOPUS_NO_ABSTRACT, '');
  return { title: textOf(cells.title), text, year, keywords: splitList(cells.keywords), lang: textOf(cells.lang) };
}

/** As `splitList`, but never at commas, which titles and names hold; and the items may be objects. */
export function itemsOf(cell: unknown, separator: RegExp): unknown[] {
  if (typeof cell !== 'string') return Array.isArray(cell) ? cell : cell ? [cell] : [];
  if (!/^\s*\[\s*[{"]/.test(cell)) return cell.split(separator).filter((item) => item.trim() !== '');
  try {
    return JSON.parse(cell);
  } catch (error) {
    throw new InputError(`A list looks like JSON and is not: ${messageOf(error)}.`);
  }
}

/** The papers that one cell lists, as records or as titles. A count of papers is none. */
export function papersIn(cell: unknown): Record<string, unknown>[] {
  return itemsOf(cell, /[;|\n]/).flatMap((item) => {
    if (typeof item === 'object' && item !== null) return [{ ...item }];
    return /\p{L}/u.test(String(item)) ? [{ title: item }] : [];
  });
}
