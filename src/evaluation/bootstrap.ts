import { scramble } from '../text/hash.js';

export type Interval = [low: number, high: number];

/** A figure that is worked out from sums over documents. Each column holds a value for each document. */
export interface Statistic {
  columns: Float64Array[];
  fromSums(sums: number[]): number;
}

const RESAMPLES = 1000;
const TAIL = 0.025;
const SEED = 1;

export function meanOf(values: Float64Array): Statistic {
  return { columns: [values], fromSums: ([sum]) => sum / values.length };
}

/** 95% percentile intervals. The seed is fixed, so a statistic's interval does not depend on the others or on the day. */
export function bootstrap(statistics: readonly Statistic[]): Interval[] {
  const documents = statistics[0]?.columns[0].length ?? 0;
  const estimates = statistics.map((): number[] => []);
  const timesDrawn = new Float64Array(4 * documents);
  for (let first = 0; first < RESAMPLES; first += 4) {
    drawFour(timesDrawn, scramble(SEED, first));
    statistics.forEach(({ columns, fromSums }, index) => {
      const sums = columns.map((column) => sumFour(column, timesDrawn));
      for (let lane = 0; lane < 4; lane++) estimates[index].push(fromSums(sums.map((four) => four[lane])));
    });
  }
  const cut = Math.floor(RESAMPLES * TAIL);
  return estimates.map((values) => {
    const sorted = Float64Array.from(values).sort();
    return [sorted[cut], sorted[RESAMPLES - 1 - cut]];
  });
}

/** Draws four resamples, and counts each document's draws in them side by side. */
function drawFour(timesDrawn: Float64Array, seed: number): void {
  const toDocument = timesDrawn.length / 4 / 2 ** 32;
  timesDrawn.fill(0);
  for (let draw = 0; draw < timesDrawn.length; draw++) {
    timesDrawn[4 * (((scramble(seed, draw) >>> 0) * toDocument) | 0) + (draw & 3)]++;
  }
}

/** Four sums at once take little longer than one, whose additions must wait for each other. */
function sumFour(values: Float64Array, timesDrawn: Float64Array): number[] {
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    first += value * timesDrawn[4 * index];
    second += value * timesDrawn[4 * index + 1];
    third += value * timesDrawn[4 * index + 2];
    fourth += value * timesDrawn[4 * index + 3];
  }
  return [first, second, third, fourth];
}
