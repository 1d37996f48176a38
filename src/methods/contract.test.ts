// Inputs that break other keyword tools, each as a kind of fault, for every registered method.
import { describe, expect, it } from 'vitest';
import { describeEveryMethod } from '../../test/every-method.js';
import { highlight } from '../index.js';

const phrasesOf = (keyphrases) => keyphrases.map(({ phrase }) => phrase);
const keysOf = (keyphrases) => keyphrases.map(({ key }) => key);
const spelt = (text, { occurrences }) => occurrences.map(({ start, end }) => text.slice(start, end));

await describeEveryMethod(({ method, open, extract, modelCalls }) => {
  /** With these, a method returns all its candidates, and does not choose among similar ones. */
  const unselective = { topicrank: { overlap: 1 }, 'keybert-maxsum': { pool: 100 } }[method];
  const all = (text, options) => extract(text, { top: 100, params: unselective, ...options });
  const words = (text, options) => all(text, { maxWords: 1, candidates: 'ngrams', ...options });
  const ngrams = (text, options) => all(text, { maxWords: 3, candidates: 'ngrams', ...options });
  /** What it returns by default, as single words, and as n-grams. */
  const everyWay = async (text, options) =>
    (await Promise.all([all, words, ngrams].map((way) => way(text, options)))).flat();

  describe('on little or nothing', () => {
    it.each(['', ' \n\t ', '\u00a0\u200b\ufeff', { title: '', text: '' }])(
      'returns nothing for %j, and calls no model',
      async (text) => {
        const extractor = await open();
        const before = modelCalls();
        expect(await extractor.extract(text)).toEqual([]);
        expect(await extractor.extractMany([text, text])).toEqual([[], []]);
        expect(modelCalls()).toBe(before);
      },
    );

    it.each(['It was, and so it is.', '... !? --', '12 345 6.7', '🌊🌊'])('finds no phrase in %j', async (text) => {
      expect(await extract(text)).toEqual([]);
    });

    it.each(['Glaciers.', 'glaciers', { title: 'Glaciers', text: '' }])('returns the one word of %j', async (text) => {
      const keyphrases = await extract(text);
      expect(keysOf(keyphrases)).toEqual(['glacier']);
      expect(Number.isFinite(keyphrases[0].score)).toBe(true);
    });

    it('returns all that there is when asked for more', async () => {
      const keys = keysOf(await extract('Peat stores carbon.', { top: 50 }));
      expect(keys.length).toBeGreaterThan(0);
      expect(new Set(keys).size).toBe(keys.length);
      expect(keysOf(await words('Peat, moss, carbon.', { top: 50 })).sort()).toEqual(['carbon', 'moss', 'peat']);
    });
  });

  describe('on unusual words', () => {
    it('takes JavaScript property names as any other word', async () => {
      const text =
        'The constructor builds a prototype. Each constructor sets __proto__ and valueOf, toString or hasOwnProperty.';
      const keyphrases = await everyWay(text);
      expect(keyphrases.every(({ score }) => Number.isFinite(score))).toBe(true);
      expect(keyphrases.find(({ key }) => key === 'constructor').occurrences).toHaveLength(2);
    });

    it.each([
      ['海水温度上升导致珊瑚白化。珊瑚需要冷水。', '珊瑚'],
      ['新しいセンサーで地震を観測する。', 'センサー'],
      ['ปะการังต้องการน้ำเย็น', 'ปะการัง'],
    ])('finds words in %s, and inserts no spaces', async (text, word) => {
      const single = phrasesOf(await words(text));
      expect(single).toContain(word);
      expect(Math.max(...single.map(({ length }) => length))).toBeLessThanOrEqual(7);
      for (const phrase of phrasesOf(await everyWay(text))) expect(text).toContain(phrase);
    });

    it.each([
      'Géothermie et réseaux de chaleur',
      'किसान और सिंचाई योजना',
      'Quản lý nguồn nước ngầm',
      'Ökologie der Flüsse und Wälder',
    ])('keeps the words of %s whole, composed or not', async (text) => {
      const [composed, decomposed] = [await everyWay(text.normalize('NFC')), await everyWay(text.normalize('NFD'))];
      expect(composed.length).toBeGreaterThan(0);
      for (const phrase of phrasesOf([...composed, ...decomposed]))
        expect(` ${text} `).toContain(` ${phrase.normalize()} `);
      expect(new Set(keysOf(decomposed))).toEqual(new Set(keysOf(composed)));
    });

    it('keeps names with digits and short acronyms, and no bare number', async () => {
      const text =
        'H5N1 raises IL-6. AI models track H5N1 and IL-6 over 5G in 2031, with CO2, COVID-19 and 3D at 4.5%.';
      expect(phrasesOf(await words(text))).toEqual(
        expect.arrayContaining(['H5N1', 'IL-6', 'AI', '5G', 'CO2', 'COVID-19', '3D']),
      );
      for (const phrase of phrasesOf(await everyWay(text))) expect(phrase).toMatch(/\p{L}/u);
    });

    it.each(['-', '\u2010', '\u2011'])('keeps compounds with the hyphen %j whole', async (hyphen) => {
      const text = 'Non-invasive imaging supports point-of-care testing.'.replaceAll('-', hyphen);
      expect(keysOf(await words(text))).toEqual(expect.arrayContaining(['non invasive', 'point of care']));
      for (const phrase of phrasesOf(await everyWay(text)))
        expect(phrase).not.toMatch(/^\p{Pd}|\p{Pd}$|^invasive|^care/u);
    });

    it('keeps the symbols that belong to a name', async () => {
      const names = ['R&D', 'C++', 'C#', '.NET', 'Node.js', 'AT&T', 'F#'];
      const found = await words('Our R&D group uses C++, C#, .NET and Node.js. So does AT&T, with F#.');
      expect(phrasesOf(found)).toEqual(expect.arrayContaining(names));
      expect(new Set(keysOf(found)).size).toBe(found.length);
    });

    it('reads curly and straight quotes alike, and returns no part of a contraction', async () => {
      const curly =
        'It’s clear the river’s delta won’t recover, says “The Wetland Survey”. They’ve ‘lost’ the farmers’ fields.';
      const keyphrases = await everyWay(curly);
      expect(keysOf(await everyWay(curly.replace(/[‘’]/g, "'").replace(/[“”]/g, '"')))).toEqual(keysOf(keyphrases));
      for (const phrase of phrasesOf(keyphrases))
        expect(phrase).not.toMatch(/^(it’s|s|t|ve|won|won’t)$|^[‘’“”]|[‘’“”]$/i);
    });

    it.each([
      'Permafrost data is at https://example.org/get?id=7 or from desk@example.org.',
      'Permafrost data is at www.example.org/get, <http://example.org/id> or from (front.desk@example.org).',
      'Permafrost data is at doi:10.1234/example.get or from [here](https://example.org/desk#id).',
    ])('returns no part of an address in %j', async (text) => {
      const phrases = phrasesOf(await everyWay(text));
      expect(phrases).toContain('Permafrost');
      for (const phrase of phrases) expect(phrase).not.toMatch(/http|www|example|org|get|\bid\b|desk|front|@|1234/);
    });
  });

  describe('on layout and punctuation', () => {
    it.each([
      ['Maps of     the seabed . . .', 'Maps of the seabed.'],
      ['Seabed\t\tmaps of\u00a0the   coastal \n shelf......', 'Seabed maps of the coastal shelf.'],
    ])('finds in %j what it finds with single spaces', async (spaced, plain) => {
      expect(new Set(phrasesOf(await everyWay(spaced)))).toEqual(new Set(phrasesOf(await everyWay(plain))));
    });

    it.each([
      '· soil moisture -- crop yield ;. · drought index',
      '• soil moisture\n* crop yield\n- drought index |—| ***',
    ])('leaves the bullets and punctuation of %j out', async (text) => {
      const phrases = phrasesOf(await everyWay(text));
      expect(phrases).toContain('drought');
      for (const phrase of phrases)
        expect(phrase).toMatch(/^(soil|moisture|soil moisture|crop|yield|crop yield|drought|index|drought index)$/);
    });

    it.each([
      'We sampled lakes. Algae grew in the heat. Sensor 42 failed.',
      'we sampled lakes! algae grew in the heat; sensor 42 failed',
      'We sampled lakes\n\nAlgae grew in the heat (sensor 42 failed)',
      { title: 'We sampled lakes', text: 'Algae grew in the heat. Sensor 42 failed.' },
    ])('joins no words across a boundary in %j', async (document) => {
      const keys = keysOf(await everyWay(document));
      expect(keys).toContain('lake');
      for (const key of keys) expect(key).not.toMatch(/lake alga|grew heat|heat sensor|sensor failed/);
    });

    it.each(['\n', '\r\n', ' \n  '])('mends a word that the line end %j splits', async (lineEnd) => {
      const text = `Photo-${lineEnd}synthesis slows. Photosynthesis needs light.`;
      const found = (await words(text)).find(({ key }) => key === 'photosynthesis');
      expect(spelt(text, found)).toEqual([`Photo-${lineEnd}synthesis`, 'Photosynthesis']);
      expect(keysOf(await everyWay(`short-${lineEnd}and long-term storage`)).join()).not.toContain('shortand');
    });

    it('counts a ligature and its letters as one word', async () => {
      const text = 'Bio\uFB01lm grows. Biofilm spreads on each leaf layer.';
      expect(
        spelt(
          text,
          (await words(text)).find(({ key }) => key === 'biofilm'),
        ),
      ).toEqual(['Bio\uFB01lm', 'Biofilm']);
      expect(keysOf(await everyWay(text)).join()).not.toContain('leaflayer');
    });
  });

  describe('in what it returns', () => {
    it('merges singular and plural, unless told not to', async () => {
      const text = 'A wind turbine hums. The wind turbines turn. Each wind turbine ages.';
      const merged = (await ngrams(text, { minWords: 2, maxWords: 2 })).filter(({ phrase }) =>
        /wind turbines?$/.test(phrase),
      );
      expect(merged.map((each) => [each.phrase, spelt(text, each)])).toEqual([
        ['wind turbine', ['wind turbine', 'wind turbines', 'wind turbine']],
      ]);
      expect(phrasesOf(await words(text, { merge: false }))).toEqual(expect.arrayContaining(['turbine', 'turbines']));
    });

    it('merges an acronym with its long form', async () => {
      const text = 'Principal component analysis (PCA) is old. PCA is linear.';
      const found = (await ngrams(text)).filter(({ key }) => /^(pca|principal component analysis)$/.test(key));
      expect(found.map((each) => [each.key, each.occurrences.length])).toEqual([['principal component analysis', 3]]);
    });

    it('bans an acronym with its long form', async () => {
      const keys = keysOf(
        await everyWay('Support vector machines (SVMs) sort seeds. An SVM is small.', {
          exclude: ['support vector machine'],
        }),
      );
      expect(keys).toContain('seed');
      for (const key of keys) expect(key).not.toMatch(/^svm$|vector/);
    });

    it('spells each phrase as the text does', async () => {
      const text = 'CRISPR therapies need delivery studies. The iPhone maps mRNA in São Paulo.';
      const keyphrases = await everyWay(text);
      expect(phrasesOf(keyphrases)).toEqual(expect.arrayContaining(['CRISPR', 'therapies', 'mRNA']));
      for (const keyphrase of keyphrases) expect(spelt(text, keyphrase)).toContain(keyphrase.phrase);
    });

    it('gives offsets in UTF-16 units of the original', async () => {
      const text = 'İzmir 🌊 coastal erosion';
      const keyphrases = await everyWay(text);
      expect(keyphrases.find(({ key }) => key === 'coastal').occurrences).toEqual([
        { field: 'text', start: 9, end: 16 },
      ]);
      for (const keyphrase of keyphrases) expect(spelt(text, keyphrase)).toEqual([keyphrase.phrase]);
    });

    it('can be highlighted without a change to the text', async () => {
      const text = 'A reef (pH < 8.1) fades.  A reef dies!';
      const html = highlight(text, await ngrams(text));
      expect(html).toContain('<mark>reef');
      expect(html.replace(/<\/?mark>/g, '').replace('&lt;', '<')).toBe(text);
    });

    it('leaves out banned phrases in any letter case, and takes symbols literally', async () => {
      const text = 'The pilot study maps seagrass. PILOT STUDIES in C++ and C# follow.';
      const keys = keysOf(await everyWay(text, { exclude: ['Pilot Study', '*', 'c++', '(', ''] }));
      expect(keys).toEqual(expect.arrayContaining(['seagrass', 'c#']));
      for (const key of keys) expect(key).not.toMatch(/pilot study|^c\+\+$/);
    });

    it('neither begins nor ends a phrase with an extra stop word', async () => {
      const keys = keysOf(await everyWay('The pilot study maps seagrass.', { extraStopwords: ['PILOT', '*', 'Maps'] }));
      expect(keys).toContain('seagrass');
      for (const key of keys) expect(key).not.toMatch(/^(pilot|map)|(pilot|map)$/);
    });

    it('works on text without capitals or punctuation', async () => {
      const text =
        'tidal turbines harm harbour seals and tidal turbines need monitoring so we fitted sonar to tidal turbines';
      expect(keysOf(await extract(text)).join()).toMatch(/tidal|turbine/);
    });
  });

  describe.skipIf(method === 'llm')('on long text', () => {
    it('reads past the first pages', async () => {
      const text =
        'Bees visit orchards. '.repeat(method === 'kpminer' ? 50 : 150) + 'Volcanic ash grounds aircraft. '.repeat(600);
      expect(keysOf(await extract(text, { top: 5 })).join()).toMatch(/volcanic|ash/);
    });

    it('finishes where every sentence has a new phrase', async () => {
      const name = (number) =>
        [...number.toString(20)].map((digit) => `${'bcdfghjklmnpqrstvwxz'[Number.parseInt(digit, 20)]}o`).join('');
      const count = /topicrank|multipartite/.test(method) ? 100_000 : 1500;
      const text = Array.from(
        { length: count },
        (_, at) => `The ${name(at)}tion ${name(at + count)}ment is here.`,
      ).join(' ');
      expect(await extract(text, { lang: 'en' })).toHaveLength(10);
    });
  });
});
