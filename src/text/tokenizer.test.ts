import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { anyRecord, anyText } from '../../test/prose.js';
import { runs } from '../../test/seed.js';
import { InputError } from '../errors.js';
import { isContent } from './flags.js';
import { hashText } from './hash.js';
import { MAX_DOCUMENT_LENGTH } from './language.js';
import { analyze, loadLanguage } from './languages/index.js';

const english = await loadLanguage('en');

async function tokens(text, lang = 'en') {
  const { starts, ends, length } = await analyze(text, { lang });
  return Array.from({ length }, (_, token) => text.slice(starts[token], ends[token])).join('|');
}

describe('tokens', () => {
  it.each([
    ['Peat, moss (and sedge).', 'Peat|,|moss|(|and|sedge|)|.'],
    ['IL-6 H5N1 5G 3.5 1,000 v1.2.3', 'IL-6|H5N1|5G|3.5|1,000|v1.2.3'],
    ['R&D C++ C# .NET Node.js NODE.JS Ca2+ CD4+', 'R&D|C++|C#|.NET|Node.js|NODE.JS|Ca2+|CD4+'],
    ["the river’s O'Brien won't 'go'", "the|river|’s|O'Brien|won't|'|go|'"],
    ['Navier–Stokes flow—and more', 'Navier–Stokes|flow|—|and|more'],
    ['cyber–physical 1990–2000 it rose–and fell', 'cyber–physical|1990|–|2000|it|rose|–|and|fell'],
    ['the U.S. and E. coli, e.g. here', 'the|U.S.|and|E.|coli|,|e.g.|here'],
    ['see https://a.org/b?c=1, or x.y@a.org.', 'see|https://a.org/b?c=1|,|or|x.y@a.org|.'],
    ['short-\nand long-\nterm', 'short|-|and|long-\nterm'],
    ['wait... -- 🌊', 'wait|...|--|🌊'],
  ])('of %j', async (text, expected) => {
    expect(await tokens(text)).toBe(expected);
  });

  it.each([
    ['fr', "l’énergie qu'il a aujourd'hui", "l’|énergie|qu'|il|a|aujourd'hui"],
    ['hi', 'किसान और सिंचाई।', 'किसान|और|सिंचाई|।'],
    ['fa', 'کتاب\u200cها', 'کتاب\u200cها'],
    ['zh', '使用GPT-4的模型。', '使用|GPT-4|的|模型|。'],
  ])('of %s text', async (lang, text, expected) => {
    expect(await tokens(text, lang)).toBe(expected);
  });

  it('are the same wherever the text is cut into blocks', async () => {
    const sample = 'Moss (IL-6), e.g. www.a.org/b; héllo 3.5: x.';
    const expected = await tokens(sample);
    for (let blanks = 970; blanks < 1030; blanks++) expect(await tokens(' '.repeat(blanks) + sample)).toBe(expected);
  });

  it('of a long Chinese text are not cut where the segmenter gets its next piece', async () => {
    const count = (await tokens(`海${'珊瑚'.repeat(500)}`, 'zh')).split('|').filter((token) => token === '珊瑚').length;
    expect(count).toBe(500);
  });

  it('are in order, do not overlap, and leave out no letter or digit', () => {
    fc.assert(
      fc.property(anyText, (text) => {
        const { starts, ends, length } = english.analyze(text);
        let done = 0;
        for (let token = 0; token <= length; token++) {
          const start = token < length ? starts[token] : text.length;
          expect(start).toBeGreaterThanOrEqual(done);
          expect(text.slice(done, start)).not.toMatch(/[\p{L}\p{N}]/u);
          done = ends[token];
          if (token < length) expect(done > start && done <= text.length).toBe(true);
        }
      }),
      runs(300),
    );
  });

  it('of a title and a text are those of each alone', () => {
    const spans = ({ starts, ends, length }) => Array.from({ length }, (_, token) => [starts[token], ends[token]]);
    fc.assert(
      fc.property(anyRecord, ({ title = '', text }) => {
        const apart = [title, text].flatMap((field) => spans(english.analyze(field)));
        expect(spans(english.analyze({ title, text }))).toEqual(apart);
      }),
    );
  });
});

describe('a word that a line end splits', () => {
  it.each([
    ['photo-\nsynthesis', 'photosynthesis'],
    ['long-\nterm and long-term', 'long-term'],
    ['COVID-\n19', 'COVID-19'],
    ['5-\nfold', '5-fold'],
    ['state-of-\nthe-art', 'state-of-the-art'],
  ])('in %j is %s', (text, word) => {
    expect(english.analyze(text).forms[0].text).toBe(word);
  });
});

describe('keys', () => {
  it.each([
    ['en', ['Wind Turbines', 'wind-turbine', 'WIND  TURBINE'], 'wind turbine'],
    ['en', ['case studies', 'Case study'], 'case study'],
    ['en', ['analyses', 'analysis'], 'analysis'],
    ['en', ['bio\uFB01lms', 'ｂｉｏｆｉｌｍ', 'bio\u00adfilm'], 'biofilm'],
    ['en', ['Alzheimer’s disease', "alzheimer's diseases"], "alzheimer's disease"],
    ['en', ['CO₂', 'CO2'], 'co2'],
    ['fr', ['Réseaux de neurones', 're\u0301seau de neurone'], 'réseau de neurone'],
    ['es', ['redes neuronales', 'red neuronal'], 'red neuronal'],
  ])('in %s are the same for %j', async (lang, phrases, key) => {
    const language = await loadLanguage(lang);
    expect(phrases.map((phrase) => language.keyOf(phrase))).toEqual(phrases.map(() => key));
  });

  it.each(['physics', 'series', 'virus', 'glass', 'bias', 'node.js'])('keep the last letter of %s', (word) => {
    expect(english.keyOf(word)).toBe(word);
  });

  it('tell an acronym from the stop word that it spells', () => {
    expect([...english.analyze('US us WHO who').flags].map(isContent)).toEqual([true, false, true, false]);
  });

  it('hash alike from tokens and from their text', () => {
    fc.assert(
      fc.property(anyText, fc.nat(), fc.integer({ min: 1, max: 4 }), (text, at, wanted) => {
        const document = english.analyze(text);
        fc.pre(document.length > 0);
        const start = at % document.length;
        const length = Math.min(wanted, document.length - start);
        expect(document.hash(start, length)).toBe(hashText(document.key(start, length)));
      }),
    );
  });
});

describe('a document', () => {
  it.each([null, 7, {}, { text: 7 }, { title: 7, text: '' }])('cannot be %j', (input) => {
    expect(() => english.analyze(input)).toThrow(InputError);
  });

  it('is refused past the stated length', () => {
    expect(() => english.analyze('a'.repeat(MAX_DOCUMENT_LENGTH + 1))).toThrow(/the limit is 20000000/);
  });

  it.each([
    ['principal component analysis (PCA)', 'principal component analysis'],
    ['we train support vector machines (SVMs)', 'support vector machines'],
    ['the quality of service (QoS)', 'quality of service'],
    ['an electroencephalogram (EEG)', 'electroencephalogram'],
    ['a large lake (USA)', undefined],
  ])('finds the long form in %j', (text, long) => {
    const document = english.analyze(text);
    expect(document.acronyms.map(({ longStart, longLength }) => document.spelling(longStart, longLength))[0]).toBe(
      long,
    );
  });
});
