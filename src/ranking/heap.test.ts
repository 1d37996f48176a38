import fc from 'fast-check';
import { expect, it } from 'vitest';
import { topIndexes } from './heap.js';

it('gives the top indexes as a stable sort would, for short and long lists', () => {
  const score = fc.integer({ min: -3, max: 20 }).map((value) => (value === -3 ? -Infinity : value));
  const scores = fc.array(score, { maxLength: 200, size: 'max' });
  fc.assert(
    fc.property(scores, fc.nat(120), fc.constantFrom(-Infinity, 0), (values, count, floor) => {
      const sorted = [...values.keys()].filter((at) => values[at] > floor).sort((a, b) => values[b] - values[a]);
      expect(topIndexes(Float64Array.from(values), count, floor)).toEqual(sorted.slice(0, count));
    }),
  );
});
