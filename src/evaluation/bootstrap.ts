import { scramble } from '../text/hash.js';

export type Interval = [low: number, high: number];

/** A figure that is worked out from sums over documents. Each column holds a value for each document. */
export interface Statistic {
  columns: Float64Array[];
  fromSums(sums: number[]): number;
}

const RESAMPLES = 1000;
const SEED = 1;
const TAIL = 0.025;

export function meanOf(values: Float64Array): Statistic {
  return { columns: [values], fromSums: ([sum]) => sum / values.length };
}

/** 95% percentile intervals. The seed is fixed, so a statistic's interval does not depend on the others or on the day. */
export function bootstrap(statistics: readonly Statistic[]): Interval[] {
  const timesDrawn = new Float64Array(statistics[0]?.columns[0].length ?? 0);
  const estimates = statistics.map(() => new Float64Array(RESAMPLES));
  for (let resample = 0; resample < RESAMPLES; resample++) {
    timesDrawn.fill(0);
    for (let draw = 0; draw < timesDrawn.length; draw++)
      timesDrawn[(scramble(scramble(SEED, resample), draw) >>> 0) % timesDrawn.length]++;
    statistics.forEach(({ columns, fromSums }, index) => {
      estimates[index][resample] = fromSums(columns.map((column) => weightedSum(column, timesDrawn)));
    });
  }
  const cut = Math.floor(RESAMPLES * TAIL);
  return estimates.map((values) => [values.sort()[cut], values[RESAMPLES - 1 - cut]]);
}

function weightedSum(values: Float64Array, weights: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < values.length; index++) sum += values[index] * weights[index];
  return sum;
}
