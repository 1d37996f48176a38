import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createExtractor, extract, styles } from '../index.js';
import { bestListLength } from './sift/choose.js';

const ROOT = new URL('../../', import.meta.url);
const article = readFileSync(new URL('examples/article.txt', ROOT), 'utf8');
const [title, text] = article.split('\n\n');
const keys = (keyphrases) => keyphrases.map(({ key }) => key);

describe('sift', () => {
  it("is the default, and finds an abstract's topics", async () => {
    expect(keys(await extract({ title, text }, { top: 5 }))).toEqual(
      expect.arrayContaining(['seagrass restoration', 'water quality']),
    );
  });

  it('reads a first paragraph as the title', async () => {
    const scores = (keyphrases) => keyphrases.map(({ key, score }) => [key, score]);
    expect(scores(await extract(article))).toEqual(scores(await extract({ title, text })));
  });

  it.each(styles)('gives falling probabilities in the style %s, which do not depend on top', async (style) => {
    const keyphrases = await extract(article, { style });
    const scores = keyphrases.map(({ score }) => score);
    expect(scores).toEqual([...scores].sort((a, b) => b - a));
    expect(await extract(article, { style, top: 3 })).toEqual(keyphrases.slice(0, 3));
  });

  it("ends an author's list sooner than an indexer's, when left to decide", async () => {
    const [author, index] = [
      await extract(article, { top: 'auto' }),
      await extract(article, { top: 'auto', style: 'index' }),
    ];
    expect(author.length).toBeGreaterThan(1);
    expect(index.length).toBeGreaterThan(author.length);
  });

  it('gives one of two phrases with the same stems', async () => {
    const found = keys(
      await extract('Noise reduction helps. The reduction of noise is our aim, and noise reduction is hard.', {
        top: 50,
      }),
    );
    expect(found).toContain('noise reduction');
    expect(found).not.toContain('reduction of noise');
  });

  it("takes nothing from a paper's front matter or its references", async () => {
    const front = `${title}\nInstitute of Quantum Cryptography\nInstitute of Quantum Cryptography\nAbstract\n`;
    const references = `\nReferences\n${'[1] Deep learning for wireless sensor networks. Deep Learning Letters.\n'.repeat(40)}`;
    const found = keys(await extract(front + text.repeat(8) + references, { top: 30 }));
    expect(found).toContain('seagrass restoration');
    expect(found.join()).not.toMatch(/quantum|deep learning|sensor/);
  });

  it('explains a score with effects that sum to its log-odds', async () => {
    for (const { score, explanation } of (await (await createExtractor()).explain(article)).keywords) {
      const sum = explanation.contributions.reduce((total, { effect }) => total + effect, 0);
      expect(1 / (1 + Math.exp(-sum))).toBeCloseTo(score, 4);
    }
  });

  it('cuts a list where no other cut has a better expected F1', () => {
    const chances = fc.array(fc.double({ min: 0.01, max: 1, noNaN: true }), { minLength: 1 });
    fc.assert(
      fc.property(chances, fc.integer({ min: 1, max: 20 }), (list, expected) => {
        list.sort((a, b) => b - a);
        const f1 = (length) => list.slice(0, length).reduce((sum, chance) => sum + chance) / (length + expected);
        expect(f1(bestListLength(list, expected))).toBe(Math.max(...list.map((_, index) => f1(index + 1))));
      }),
    );
  });
});
