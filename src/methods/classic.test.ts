// Each classic method against an example small enough to work out from its paper's formulas.
import { describe, expect, it } from 'vitest';
import { explain, loadLanguage } from '../index.js';
import { FrequencyCounter } from '../text/frequencies.js';

const english = await loadLanguage('en');
const EXACT = { tolerance: 1e-12 };

/** By key, best first. */
async function rawScores(method, text, options) {
  const { keywords } = await explain(text, { method, lang: 'en', top: 100, ...options });
  return Object.fromEntries(keywords.map(({ key, explanation }) => [key, explanation.rawScore]));
}
const close = (scores) =>
  Object.fromEntries(Object.entries(scores).map(([key, score]) => [key, expect.closeTo(score, 5)]));

function frequenciesOf(...texts) {
  const counter = new FrequencyCounter();
  for (const text of texts) counter.add(english.analyze(text));
  return counter.table();
}

/** PageRank as its formula reads. `weights[from][to]` is an edge. */
function pageRank(weights, jumps = weights.map(() => 1)) {
  const sum = (values) => values.reduce((a, b) => a + b);
  let ranks = jumps.map((jump) => jump / sum(jumps));
  for (let round = 0; round < 300; round++) {
    ranks = ranks.map(
      (_, to) =>
        (0.15 * jumps[to]) / sum(jumps) + 0.85 * sum(weights.map((row, from) => (ranks[from] * row[to]) / sum(row))),
    );
  }
  return ranks;
}

describe('rake', () => {
  const TIDAL = 'Tidal power, tidal power, tidal power, power.';

  it.each([
    ['degree/frequency', { 'tidal power': 3.75, power: 1.75 }],
    ['degree', { 'tidal power': 13, power: 7 }],
    ['frequency', { 'tidal power': 7, power: 4 }],
  ])('scores repeated phrases once, by %s', async (metric, expected) => {
    expect(await rawScores('rake', TIDAL, { params: { metric } })).toEqual(expected);
  });

  it('joins candidates that a stop word links often enough', async () => {
    const text = 'The rule of law, a rule of law and a loss of sand.';
    const scores = await rawScores('rake', text, { params: { adjoining: 2 } });
    expect(scores).toEqual({ 'rule of law': 2, rule: 1, law: 1, loss: 1, sand: 1 });
  });
});

describe('yake', () => {
  it("gives a word and a phrase the paper's scores", async () => {
    // Counts: moss 2, peat 1, rain 1. Moss has two different neighbours on its right, and the others one on their left.
    const usual = 4 / 3 + Math.sqrt(2 / 9);
    const score = (count, sentence, relatedness, spread) =>
      (Math.log(Math.log(3 + sentence)) * relatedness) / ((count / usual + spread) / relatedness);
    const [moss, peat, rain] = [score(2, 0.5, 2, 1), score(1, 0, 1.5, 0.5), score(1, 1, 1.5, 0.5)];
    expect(await rawScores('yake', 'moss peat. moss rain.')).toEqual(
      close({
        moss: moss / (2 * (1 + moss)),
        peat: peat / (1 + peat),
        rain: rain / (1 + rain),
        'moss peat': (moss * peat) / (1 + moss + peat),
        'moss rain': (moss * rain) / (1 + moss + rain),
      }),
    );
  });

  it('stays finite and above 0 with two stop words in a row', async () => {
    const text = `Erosion of the coast worries the council. Erosion harms the dunes, the roads and the coast path. Loss of sand, lack of funds and fear of storms slow repair. Coast towns pay.`;
    const scores = await rawScores('yake', text, { maxWords: 4 });
    expect(scores).toHaveProperty(['erosion of the coast']);
    expect(Object.values(scores).filter((score) => !(score > 0 && Number.isFinite(score)))).toEqual([]);
  });

  it('drops a phrase that is spelt almost like a better one, if asked to', async () => {
    const text = 'colour, colour, color, moss';
    expect(Object.keys(await rawScores('yake', text, { params: { dedup: 0.8 } })).sort()).toEqual(['colour', 'moss']);
  });
});

