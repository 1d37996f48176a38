// What holds for any input and every registered method.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { describeEveryMethod } from '../../test/every-method.js';
import { anyRecord, prose } from '../../test/prose.js';
import { runs } from '../../test/seed.js';
import { describeMethod, InputError, loadLanguage, UsageError } from '../index.js';

const english = await loadLanguage('en');
const check = (numRuns, ...args) => fc.assert(fc.asyncProperty(...args), runs(numRuns));
const TEXT = `Seagrass meadows bury organic carbon in coastal sediments. Sediment cores from forty bays show that carbon
storage depends on wave exposure, and that dredging turns seagrass meadows into sources of carbon emissions.`;

await describeEveryMethod(({ method, open, extract }) => {
  const runs = method === 'llm' ? 15 : 60;

  it('returns distinct phrases of the text, with scores in [0, 1] and offsets that slice back', async () => {
    const extractor = await open({ lang: 'en' });
    await check(runs, anyRecord, async (record) => {
      const keyphrases = await extractor.extract(record);
      expect(keyphrases.length).toBeLessThanOrEqual(10);
      expect(new Set(keyphrases.map(({ key }) => key)).size).toBe(keyphrases.length);
      for (const { phrase, score, occurrences, absent } of keyphrases) {
        expect(score >= 0 && score <= 1 && !absent).toBe(true);
        const squeezed = (text) => text.replace(/[\s-]/g, '');
        const slices = occurrences.map(({ field, start, end }) => record[field].slice(start, end));
        expect(slices.map(squeezed)).toContain(squeezed(phrase));
        expect(phrase).toMatch(/\p{L}/u);
        expect(new Set(occurrences.map(({ field, start }) => field + start)).size).toBe(occurrences.length);
      }
    });
  });

  it('puts the best first', async () => {
    const extractor = await open({ lang: 'en' });
    await check(runs, prose, async (text) => {
      const scores = (await extractor.extract(text)).map(({ score }) => score);
      expect(scores).toEqual(scores.toSorted((a, b) => b - a));
    });
  });

  it('gives a document the same result alone, in any batch, and after any other', async () => {
    const extractor = await open();
    const [a, b] = ['Otters eat urchins', 'Kelp shelters fish'];
    const alone = await extract(a);
    expect((await extractor.extractMany([b, a]))[1]).toEqual(alone);
    expect((await extractor.extractMany([a, b]))[0]).toEqual(alone);
    await check(runs / 3, anyRecord, anyRecord, async (first, second) => {
      const before = await extractor.extract(first);
      expect((await extractor.extractMany([second, first]))[1]).toEqual(before);
    });
  });

  it('explains the same phrases that it extracts, by effects that make up the raw score', async () => {
    const extractor = await open({ lang: 'en' });
    await check(runs / 3, prose, async (text) => {
      const { keywords } = await extractor.explain(text);
      expect(keywords.map(({ explanation, ...rest }) => rest)).toEqual(await extractor.extract(text));
      for (const { rawScore, formula, contributions } of keywords.map(({ explanation }) => explanation)) {
        const effects = contributions.map(({ effect }) => effect);
        const whole = /product/.test(formula) ? effects.reduce((a, b) => a * b) : effects.reduce((a, b) => a + b);
        expect(whole).toBeCloseTo(rawScore, 3);
        expect(contributions.every(({ value }) => Number.isFinite(value))).toBe(true);
      }
    });
  });

  it('keeps to top, minWords and maxWords', async () => {
    const limits = fc.record({
      top: fc.integer({ min: 1, max: 6 }),
      minWords: fc.integer({ min: 1, max: 3 }),
      more: fc.nat(2),
    });
    await check(runs / 3, prose, limits, async (text, { top, minWords, more }) => {
      const keyphrases = await extract(text, { lang: 'en', top, minWords, maxWords: minWords + more });
      expect(keyphrases.length).toBeLessThanOrEqual(top);
      for (const { phrase } of keyphrases) {
        expect(english.analyze(phrase).length).toBeGreaterThanOrEqual(minWords);
        expect(english.analyze(phrase).length).toBeLessThanOrEqual(minWords + more);
      }
    });
  });

  it('never returns a phrase once it is banned', async () => {
    await check(runs / 3, prose, async (text) => {
      const banned = (await extract(text, { lang: 'en' })).slice(0, 3);
      const keys = (await extract(text, { lang: 'en', exclude: banned.map(({ phrase }) => phrase.toUpperCase()) })).map(
        ({ key }) => key,
      );
      for (const { key } of banned) expect(keys).not.toContain(key);
    });
  });

  it.each(['ngrams', 'chunks', 'noun-phrases'])('takes %s as candidates', async (candidates) => {
    expect(await extract(TEXT, { candidates, top: 3 })).toHaveLength(3);
  });

  it("uses the option's language, else the record's, else the detected one", async () => {
    const text = 'Les réseaux de chaleur sont une solution pour les villes.';
    expect((await (await open()).run(text)).lang).toBe('fr');
    expect((await (await open()).run({ text, lang: 'es' })).lang).toBe('es');
    expect((await (await open({ lang: 'de' })).run({ text, lang: 'es' })).lang).toBe('de');
  });

  it('returns only concepts under a vocabulary, or moves them up', async () => {
    const vocabulary = [{ id: 'S4', label: 'Seagrass beds', synonyms: ['seagrass meadow'] }, 'Dredging', 'Glaciers'];
    for (const options of [{}, { candidates: 'vocabulary' }]) {
      const keyphrases = await extract(TEXT, { vocabulary, top: 50, ...options });
      expect(keyphrases.map(({ concept }) => concept).sort()).toEqual(['Dredging', 'S4']);
    }
    const steered = await extract(TEXT, { vocabulary, vocabularyMode: 'steer', top: 50 });
    expect(steered.find(({ concept }) => concept === 'S4')).toMatchObject({
      phrase: 'Seagrass beds',
      occurrences: { length: 2 },
    });
    expect(steered.some(({ concept }) => concept === undefined)).toBe(true);
  });

  it('fails one bad document of a batch, and no other', async () => {
    const [bad, good] = await (await open()).runMany([{ text: 7 }, TEXT]);
    expect(bad).toBeInstanceOf(InputError);
    expect(good.keywords).toEqual(await extract(TEXT));
  });

  it('refuses a wrong option or parameter by name, and takes its own defaults', async () => {
    for (const [options, message] of [
      [{ tpo: 3 }, /"tpo".*top/],
      [{ top: 0 }, /top must be/],
      [{ minWords: 3, maxWords: 2 }, /minWords/],
      [{ params: { windw: 2 } }, /"windw"/],
    ]) {
      await expect(open(options)).rejects.toSatisfy(
        (error) => error instanceof UsageError && message.test(error.message),
      );
    }
    const specs = Object.entries((await describeMethod(method)).params);
    const params = Object.fromEntries(specs.map(([name, spec]) => [name, spec.default]));
    expect(await extract(TEXT, { params })).toEqual(await extract(TEXT));
  });
});
