import { InputError } from 'keysift';
import { DAY_MS, fold } from '../values.js';
import type { ImportOptions } from './schemas.js';

type DateOrder = ImportOptions['dateOrder'];

const MONTH_NAMES = ['en', 'fr', 'es', 'de', 'pt', 'it'].flatMap((locale) => {
  const format = new Intl.DateTimeFormat(locale, { month: 'long', timeZone: 'UTC' });
  return Array.from({ length: 12 }, (_, month) => fold(format.format(Date.UTC(2000, month))));
});

const DAY = String.raw`(\d{1,2})(?:st|nd|rd|th|er)?`;
const YEAR = String.raw`(\d{4}|\d{2})(?![\d:])`;
const YEAR_FIRST = /(?<!\d)(\d{4})([-/.]?)(\d{1,2})\2(\d{1,2})(?!\d)/g;
const YEAR_LAST = new RegExp(String.raw`(?<!\d)(\d{1,2})([-/.])(\d{1,2})\2${YEAR}`, 'g');
// Beside a month's name, two digits may as well be an hour, or the day that ends a range or begins the next date.
const NAMED_YEAR = String.raw`(\d{4}|\d{2}(?![^;]*\d{4}))(?![\d:])`;
const LAST_YEAR = String.raw`(\d{4}(?![\d:])|\d{2}(?=\s*(?:;|$)))`;
const DAY_THEN_NAME = new RegExp(
  String.raw`(?<!\d)${DAY}[ ./-]*(?:of |de )?([a-z]{3,10})[ .,/-]*(?:de )?${NAMED_YEAR}`,
  'g',
);
const NAME_THEN_DAY = new RegExp(String.raw`\b([a-z]{3,10})[ .-]*${DAY}[ ,-]+${LAST_YEAR}`, 'g');
const DAY_RANGE = /\b([a-z]{3,10}[ .]*)\d{1,2} ?[-–] ?(?=\d{1,2},? \d{4})/g;
const SECONDS_FRACTION = /(?<=:\d\d)\.\d+/g;
const NO_DEADLINE = /^(-*|n\/?a|none|null|tb[ad]|no deadline|.*\b(any ?time|rolling|ongoing|continuous|open)\b.*)$/;

/** A spreadsheet that has lost a cell's date format shows the days since this one. */
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);

/** The order of day and month that a column's unambiguous dates show, if they agree. */
export function dateOrderOf(cells: readonly string[]): DateOrder {
  const dates = cells.flatMap((cell) => [...cell.replace(YEAR_FIRST, ' ').matchAll(YEAR_LAST)]);
  const isDayFirst = dates.some(([, first]) => Number(first) > 12);
  const isMonthFirst = dates.some(([, , , second]) => Number(second) > 12);
  if (isDayFirst === isMonthFirst) return undefined;
  return isDayFirst ? 'day-first' : 'month-first';
}

/** A cell's distinct dates as YYYY-MM-DD, earliest first. Throws for what is no date, or could be two. */
export function readDates(cell: string, order: DateOrder): string[] {
  let rest = fold(cell).replace(SECONDS_FRACTION, '').replace(DAY_RANGE, '$1');
  if (/^[3-7]\d{4}(\.\d+)?$/.test(rest)) {
    return [new Date(SPREADSHEET_EPOCH + Math.floor(Number(rest)) * DAY_MS).toISOString().slice(0, 10)];
  }
  const dates = new Set<string>();
  const take = (pattern: RegExp, partsOf: (groups: string[]) => (string | number)[]) => {
    rest = rest.replace(pattern, (whole, ...groups) => {
      const [year, month, day] = partsOf(groups).map(Number);
      // The word beside the numbers names no month.
      if (month < 0) return whole;
      dates.add(isoDate(year < 100 ? 2000 + year : year, month, day, cell));
      return ';';
    });
  };
  take(YEAR_FIRST, ([year, , month, day]) => [year, month, day]);
  take(YEAR_LAST, ([first, separator, second, year]) =>
    isDayFirst(Number(first), Number(second), separator, order, cell) ? [year, second, first] : [year, first, second],
  );
  take(NAME_THEN_DAY, ([name, day, year]) => [year, monthOf(name), day]);
  take(DAY_THEN_NAME, ([day, name, year]) => [year, monthOf(name), day]);
  if (dates.size === 0 && !NO_DEADLINE.test(rest))
    throw new InputError(`"${cell}" is not a date. Write it as YYYY-MM-DD.`);
  return [...dates].sort();
}

function isDayFirst(first: number, second: number, separator: string, order: DateOrder, cell: string): boolean {
  if (first > 12 || second > 12 || first === second) return first > 12;
  if (order) return order === 'day-first';
  if (separator === '.') return true;
  throw new InputError(`"${cell}" could have the day or the month first. Choose the date order and import again.`);
}

function monthOf(name: string): number {
  const index = MONTH_NAMES.findIndex((full) => full.startsWith(name));
  return index < 0 ? -1 : (index % 12) + 1;
}

function isoDate(year: number, month: number, day: number, cell: string): string {
  const date = new Date(Date.UTC(year, month - 1, day));
  if (year < 1900 || date.getUTCMonth() !== month - 1 || date.getUTCDate() !== day) {
    throw new InputError(`"${cell}" is not a day of the calendar.`);
  }
  return date.toISOString().slice(0, 10);
}
