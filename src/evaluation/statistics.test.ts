import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { priceOf } from '../methods/llm/prices.js';
import { bootstrap, meanOf } from './bootstrap.js';
import { referenceCost, tokenEfficiency } from './cost.js';
import { holm, wilcoxon } from './wilcoxon.js';

const series = (length, valueAt) => Array.from({ length }, (_, index) => valueAt(index));

describe('the Wilcoxon signed-rank test', () => {
  // The values are those of scipy.stats.wilcoxon(differences) in SciPy 1.17.
  test.each([
    ['a small sample', [6, 8, 14, 16, 23, 24, 28, 29, 41, -48, 49, 56, 60, -67, 75], 24, 0.041259765625],
    ['a small sample with ties and a zero', [1, 1, -1, 2, 2, 0, 3, -3, 4, 5], 8.5, 0.12109375],
    ['ties and zeros', series(30, (index) => ((index * 7) % 11) - 4), 129, 0.09072862705511989],
    ['a large sample', series(60, (index) => (index + 1) * (index % 3 === 0 ? -1 : 1)), 590, 0.016733071607703435],
    ['the far tail', series(400, (index) => ((index * 7) % 11) - 2), 5402, 8.005796959876471e-44],
    ['one pair', [3], 0, 1],
  ])("gives SciPy's values for %s", (_, differences, statistic, p) => {
    const result = wilcoxon(
      differences,
      series(differences.length, () => 0),
    );
    expect(result.statistic).toBe(statistic);
    expect(result.p / p).toBeCloseTo(1, 10);
  });

  test('finds no difference between equal lists', () => {
    expect(wilcoxon([0.1 + 0.2, 1], [0.3, 1])).toEqual({ statistic: 0, p: 1, differing: 0 });
  });

  test('ties differences that only rounding sets apart', () => {
    expect(wilcoxon([0.3, 0], [0.1, 0.2]).statistic).toBe(1.5);
  });

  test('is a probability, and the same either way round', () => {
    fc.assert(
      fc.property(fc.array(fc.tuple(fc.nat(9), fc.nat(9)), { maxLength: 80, size: 'max' }), (pairs) => {
        const [first, second] = [0, 1].map((side) => pairs.map((pair) => pair[side] / 9));
        const result = wilcoxon(first, second);
        expect(result.p > 0 && result.p <= 1).toBe(true);
        expect(wilcoxon(second, first)).toEqual(result);
      }),
    );
  });

  test("Holm's correction keeps the order of the p-values", () => {
    expect(holm([0.04, 0.01, 0.03, 0.9])).toEqual([0.09, 0.04, 0.09, 0.9]);
  });
});

describe('the bootstrap', () => {
  const coin = meanOf(Float64Array.from(series(900, (index) => (index < 450 ? 0 : 1))));

  test("gives a mean the normal theory's interval", () => {
    const [[low, high]] = bootstrap([coin]);
    const halfWidth = (1.96 * 0.5) / Math.sqrt(900);
    expect(low).toBeCloseTo(0.5 - halfWidth, 2);
    expect(high).toBeCloseTo(0.5 + halfWidth, 2);
  });

  test('gives the same interval whatever else it is asked for', () => {
    expect(bootstrap([meanOf(new Float64Array(900).fill(1)), coin])).toEqual([[1, 1], ...bootstrap([coin])]);
  });
});

describe('the Token Efficiency Score', () => {
  const paperF1 = {
    'gemma-7b': 0.059,
    'gpt-3.5-turbo': 0.087,
    'claude-instant-1.2': 0.097,
    'gpt-4o': 0.108,
    'llama3-8b': 0.151,
    'claude-3-haiku': 0.154,
    'llama3-70b': 0.163,
  };

  test.each(['corrected', 'printed'])("ranks the paper's models as the paper does, in its %s form", (form) => {
    const tes = (model) => tokenEfficiency(paperF1[model], referenceCost(priceOf(model)), form);
    const ranking = Object.keys(paperF1).sort((first, second) => tes(second) - tes(first));
    expect([...ranking.slice(0, 3), ranking.at(-1)]).toEqual(['llama3-70b', 'claude-3-haiku', 'llama3-8b', 'gemma-7b']);
  });

  test('falls with the cost unless it is taken as printed, and is defined for free methods', () => {
    expect([0, 10].map((cost) => tokenEfficiency(0.5, cost))).toEqual([0.55, 5.5 / 15]);
    expect([0, 10].map((cost) => tokenEfficiency(0.5, cost, 'printed'))).toEqual([0, 55 / 100.5]);
    expect(tokenEfficiency(0, 0, 'printed')).toBe(0);
  });
});
