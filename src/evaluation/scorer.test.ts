import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runs } from '../../test/seed.js';
import { isWithinDistance, spellingOf } from './edit-distance.js';
import { averageScores, createScorer, matchRules } from './index.js';

const score = async (options, predicted, gold) => (await createScorer(options)).score(predicted, gold);

describe('match rules', () => {
  test.each([
    ['exact', 'Neural  Network ', 'neural network', 1],
    ['exact', 'géothermie'.normalize('NFD'), 'géothermie', 1],
    ['exact', 'neural networks', 'neural network', 0],
    ['stem', 'Neural-Networks', 'neural network', 1],
    ['stem', 'network neural', 'neural network', 0],
    ['stem', 'C++', 'C#', 0],
    ['stem', '珊瑚白化', '珊瑚 白化', 1],
    ['levenshtein:0', 'colour', 'color', 0],
    ['levenshtein:1', 'colour', 'color', 1],
    ['levenshtein:1', '𝛼-helix', 'a-helix', 1],
    ['levenshtein:2', 'kitten', 'sitting', 0],
    ['levenshtein:3', 'kitten', 'sitting', 1],
    ['partial', 'deep networks', 'neural network', 1],
    ['partial', 'theory of mind', 'speed of light', 0],
    ['partial', 'IT', 'it', 1],
    ['loose', 'networks', 'neural network', 1],
    ['loose', 'of', 'speed of light', 0],
  ])('%s: %j against %j has %i hits', async (match, predicted, gold, hits) => {
    expect((await score({ match }, [predicted], [gold])).hits).toBe(hits);
  });

  test("stems are the language's own", async () => {
    expect((await score({ lang: 'fr' }, ['réseaux sociaux'], ['réseau social'])).hits).toBe(1);
    expect((await score({ lang: 'en' }, ['réseaux sociaux'], ['réseau social'])).hits).toBe(0);
  });

  test('an unknown rule or cutoff is refused by name', async () => {
    await expect(createScorer({ match: 'levenshtein:5' })).rejects.toThrow(/"levenshtein:5".*levenshtein:4/);
    await expect(createScorer({ top: 0 })).rejects.toThrow(/top must be/);
  });

  test('the quick distance check agrees with the definition', () => {
    const edits = ([head, ...rest], other) => {
      if (head === undefined || other.length === 0) return other.length + rest.length + (head === undefined ? 0 : 1);
      const substituted = edits(rest, other.slice(1)) + (head === other[0] ? 0 : 1);
      return Math.min(substituted, edits(rest, other) + 1, edits([head, ...rest], other.slice(1)) + 1);
    };
    const letters = fc.array(fc.constantFrom(...'abcdA! é𝛼🌊'), { maxLength: 6 });
    fc.assert(
      fc.property(letters, letters, fc.integer({ min: 1, max: 4 }), (first, second, limit) => {
        const isWithin = isWithinDistance(spellingOf(first.join('')), spellingOf(second.join('')), limit);
        expect(isWithin).toBe(edits(first, second) <= limit);
      }),
      runs(500),
    );
  });
});

describe('protocol standard', () => {
  test('drops repeats on both sides before it takes the top', async () => {
    const result = await score(
      { top: 3 },
      ['reef', 'Reefs', 'kelp', '…', 'tide', 'sand'],
      ['reef', 'reefs', 'tide', 'sand', 'fish'],
    );
    expect(result).toMatchObject({ hits: 2, predicted: 3, gold: 4, precision: 2 / 3, recall: 1 / 2 });
    expect(result.f1).toBeCloseTo(4 / 7, 12);
    expect(result.averagePrecision).toBeCloseTo((1 + 2 / 3) / 4, 12);
  });

  test('takes precision over the phrases returned, and gives an empty list 0', async () => {
    expect(await score({}, ['reef'], ['reef', 'tide'])).toMatchObject({ precision: 1, recall: 0.5 });
    expect(await score({}, [], ['reef'])).toMatchObject({ precision: 0, recall: 0, f1: 0, averagePrecision: 0 });
  });

  test('finds the largest one-to-one pairing, where a greedy one would not', async () => {
    const gold = ['coral reef', 'sea level'];
    expect((await score({ match: 'partial' }, ['sea coral', 'reef fish', 'reef crest'], gold)).hits).toBe(2);
  });

  const phrase = fc.array(fc.constantFrom('reef', 'reefs', 'kelp', 'help', 'sea', 'of'), {
    minLength: 1,
    maxLength: 3,
  });
  const phrases = fc.array(phrase.map((words) => words.join(' ')));

  test.each(matchRules)('under %s, scores lie in [0, 1] and ignore the order of the known keywords', async (match) => {
    const scorer = await createScorer({ match, top: 'all' });
    fc.assert(
      fc.property(phrases, phrases, (predicted, gold) => {
        const result = scorer.score(predicted, gold);
        expect(Math.max(result.precision, result.recall, result.averagePrecision)).toBeLessThanOrEqual(1);
        expect(scorer.score(predicted, gold.toReversed())).toEqual(result);
        expect(scorer.score(gold, gold).f1).toBe(gold.length > 0 ? 1 : 0);
      }),
    );
  });
});

describe("the papers' protocols", () => {
  test('hal counts repeats in both lengths, hits once, and changes nothing but letter case', async () => {
    const result = await score({ protocol: 'hal' }, ['Reef', 'reef', ' tide', ''], ['reef', 'REEF', 'tide']);
    expect(result).toMatchObject({ hits: 1, precision: 1 / 4, recall: 1 / 3 });
  });

  test('hal lets two phrases hit one keyword, and takes the whole list', async () => {
    const predicted = [...Array(10).fill('something else'), 'reef', 'reefs'];
    expect((await score({ protocol: 'hal', match: 'levenshtein:1' }, predicted, ['reef'])).hits).toBe(2);
  });

  test('sentencer takes recall over the distinct content words of the keywords', async () => {
    const result = await score({ protocol: 'sentencer' }, ['reefs', 'tide'], ['coral reef', 'loss of coral']);
    expect(result).toMatchObject({ precision: 1 / 2, recall: 1 / 3 });
  });
});

test('the mean over documents and the pooled figure stand side by side', async () => {
  const scorer = await createScorer();
  const average = averageScores([
    scorer.score(['reef'], ['reef']),
    scorer.score(['a1', 'a2', 'a3'], ['b1', 'b2', 'b3']),
  ]);
  expect(average).toMatchObject({ f1: 0.5, map: 0.5, pooled: { precision: 0.25, recall: 0.25, f1: 0.25 } });
});
