import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { anyRecord, anyText } from '../../test/prose.js';
import { createExtractor, explain, extract, UsageError } from '../index.js';

const find = (text, vocabulary, options) => extract(text, { vocabulary, lang: 'en', ...options });
const phrases = async (...args) => (await find(...args)).map(({ phrase }) => phrase);
const present = async (...args) => (await find(...args)).filter(({ absent }) => !absent).map(({ phrase }) => phrase);
const spelt = (text, { occurrences }) => occurrences.map(({ start, end }) => text.slice(start, end));

describe('a vocabulary', () => {
  it('maps synonyms to the preferred label and its id, once', async () => {
    const text = 'Heart attacks are common. A myocardial infarction needs care, and a cardiac infarct too.';
    const vocabulary = [
      { id: 'D9', label: 'Myocardial infarction', synonyms: ['heart attack', 'cardiac infarct'] },
      'Glaciers',
    ];
    const found = await find(text, vocabulary);
    expect(found).toMatchObject([{ phrase: 'Myocardial infarction', key: 'myocardial infarction', concept: 'D9' }]);
    expect(spelt(text, found[0])).toEqual(['Heart attacks', 'myocardial infarction', 'cardiac infarct']);
  });

  it.each([
    ['Wind turbine', 'Wind-turbines hum.', 'Wind-turbines'],
    ['information retrieval', 'We study the retrieval of information.', 'retrieval of information'],
    ['Diabetes mellitus, type 2', 'Type 2 diabetes mellitus is common.', 'Type 2 diabetes mellitus'],
    ['image segmentation', 'Segmenting images is hard.', 'Segmenting images'],
    ['behaviour modelling', 'Behavior modeling is hard.', 'Behavior modeling'],
    ['optimisation', 'Optimization is hard.', 'Optimization'],
    ['nonlinear control', 'Non-linear control is hard.', 'Non-linear control'],
    ['Mercury (planet)', 'Mercury is hot.', 'Mercury'],
    ['C++', 'We write C++ and C#.', 'C++'],
    ['input/output', 'All input/output is slow.', 'input/output'],
    ['Vitamin A', 'Carrots hold vitamin A.', 'vitamin A'],
    ['constructor', 'The constructor runs.', 'constructor'],
  ])('finds %j in %j', async (label, text, mention) => {
    const [found] = await find(text, [label]);
    expect([found.phrase, found.concept, ...spelt(text, found)]).toEqual([label, label, mention]);
  });

  it.each([
    ['Vitamin A', 'Vitamin D helps. Each vitamin counts.'],
    ['Type 1 diabetes', 'Type 2 diabetes is common. Diabetes of this type grows.'],
    ['Hepatitis B', 'Hepatitis C is a hepatitis.'],
    ['AIDS', 'Hearing aids help.'],
    ['invasive imaging', 'Non-invasive methods help.'],
    ['C#', 'We write C++.'],
    ['example', 'See https://example.org today.'],
  ])('does not find %j in %j', async (label, text) => {
    expect(await phrases(text, [label])).toEqual([]);
  });

  it('scores an acronym like any other label', async () => {
    const [{ score }] = await find('Clinics treat AIDS.', ['AIDS']);
    expect(score > 0 && score < 0.95).toBe(true);
  });

  it('joins no words across a sentence end', async () => {
    expect(await present('We saw the lake. Algae grew.', ['lake algae'])).toEqual([]);
  });

  it("counts the text's own acronym for a label", async () => {
    const text = 'Support vector machines (SVMs) sort seeds. An SVM is small.';
    expect(spelt(text, (await find(text, ['support vector machine']))[0])).toEqual([
      'Support vector machines',
      'SVMs',
      'SVM',
    ]);
  });

  it('tells homonyms apart by their brackets', async () => {
    const vocabulary = ['Mercury (planet)', 'Mercury (metal)'];
    expect(await phrases('Mercury is a toxic metal.', vocabulary)).toEqual(['Mercury (metal)']);
    expect(await phrases('Mercury is the smallest planet.', vocabulary)).toEqual(['Mercury (planet)']);
  });

  it('marks a concept as absent where its words stand apart, and proposes no rival of a label that is there', async () => {
    const record = {
      title: 'Floods and lung cancer',
      text: 'Floods are hard to control. Control of rivers stops floods, but not lung cancer.',
    };
    const found = await find(record, ['flood control', 'lung cancer', 'breast cancer', 'quality control']);
    expect(found.map(({ phrase }) => phrase).sort()).toEqual(['flood control', 'lung cancer']);
    expect(found.find(({ absent }) => absent)).toMatchObject({ phrase: 'flood control', occurrences: [] });
  });

  it('ranks what the text is about above a passing mention', async () => {
    const record = {
      title: 'Seagrass in decline',
      text: 'Boats pass. Seagrass stores carbon, and seagrass feeds turtles.',
    };
    expect(await phrases(record, ['Boats', 'Seagrass'])).toEqual(['Seagrass', 'Boats']);
  });

  it('keeps to top, word limits and bans, by label or by synonym', async () => {
    const vocabulary = [{ label: 'Peatland', synonyms: ['bog'] }, 'Carbon storage', 'Rain'];
    const text = 'Bogs need rain for carbon storage.';
    expect(await phrases(text, vocabulary, { top: 2 })).toHaveLength(2);
    expect(await phrases(text, vocabulary, { minWords: 2 })).toEqual(['Carbon storage']);
    expect(await phrases(text, vocabulary, { exclude: ['peatlands', 'CARBON STORAGE'] })).toEqual(['Rain']);
    expect(await phrases(text, vocabulary, { exclude: ['bog'], maxWords: 1 })).toEqual(['Rain']);
  });

  it("answers in the document's language, with one id for all", async () => {
    const label = { 'en-GB': 'Peatland', fr: 'Tourbière', zh: '泥炭地' };
    const vocabulary = [{ id: 'P', label, synonyms: { en: ['bog'], fr: ['fagne'] } }, { label: { en: 'Sphagnum' } }];
    const answer = async (lang, text) =>
      (await find(text, vocabulary, { lang })).map(({ concept, phrase }) => `${concept} ${phrase}`).sort();
    expect(await answer('en', 'The bog and its fagne.')).toEqual(['P Peatland']);
    expect(await answer('fr', 'Les fagnes sont riches en Sphagnum.')).toEqual(['P Tourbière', 'Sphagnum Sphagnum']);
    expect(await answer('fr', 'Le bog.')).toEqual([]);
    expect(await answer('zh', '泥炭地储存碳。')).toEqual(['P 泥炭地']);
  });

  it("steers: a concept moves up among the method's phrases, under its label", async () => {
    const text = 'Tidal turbines spin. Tidal turbines age. Tidal turbines hum near a bog.';
    const plain = await extract(text, { method: 'tfidf' });
    const steered = await find(text, [{ label: 'Peatland', synonyms: ['bog'] }], {
      method: 'tfidf',
      vocabularyMode: 'steer',
    });
    expect(steered[0]).toEqual(plain[0]);
    expect(steered.find(({ concept }) => concept).score).toBeGreaterThan(
      (await extract(text, { method: 'tfidf', top: 50 })).find(({ key }) => key === 'bog').score,
    );
    expect(steered.map(({ key }) => key)).not.toContain('bog');
  });

  it('as candidates, leaves the scores to the method, which ranks labels alone', async () => {
    const found = await find('Rain, rain, rain, moss and a bog, a bog.', ['moss', 'bog'], {
      method: 'frequency',
      candidates: 'vocabulary',
    });
    expect(found.map(({ concept, score }) => [concept, score])).toEqual([
      ['bog', 1],
      ['moss', 0.5],
    ]);
  });

  it.each([{}, { vocabularyMode: 'steer' }, { candidates: 'vocabulary' }])(
    'explains its scores with %j',
    async (options) => {
      const { keywords } = await explain('Peat bogs store carbon.', {
        vocabulary: ['peat bog'],
        method: 'rake',
        ...options,
      });
      const { rawScore, contributions } = keywords.find(({ concept }) => concept).explanation;
      expect(contributions.reduce((sum, { effect }) => sum + effect, 0)).toBeCloseTo(rawScore);
    },
  );

  it('finds the right few among 100,000 concepts, and leaves out a stray common word', async () => {
    const name = (number) =>
      [...number.toString(20)].map((digit) => `${'bcdfghjklmnpqrstvwxz'[Number.parseInt(digit, 20)]}a`).join('');
    const vocabulary = Array.from({ length: 100_000 }, (_, at) => ({
      id: `c${at}`,
      label: `${name(400 + (at % 1000))} ${name(9000 + Math.floor(at / 1000))} system`,
    }));
    const text = `We built a ${vocabulary[76_543].label}s for the harbour. It is a good system.`;
    expect((await find(text, [...vocabulary, 'system'])).filter(({ absent }) => !absent)).toMatchObject([
      { concept: 'c76543' },
    ]);
  });

  it.each([
    [{ vocabulary: [] }, /at least one/],
    [{ vocabulary: 'terms.txt' }, /readVocabulary/],
    [{ vocabulary: ['moss', { name: 'peat' }] }, /vocabulary\[1\]/],
    [{ vocabulary: [null] }, /vocabulary\[0\]/],
    [{ vocabulary: [{ label: 'moss', synonyms: 'peat' }] }, /vocabulary\[0\]/],
    [{ vocabulary: ['moss'], vocabularyMode: 'boost' }, /"boost".*restrict, steer/],
    [{ candidates: 'vocabulary' }, /needs a vocabulary/],
  ])('is refused as %j', async (options, message) => {
    await expect(createExtractor(options)).rejects.toSatisfy(
      (error) => error instanceof UsageError && message.test(error.message),
    );
  });

  it('gives distinct labels with sound scores and offsets, for any labels and text', async () => {
    const labels = fc.array(anyText.map((text) => text.slice(0, 14).trim()).filter(Boolean), { minLength: 1 });
    await fc.assert(
      fc.asyncProperty(
        anyRecord,
        labels,
        fc.constantFrom({}, { candidates: 'vocabulary' }),
        async (record, some, options) => {
          const vocabulary = [...some, 'peat', 'water table', 'neural network'];
          const found = await find(record, vocabulary, options);
          expect(new Set(found.map(({ key }) => key)).size).toBe(found.length);
          for (const { phrase, score, occurrences, absent = false } of found) {
            expect(vocabulary).toContain(phrase);
            expect(score >= 0 && score <= 1 && absent === (occurrences.length === 0)).toBe(true);
            for (const { field, start, end } of occurrences)
              expect(start < end && end <= record[field].length).toBe(true);
          }
        },
      ),
    );
  });
});
