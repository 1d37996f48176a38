/** How alike two items are, by their indexes. */
export type Similarity = (left: number, right: number) => number;

export interface MarginalChoice {
  item: number;
  /** Its greatest similarity to an item chosen before it; 0 for the first. */
  redundancy: number;
}

/**
 * Maximal Marginal Relevance (Carbonell and Goldstein, 1998). Yields the most relevant item, then always the one with
 * the highest `(1 - diversity) * relevance - diversity * redundancy`. Each costs one pass, so take only what you need.
 */
export function* mmr(
  relevance: readonly number[],
  similarity: Similarity,
  diversity: number,
): Generator<MarginalChoice> {
  const open = new Set(relevance.keys());
  const redundancy = new Float64Array(relevance.length).fill(-Infinity);
  let last: number | undefined;
  while (open.size > 0) {
    let best = -1;
    let bestGain = -Infinity;
    for (const item of open) {
      let gain = relevance[item];
      if (last !== undefined) {
        redundancy[item] = Math.max(redundancy[item], similarity(item, last));
        gain = (1 - diversity) * gain - diversity * redundancy[item];
      }
      if (gain > bestGain) [best, bestGain] = [item, gain];
    }
    yield { item: best, redundancy: last === undefined ? 0 : redundancy[best] };
    open.delete(best);
    last = best;
  }
}
