import { describe, expect, it, vi } from 'vitest';
import { hasEncoder } from '../../test/encoder.js';
import { wordCountEncoder } from '../../test/encoder-function.js';
import { createExtractor, extract } from '../index.js';

const methods = ['keybert', 'keybert-mmr', 'keybert-maxsum'];
const phrasesOf = async (input, options) =>
  (await extract(input, { lang: 'en', ...options })).map(({ phrase }) => phrase);

describe('with an encoder that counts words', () => {
  const text = 'Solar power; solar power plants; solar power; wind farms; wind; cattle';
  const base = { method: 'keybert', encoder: wordCountEncoder, candidates: 'chunks', top: 2 };

  it('keybert scores a phrase by its cosine with the document', async () => {
    const [best] = await extract(text, base);
    expect(best.phrase).toBe('solar power');
    expect(best.score).toBeCloseTo((3 + 3) / Math.sqrt(2 * (9 + 9 + 1 + 4 + 1 + 1)));
  });

  it('MMR and MaxSum pass over the near repeat that keybert returns', async () => {
    expect(await phrasesOf(text, base)).toEqual(['solar power', 'solar power plants']);
    expect(await phrasesOf(text, { ...base, method: 'keybert-mmr' })).toEqual(['solar power', 'wind farms']);
    expect(await phrasesOf(text, { ...base, method: 'keybert-maxsum' })).toEqual(['solar power', 'wind farms']);
  });

  it.each(methods)('%s leaves out what lies below the threshold', async (method) => {
    const options = { ...base, method, top: 10, params: { threshold: 0.5 } };
    expect(await phrasesOf(text, options)).toEqual(['solar power', 'solar power plants']);
  });

  it.each(methods)('%s fills the list though the best phrase is excluded', async (method) => {
    const phrases = await phrasesOf('Moss; moss; moss; rain; peat', { ...base, method, exclude: ['moss'] });
    expect(phrases).toEqual(['rain', 'peat']);
  });

  it('seeds lift the phrases that are like them', async () => {
    expect(await phrasesOf('moss; rain; peat', { ...base, top: 1, params: { seeds: ['peat bog'] } })).toEqual(['peat']);
  });

  it('a text without candidates is not embedded', async () => {
    const encoder = vi.fn(wordCountEncoder);
    const extractor = await createExtractor({ ...base, encoder, lang: 'en' });
    expect(await extractor.extractMany(['', 'It was, and so it is.'])).toEqual([[], []]);
    expect(encoder).not.toHaveBeenCalled();
  });

  it("Python's n-grams join words that stood apart, and such phrases are marked absent", async () => {
    const options = { ...base, minWords: 2, maxWords: 2, params: { pythonNgrams: true } };
    const found = await extract('Algae grew in the heat.', options);
    expect(found.map(({ phrase, absent }) => [phrase, absent])).toEqual([
      ['Algae grew', undefined],
      ['grew heat', true],
    ]);
  });

  it("ranks a vocabulary's labels that the text holds, or on request all of them", async () => {
    const options = { ...base, top: 3, vocabulary: ['wind farm', 'Power, solar', 'fishing'], candidates: 'vocabulary' };
    expect(await phrasesOf('Wind farms; power; solar cells', options)).toEqual(['wind farm']);
    const all = { ...options, params: { allLabels: true, threshold: 0.1 } };
    expect(await phrasesOf('Wind farms; power; solar cells', all)).toEqual(['Power, solar', 'wind farm']);
    expect(await phrasesOf('', all)).toEqual([]);
  });

  it('MaxSum refuses a pool smaller than the list', async () => {
    await expect(extract(text, { ...base, method: 'keybert-maxsum', params: { pool: 1 } })).rejects.toThrow(
      'less than top',
    );
  });
});

describe.skipIf(!hasEncoder)('with the real encoder', () => {
  const text =
    'Peatlands store carbon. Drainage lowers the water table, so microbes decompose peat, releasing greenhouse gases. Rewetting restores mosses, cuts emissions, helps birds.';

  // What KeyBERT 0.9.0 returns for this text with sentence-transformers/all-MiniLM-L6-v2, in alphabetical order.
  it.each([
    ['keybert', {}, ['carbon drainage', 'decompose peat', 'peat releasing', 'store carbon']],
    ['keybert', { seeds: ['wildlife', 'birds'] }, ['carbon drainage', 'decompose peat', 'peat', 'peat releasing']],
    ['keybert-mmr', {}, ['carbon drainage', 'helps birds', 'microbes decompose', 'peatlands store']],
    ['keybert-mmr', { diversity: 0.8 }, ['carbon drainage', 'helps birds', 'restores mosses', 'store']],
    ['keybert-maxsum', {}, ['drainage', 'peatlands', 'releasing greenhouse', 'store carbon']],
    ['keybert-maxsum', { pool: 20 }, ['emissions', 'helps birds', 'microbes decompose', 'peatlands store']],
  ])("%s chooses Python KeyBERT's phrases", async (method, params, expected) => {
    const options = {
      method,
      top: 4,
      maxWords: 2,
      merge: false,
      stopwords: ['the', 'so'],
      params: { ...params, pythonNgrams: true },
    };
    expect((await phrasesOf(text, options)).map((phrase) => phrase.toLowerCase()).sort()).toEqual(expected);
  });

  it.each(methods)(
    '%s returns every candidate once where there are fewer than asked for (hard input 3)',
    async (method) => {
      const phrases = await phrasesOf('Peat stores carbon.', { method, top: 50, candidates: 'ngrams' });
      expect(phrases.sort()).toEqual([
        'Peat',
        'Peat stores',
        'Peat stores carbon',
        'carbon',
        'stores',
        'stores carbon',
      ]);
    },
  );

  it('reads a long text to its end (hard input 20)', async () => {
    const long = 'Bees visit orchards. '.repeat(150) + 'Volcanic ash grounds aircraft. '.repeat(600);
    expect((await phrasesOf(long, { method: 'keybert' }))[0]).toMatch(/ash/);
  });

  it('gives a document the same scores alone and in a batch', async () => {
    const options = { method: 'keybert-mmr', lang: 'en' };
    const [, , inBatch] = await (await createExtractor(options)).extractMany(['Otters eat urchins', '', text]);
    expect(await extract(text, options)).toEqual(inBatch);
  });
});
