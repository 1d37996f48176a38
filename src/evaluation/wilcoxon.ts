import { UsageError } from '../errors.js';

export interface SignedRankTest {
  /** The smaller of the sums of the positive and the negative ranks. */
  statistic: number;
  /** Two-sided. */
  p: number;
  /** How many pairs differ. The others are left out, as Wilcoxon did. */
  differing: number;
}

// SciPy's limits for the exact distribution, so that both give the same p.
const MAX_EXACT = 50;
const MAX_EXACT_WITH_TIES = 13;
/** Differences are rounded, or 0.3 - 0.1 would not tie with 0.2. */
const PRECISION = 1e12;

/** The paired Wilcoxon signed-rank test. */
export function wilcoxon(first: ArrayLike<number>, second: ArrayLike<number>): SignedRankTest {
  if (first.length !== second.length) throw new UsageError('A paired test needs two lists of the same length.');
  const bySize = new Map<number, { count: number; positive: number }>();
  for (let index = 0; index < first.length; index++) {
    const difference = Math.round((first[index] - second[index]) * PRECISION);
    if (difference === 0) continue;
    const tie = bySize.get(Math.abs(difference)) ?? { count: 0, positive: 0 };
    bySize.set(Math.abs(difference), tie);
    tie.count++;
    if (difference > 0) tie.positive++;
  }

  let differing = 0;
  let positiveSum = 0;
  const ranks: SharedRank[] = [];
  for (const [, { count, positive }] of [...bySize].sort(([a], [b]) => a - b)) {
    const rank = differing + (count + 1) / 2;
    ranks.push({ rank, count });
    positiveSum += positive * rank;
    differing += count;
  }
  if (differing === 0) return { statistic: 0, p: 1, differing };

  const total = (differing * (differing + 1)) / 2;
  const statistic = Math.min(positiveSum, total - positiveSum);
  const isExact = first.length <= (ranks.length === first.length ? MAX_EXACT : MAX_EXACT_WITH_TIES);
  const tail = isExact ? exactTail(ranks, statistic) : normalTail(ranks, total / 2 - statistic);
  return { statistic, p: Math.min(1, 2 * tail), differing };
}

interface SharedRank {
  rank: number;
  count: number;
}

/** The chance that ranks with random signs have a positive sum of at most `statistic`. Sums count half ranks. */
function exactTail(ranks: SharedRank[], statistic: number): number {
  const chances = new Float64Array(2 * statistic + 1);
  chances[0] = 1;
  for (const { rank, count } of ranks) {
    for (let copy = 0; copy < count; copy++) {
      for (let sum = chances.length - 1; sum >= 0; sum--) {
        chances[sum] = (chances[sum] + (sum >= 2 * rank ? chances[sum - 2 * rank] : 0)) / 2;
      }
    }
  }
  return chances.reduce((sum, chance) => sum + chance);
}

function normalTail(ranks: SharedRank[], distanceFromMean: number): number {
  const variance = ranks.reduce((sum, { rank, count }) => sum + (count * rank * rank) / 4, 0);
  return erfc(distanceFromMean / Math.sqrt(2 * variance)) / 2;
}

/** For x >= 0: a power series near 0, and Laplace's continued fraction where the series would lose the tail. */
function erfc(x: number): number {
  const TERMS = 80;
  const density = Math.exp(-x * x) / Math.sqrt(Math.PI);
  if (x < 2) {
    let series = 1;
    for (let term = TERMS; term >= 1; term--) series = 1 + (series * 2 * x * x) / (2 * term + 1);
    return 1 - 2 * x * density * series;
  }
  let fraction = x;
  for (let term = TERMS; term >= 1; term--) fraction = x + term / 2 / fraction;
  return density / fraction;
}

/** Holm's correction of p-values for the number of tests, in their own order. */
export function holm(pValues: readonly number[]): number[] {
  const adjusted = [...pValues];
  const rising = [...pValues.keys()].sort((a, b) => pValues[a] - pValues[b]);
  let floor = 0;
  rising.forEach((index, place) => {
    floor = Math.max(floor, Math.min(1, (pValues.length - place) * pValues[index]));
    adjusted[index] = floor;
  });
  return adjusted;
}