describe('frequency, tfidf and kpminer', () => {
  const frequencies = frequenciesOf('moss', 'moss and rain', 'moss', 'sand', 'sand', 'sand');
  const TEXT = 'Moss, moss, moss, rain and peat.';

  it('frequency counts words', async () => {
    expect(await rawScores('frequency', `${TEXT} In 2031, 2031.`)).toEqual({ moss: 3, rain: 1, peat: 1 });
  });

  it("tfidf weighs counts by their rarity in the user's collection", async () => {
    const options = { frequencies, maxWords: 1 };
    expect(await rawScores('tfidf', TEXT, options)).toEqual(close({ moss: 3 * 1, rain: 2, peat: 3 }));
    expect((await rawScores('tfidf', TEXT, { ...options, params: { sublinear: true } })).moss).toBeCloseTo(
      1 + Math.log(3),
    );
  });

  it('kpminer boosts compounds, and does not count a word inside one', async () => {
    const boost = 7 / (2 * 2.3);
    expect(await rawScores('kpminer', 'Peat moss, peat moss, moss.', { frequencies, params: { lasf: 1 } })).toEqual(
      close({ 'peat moss': 2 * 3 * boost, moss: (3 - 2) * 1, peat: 0 }),
    );
  });

  it('kpminer keeps only frequent phrases that begin early', async () => {
    const text = 'moss, rain, peat, sand, moss, rain, moss, rain, sand, sand, sand';
    const keys = async (params) => Object.keys(await rawScores('kpminer', text, { frequencies, top: 1, params }));
    expect([await keys({ cutoff: 6 }), await keys({ cutoff: 6, lasf: 1 }), await keys({ cutoff: 2 })]).toEqual([
      ['rain'],
      ['rain'],
      ['moss'],
    ]);
  });
});

describe('the word graphs', () => {
  // In a language without a tagger, every content word is a node.
  const PLAIN = { lang: 'eo' };
  const TEXT = 'moss peat, moss peat, moss rain';

  it('textrank links neighbours once, and sums over a phrase', async () => {
    // A path of three nodes: the middle one has 0.9 / 1.85.
    const [middle, end] = [0.9 / 1.85, 0.475 / 1.85];
    expect(await rawScores('textrank', TEXT, { ...PLAIN, params: EXACT })).toEqual(
      close({ 'moss peat': middle + end, 'moss rain': middle + end }),
    );
  });

  it('textrank builds phrases from the best words alone, if asked to', async () => {
    expect(Object.keys(await rawScores('textrank', TEXT, { ...PLAIN, params: { keep: 0.33 } }))).toEqual(['moss']);
  });

  const LINKS = [
    [0, 2, 1],
    [2, 0, 0],
    [1, 0, 0],
  ];

  it('singlerank weighs a link by its count', async () => {
    const [moss, peat, rain] = pageRank(LINKS);
    expect(await rawScores('singlerank', TEXT, { ...PLAIN, params: { ...EXACT, window: 2 } })).toEqual(
      close({ 'moss peat': moss + peat, 'moss rain': moss + rain }),
    );
  });

  it('positionrank jumps to a word by the sum of its inverse positions', async () => {
    const [moss, peat, rain] = pageRank(LINKS, [1 + 1 / 4 + 1 / 7, 1 / 2 + 1 / 5, 1 / 8]);
    expect(await rawScores('positionrank', TEXT, { ...PLAIN, params: { ...EXACT, window: 2 } })).toEqual(
      close({ 'moss peat': moss + peat, 'moss rain': moss + rain }),
    );
  });

  it('gensim joins neighbouring winners, and takes their mean', async () => {
    const scores = await rawScores('gensim', TEXT, { ...PLAIN, params: { ...EXACT, words: 2 } });
    expect(scores).toEqual(close({ moss: 0.9 / 1.85, 'moss peat': (0.9 + 0.475) / 1.85 / 2 }));
  });

  it('take only nouns and adjectives where there is a tagger', async () => {
    const scores = await rawScores('singlerank', 'The old sensor quickly measures the salt water.');
    expect(Object.keys(scores).sort()).toEqual(['old sensor', 'salt water']);
  });
});

