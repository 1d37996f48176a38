import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { maxSum } from './max-sum.js';

const likeness = (angles) => (left, right) => Math.cos(angles[left] - angles[right]);
const sumOfPairs = (items, similarity) =>
  items.reduce((sum, item, at) => items.slice(0, at).reduce((inner, other) => inner + similarity(item, other), sum), 0);

describe('maxSum', () => {
  it('finds the best of all subsets in small cases', () => {
    const angles = fc.array(fc.double({ min: 0, max: 3, noNaN: true }), { maxLength: 9 });
    fc.assert(
      fc.property(angles, fc.integer({ min: 1, max: 10 }), (points, count) => {
        const similarity = likeness(points);
        const size = Math.min(count, points.length);
        const subsets = Array.from({ length: 2 ** points.length }, (_, bits) =>
          [...points.keys()].filter((item) => bits & (1 << item)),
        ).filter((subset) => subset.length === size);
        const chosen = maxSum(points.length, similarity, count);
        expect(subsets).toContainEqual(chosen);
        expect(sumOfPairs(chosen, similarity)).toBeCloseTo(
          Math.min(...subsets.map((each) => sumOfPairs(each, similarity))),
          9,
        );
      }),
    );
  });

  it('takes one of each pair of twins among 400 items, in a quadratic number of steps', () => {
    let steps = 0;
    const similarity = (left, right) => {
      steps++;
      return left >> 1 === right >> 1 ? 1 : ((left * right) % 7) / 10_000;
    };
    expect(new Set(maxSum(400, similarity, 200).map((item) => item >> 1)).size).toBe(200);
    expect(steps).toBeLessThan(12 * 400 ** 2);
  });

  it('gives up a greedy first pick that is like everything else', () => {
    expect(maxSum(60, (left, right) => (left * right === 0 ? 0.9 : 0.1), 30)).not.toContain(0);
  });
});
