import fc from 'fast-check';
import { InputError } from 'keysift';
import { expect, test } from 'vitest';
import { dateOrderOf, readDates } from './dates.js';

test.each([
  ['2030-03-04T17:00:00Z', '2030-03-04'],
  ['2030-03-04T17:00:00.123456', '2030-03-04'],
  ['March 1-15, 2030', '2030-03-15'],
  ['Mar 4, 30', '2030-03-04'],
  ['2030/3/4', '2030-03-04'],
  ['20300304', '2030-03-04'],
  ['4.3.2030', '2030-03-04'],
  ['March 4th, 2030 at 5:00 pm', '2030-03-04'],
  ['04-Mar-30', '2030-03-04'],
  ['Monday, 4 March 2030', '2030-03-04'],
  ['1er août 2030', '2030-08-01'],
  ['12/25/30', '2030-12-25'],
  ['47546', '2030-03-04'],
])('reads %s', (cell, date) => {
  expect(readDates(cell, undefined)).toEqual([date]);
});

test('takes no day or hour for a year', () => {
  expect(readDates('15-Mar-30, 15-Sep-30', undefined)).toEqual(['2030-03-15', '2030-09-15']);
  for (const cell of ['Jan 15, 12 noon, 2030', '15 Jan 12 noon 2030'])
    expect(() => readDates(cell, undefined)).toThrow(/not a date/);
});

test.each(['', 'N/A', 'Rolling', 'Accepted anytime'])('takes "%s" for no deadline', (cell) => {
  expect(readDates(cell, undefined)).toEqual([]);
});

test('refuses to guess between day and month, unless the column shows which', () => {
  expect(() => readDates('01/02/2030', undefined)).toThrow(/day or the month first/);
  expect(readDates('01/02/2030', dateOrderOf(['01/02/2030', '12/25/2030']))).toEqual(['2030-01-02']);
  expect(dateOrderOf(['25/12/2030', '12/25/2030'])).toBeUndefined();
  expect(() => readDates('2030-02-30', undefined)).toThrow(/not a day/);
});

test('reads any day back from the way that a locale writes it', () => {
  const days = fc.date({ min: new Date('2001-01-01'), max: new Date('2098-01-01'), noInvalidDate: true });
  const locales = fc.constantFrom('en-US', 'en-GB', 'fr', 'de', 'es', 'pt-BR', 'it');
  fc.assert(
    fc.property(days, locales, fc.constantFrom('short', 'medium', 'long', 'full'), (day, locale, dateStyle) => {
      const cell = day.toLocaleDateString(locale, { dateStyle, timeZone: 'UTC' });
      expect(readDates(cell, locale === 'en-US' ? 'month-first' : 'day-first')).toEqual([
        day.toISOString().slice(0, 10),
      ]);
    }),
    { numRuns: 500 },
  );
});

test('answers any text with real dates or a clear error', () => {
  const pieces = fc.array(fc.constantFrom('0', '1', '20', '31', '2030', '-', '/', '.', ' ', 'may', ','), {
    maxLength: 9,
  });
  fc.assert(
    fc.property(pieces, (parts) => {
      try {
        return readDates(parts.join(''), 'day-first').every((date) => new Date(date).toISOString().startsWith(date));
      } catch (error) {
        return error instanceof InputError;
      }
    }),
    { numRuns: 2000 },
  );
});
