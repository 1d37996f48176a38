import { describe, expect, it } from 'vitest';
import { mmr } from './mmr.js';

const relevance = [0.8, 0.9, 0.5];
const twins = (left, right) => (left + right === 1 ? 0.95 : 0.1);
const order = (diversity) => [...mmr(relevance, twins, diversity)].map(({ item }) => item);

describe('mmr', () => {
  it('follows relevance when diversity counts for nothing', () => {
    expect(order(0)).toEqual([1, 0, 2]);
  });

  it('puts a new topic before the twin of an earlier choice', () => {
    expect([...mmr(relevance, twins, 0.5)]).toEqual([
      { item: 1, redundancy: 0 },
      { item: 2, redundancy: 0.1 },
      { item: 0, redundancy: 0.95 },
    ]);
  });

  it('starts with the most relevant item even when only diversity counts', () => {
    expect(order(1)).toEqual([1, 2, 0]);
  });

  it('yields nothing from nothing', () => {
    expect([...mmr([], twins, 0.5)]).toEqual([]);
  });
});
