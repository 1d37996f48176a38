import fc from 'fast-check';
import { parseHTML } from 'linkedom';
import { marked } from 'marked';
import { describe, expect, test } from 'vitest';
import { evaluate, htmlReport, markdownReport } from '../index.js';
import { placeLabels, spreadApart } from './labels.js';
import { markdownGrid } from './table.js';

const MARKUP = '<img src=x onerror=alert(1)> | *a* [b](c) "d" &amp;';
const documentOf = (html) => parseHTML(html).document;
const textsOf = (document, selector) => [...document.querySelectorAll(selector)].map((node) => node.textContent);

function sampleEvaluation(text = 'plain') {
  const ids = Array.from({ length: 8 }, (_, index) => `${text} ${index}`);
  const records = ids.map((id) => ({
    id,
    lang: 'en',
    title: text,
    text: `Kelp forests shelter fish. ${text}`,
    keywords: ['kelp forest', 'otter', text],
    fields: { domain: text },
  }));
  const run = (name, keywords) => ({ name, predictions: [...ids, text].map((id) => ({ id, keywords })) });
  const runs = [run('gpt-4o', ['kelp forests', 'otter', text]), run(text, ['urchin'])];
  return evaluate(records, { runs, methods: ['frequency'], by: ['domain', 'presence'] });
}

describe('the HTML report', () => {
  test('has the finding, every plot, the figures, and hits and misses', async () => {
    const document = documentOf(await htmlReport(await sampleEvaluation()));
    expect(textsOf(document, '.finding')[0]).toMatch(
      /^gpt-4o has the highest F1, 1.000 .* every other run is significant/,
    );
    expect([...document.querySelectorAll('figure > svg')].map((svg) => svg.getAttribute('aria-label'))).toEqual([
      'F1 of each run',
      'F1 by Levenshtein distance',
      'Quality against speed',
      'Quality against cost',
      'The corpus by domain and language',
    ]);
    expect(textsOf(document.querySelector('tbody tr'), 'td').slice(0, 4)).toEqual([
      'gpt-4o',
      '1.0000',
      '1.0000',
      '1.0000',
    ]);
    expect(textsOf(document, 'details[open] .hit')).toContain('kelp forests');
    expect(textsOf(document, 'details[open] .missed.absent')).toContain('otter');
  });

  test("loads nothing, and keeps users' text as text", async () => {
    const document = documentOf(await htmlReport(await sampleEvaluation(MARKUP), MARKUP));
    expect(textsOf(document, 'img, script, link, [src], [onerror], [href]:not([href^="data:"])')).toEqual([]);
    expect(textsOf(document, 'h1')).toEqual([`Keyphrase evaluation on ${MARKUP}`]);
    expect(textsOf(document, 'td')).toContain(MARKUP);
  });

  test('can be drawn for one document on which one run scores 0', async () => {
    const runs = [{ name: '2024', predictions: [{ id: '1', keywords: ['\ud83c'] }] }];
    const html = await htmlReport(await evaluate([{ id: '1', text: '', keywords: ['kelp'] }], { runs }));
    expect(html).toContain('2024 has an F1 of 0.000');
    expect(html).not.toMatch(/NaN|undefined|Infinity/);
  });

  test('labels of points in one place do not cover each other', () => {
    const placements = placeLabels(Array(6).fill({ label: 'singlerank', x: 300, y: 100 }), 0, 600);
    expect(new Set(placements.map(({ dx, dy }) => `${dx} ${dy}`)).size).toBe(6);
    expect(spreadApart([12, 9, 9, 0, 0], 2, 10)).toEqual([10, 8, 6, 2, 0]);
  });
});

describe('the Markdown report', () => {
  test("has every table, and keeps users' text as text", async () => {
    const document = documentOf(`<main>${marked.parse(markdownReport(await sampleEvaluation(MARKUP)))}</main>`);
    expect(textsOf(document, 'h3').map((title) => title.split(':')[0])).toEqual([
      'Quality',
      'F1 by domain',
      'Present keywords',
      'Absent keywords',
      'Speed',
      'Cost',
    ]);
    expect(textsOf(document, 'img, a, em')).toEqual([]);
    expect(textsOf(document, 'td')).toContain(MARKUP);
  });

  test('any cell comes back from a rendered table', () => {
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(...'ab_*`~|\\<>&[]()!# ') }), (text) => {
        const html = marked.parse(markdownGrid({ title: '', header: ['one', 'two'], rows: [[text, 'end']] }));
        expect(textsOf(documentOf(`<main>${html}</main>`), 'td')).toEqual([text.replace(/ +/g, ' ').trim(), 'end']);
      }),
    );
  });
});