describe('the topic graphs', () => {
  const PLAIN = { lang: 'eo' };

  it('topicrank links topics by the inverse distances of their phrases', async () => {
    const [moss, peat, rain] = pageRank([
      [0, 1 / 2, 1 / 4],
      [1 / 2, 0, 1 / 2],
      [1 / 4, 1 / 2, 0],
    ]);
    expect(await rawScores('topicrank', 'moss, peat, rain', { ...PLAIN, params: EXACT })).toEqual(
      close({ moss, peat, rain }),
    );
  });

  it('topicrank names a topic by its first phrase, or its most frequent', async () => {
    const keys = async (pick) =>
      Object.keys(await rawScores('topicrank', 'peat moss, rain, moss, moss', { ...PLAIN, params: { pick } })).sort();
    expect([await keys('first'), await keys('frequent')]).toEqual([
      ['peat moss', 'rain'],
      ['moss', 'rain'],
    ]);
  });

  it("multipartiterank links only different topics, and favours each topic's first phrase", async () => {
    // "moss" and "moss peat" are one topic, each two tokens from "rain".
    const ranks = (alpha) =>
      pageRank([
        [0, 1 / 2, 0],
        [1 / 2 + (alpha * Math.E) / 2, 0, 1 / 2],
        [0, 1 / 2, 0],
      ]);
    for (const alpha of [0, 1.1]) {
      const [moss, rain, second] = ranks(alpha);
      expect(
        await rawScores('multipartiterank', 'moss, rain, moss peat', { ...PLAIN, params: { ...EXACT, alpha } }),
      ).toEqual(close({ moss, rain, 'moss peat': second }));
    }
  });
});

describe('sentencer', () => {
  const TEXT = 'Moss holds moss. Rain falls. Peat needs wet moss.';
  const valuesOf = async (params) => (await explain(TEXT, { method: 'sentencer', lang: 'en', params })).sentences;
  // Of three sentences, two hold "moss" and one holds each other word.
  const [moss, other] = [Math.log(1 + 3 / 2), Math.log(1 + 3)];

  it('gives each word V1 to V4', async () => {
    const [first, second] = await valuesOf({ clamp: false });
    const total = 4 * moss + other;
    const cosine = (a, b) => (a ** 2 + b ** 2 - (a - total / 3) ** 2) / (2 * a * b);
    expect(first.words).toMatchObject([
      close({ tfIsf: 2 * moss, v1: 0, v2: 3 / 4, v3: (2 * moss) / total, v4: 1 }),
      close({ tfIsf: other, v1: cosine(other, 2 * moss), v2: 3 / 4, v3: other / total, v4: 1 }),
      close({ v1: cosine(2 * moss, other) }),
    ]);
    expect(second.words[1]).toMatchObject(close({ v1: 1, v2: 2 / 4, v3: 1 / 2, v4: 0, weight: 2 }));
  });

  it.each([
    [{}, 'v4', [1, 0, 1]],
    [{ position: 'start' }, 'v4', [1, 0.5, 0]],
    [{ length: 'mean' }, 'v2', [1, 2 / 3, 4 / 3]],
    [{ isf: 'plain' }, 'tfIsf', [2 * Math.log(3 / 2), Math.log(3), Math.log(3 / 2)]],
    [{ preceding: 'occurrence' }, 'v1', [expect.any(Number), 0, 1]],
  ])('reads the paper by %j', async (params, name, expected) => {
    const lastWords = (await valuesOf(params)).map(({ words }) => words.at(-1)[name]);
    expect(lastWords).toEqual(expected.map((value) => (typeof value === 'number' ? expect.closeTo(value) : value)));
  });

  it("weighs a word by the sum over its occurrences, or by the paper's mean", async () => {
    const weights = (await valuesOf()).flatMap(({ words }) => words).filter(({ word }) => /moss/i.test(word));
    const sum = weights.reduce((total, { weight }) => total + weight, 0);
    expect((await rawScores('sentencer', TEXT, { maxWords: 1 })).moss).toBeCloseTo(sum);
    expect((await rawScores('sentencer', TEXT, { maxWords: 1, params: { aggregate: 'mean' } })).moss).toBeCloseTo(
      sum / 3,
    );
  });

  it('scales a phrase by how often its words stand together', async () => {
    const score = async (cohesion) =>
      (await rawScores('sentencer', 'Peat moss, moss, moss.', { params: { cohesion } }))['peat moss'];
    expect((await score(true)) / (await score(false))).toBeCloseTo(Math.sqrt(2 / 4));
  });

  it('stays finite where a plain isf is 0 for every word', async () => {
    expect(await rawScores('sentencer', 'Peat moss', { params: { isf: 'plain' } })).toEqual({ 'peat moss': 4 });
  });
});
