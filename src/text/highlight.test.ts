import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import { parseHTML } from 'linkedom';
import { expect, it } from 'vitest';
import { highlight, splitAtKeyphrases } from './highlight.js';

const at = (start, end, field = 'text') => ({ occurrences: [{ field, start, end }] });

it('marks phrases and escapes the text', () => {
  expect(highlight('A <b>reef</b> & "sea"', [at(5, 9)])).toBe(
    'A &lt;b&gt;<mark>reef</mark>&lt;/b&gt; &amp; &quot;sea&quot;',
  );
});

it('marks the first and longest of overlapping phrases', () => {
  expect(highlight('coral reef fish', [at(6, 15), at(0, 5), at(0, 10)])).toBe('<mark>coral reef</mark> fish');
});

it('marks only the occurrences of the named field', () => {
  const keyphrases = [at(0, 5, 'title'), at(6, 10)];
  expect(highlight('coral reef', keyphrases, { field: 'title' })).toBe('<mark>coral</mark> reef');
  expect(highlight('coral reef', keyphrases, { format: 'ansi' })).toBe('coral \x1b[7mreef\x1b[27m');
});

it('adds no empty marks to the opening of a longer text', () => {
  expect(highlight('coral reef', [at(0, 5), at(10, 14), at(40, 45)])).toBe('<mark>coral</mark> reef');
});

it('refuses an unknown format', () => {
  expect(() => highlight('reef', [], { format: 'rtf' })).toThrow(/"rtf".*html, ansi/);
});

it('changes nothing about any text, wherever the phrases stand', () => {
  const markup = fc
    .array(fc.constantFrom('<', '>', '&', '&amp;', '<mark>', '"', "'", 'reef', ' ', '\n', 'é'))
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(markup, fc.array(fc.tuple(fc.nat(30), fc.nat(8))), (text, spans) => {
      const keyphrases = spans
        .map(([start, length]) => at(start, start + length + 1))
        .filter(({ occurrences }) => occurrences[0].end <= text.length);
      expect(
        splitAtKeyphrases(text, keyphrases)
          .map((piece) => piece.text)
          .join(''),
      ).toBe(text);
      expect(parseHTML(`<p>${highlight(text, keyphrases)}</p>`).document.querySelector('p').textContent).toBe(text);
      expect(stripVTControlCharacters(highlight(text, keyphrases, { format: 'ansi' }))).toBe(text);
    }),
  );
});
