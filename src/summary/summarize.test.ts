import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { describeEveryMethod } from '../../test/every-method.js';
import { anyRecord } from '../../test/prose.js';
import { loadLanguage, summarize } from '../index.js';
import { isWord } from '../text/flags.js';

const BEAVERS = readFileSync(new URL('../../examples/beavers.txt', import.meta.url), 'utf8');
const english = await loadLanguage('en');
const countWords = (text) => english.analyze(text).flags.filter(isWord).length;
const sentencesOf = async (...args) => (await summarize(...args)).sentences.map(({ text }) => text);

describe('a summary', () => {
  it("is three whole sentences in the text's order, and no heading", async () => {
    const { sentences, text, lang } = await summarize(BEAVERS);
    expect(sentences.map(({ start, end }) => BEAVERS.slice(start, end)).join(' ')).toBe(text);
    expect(text).toMatch(/^Beavers were released[^.]*\. [^.]*\. Its report concludes[^.]*\.$/);
    expect([lang, Math.max(...sentences.map(({ score }) => score))]).toEqual(['en', 1]);
  });

  it('fills most of a word budget, and keeps to the tighter of two budgets', async () => {
    expect(countWords((await summarize(BEAVERS, { words: 100 })).text)).toSatisfy(
      (words) => words > 80 && words <= 100,
    );
    expect(await sentencesOf(BEAVERS, { words: 100, sentences: 2 })).toHaveLength(2);
    expect(await sentencesOf(BEAVERS, { words: 2 })).toEqual([]);
  });

  it('prefers the sentence on the main topic to an earlier aside', async () => {
    const text =
      'It was a mild Tuesday in May. Tidal turbines harm harbour seals. Seals avoid the turbines. Harbour staff watch tidal flows.';
    expect(await sentencesOf(text, { sentences: 1 })).toEqual(['Tidal turbines harm harbour seals.']);
  });

  it('says nothing twice, also in other words or another order', async () => {
    const text =
      'Peat bogs store much carbon. Much carbon is stored by a peat bog. PEAT BOGS STORE MUCH CARBON! Rain keeps the moss wet.';
    expect(await sentencesOf(text, { sentences: 4 })).toEqual([
      'Peat bogs store much carbon.',
      'Rain keeps the moss wet.',
    ]);
  });

  it("takes neither a paper's keyword list, its formulas nor its references", async () => {
    const body =
      'The peat bog was drained long ago. Its carbon has leaked into the air since then. We show that rewetting stops the loss.';
    const text = `Keywords: peat bog, carbon loss, rewetting, drained air.\n\nPeat = (bog + carbon) / (x + y) * (a - b).\n\n${body}\n\nReferences\n\nCarbon loss and rewetting in a drained peat bog.`;
    expect((await summarize(text)).text).toBe(body);
  });

  it('has the wording of the text, on one line', async () => {
    expect(await sentencesOf('Photo-\nsynthesis   slows at\nnight, says https://example.org/a.')).toEqual([
      'Photosynthesis slows at night, says https://example.org/a.',
    ]);
    expect((await summarize('海水温度上升导致珊瑚白化。珊瑚需要冷水。')).text).toBe(
      '海水温度上升导致珊瑚白化。珊瑚需要冷水。',
    );
  });

  it.each([
    ['', ''],
    [{ title: 'Only a title', text: '' }, ''],
    ['Glaciers.', 'Glaciers.'],
    ['otters eat urchins', 'otters eat urchins'],
  ])('of %j is %j', async (document, expected) => {
    expect((await summarize(document)).text).toBe(expected);
  });

  it.each([
    [{ sentences: 0 }, /sentences must be/],
    [{ words: 1.5 }, /words must be/],
    [{ sentnces: 2 }, /"sentnces".*sentences/],
  ])('refuses %j', async (options, message) => {
    await expect(summarize(BEAVERS, options)).rejects.toThrow(message);
  });

  it('keeps to any budget, in order and without repeats, on any text', async () => {
    const budget = fc.record({ sentences: fc.integer({ min: 1, max: 30 }), words: fc.integer({ min: 1, max: 80 }) });
    await fc.assert(
      fc.asyncProperty(anyRecord, budget, async (record, limits) => {
        const { sentences } = await summarize(record, { ...limits, lang: 'en' });
        const slices = sentences.map(({ start, end }) => record.text.slice(start, end));
        expect(new Set(slices).size).toBe(slices.length);
        expect(slices.length).toBeLessThanOrEqual(limits.sentences);
        expect(slices.reduce((sum, slice) => sum + countWords(slice), 0)).toBeLessThanOrEqual(limits.words);
        expect(
          sentences.every(({ start, score }, at) => start >= (sentences[at - 1]?.end ?? 0) && score > 0 && score <= 1),
        ).toBe(true);
      }),
    );
  });
});

await describeEveryMethod(({ options }) => {
  it('gives the weights for a summary', async () => {
    const { text, sentences } = await summarize(BEAVERS, { ...options, sentences: 2 });
    expect([sentences.length, /beaver/i.test(text)]).toEqual([2, true]);
  });
});
