import { dot, normalize } from '../src/methods/embedding/vectors.js';
import { shuffle } from '../src/training/random.js';

function addScaled(sum: Float32Array, vector: Float32Array, factor: number): void {
  for (let i = 0; i < sum.length; i++) sum[i] += factor * vector[i];
}

const POWER_STEPS = 40;

/** Unit vectors on the main axes of `vectors`, each axis given the same spread so that none drowns the others. */
export function whiten(vectors: Float32Array[], dimensions: number, random: () => number): Float32Array[] {
  const size = vectors[0].length;
  const mean = new Float32Array(size);
  for (const vector of vectors) addScaled(mean, vector, 1 / vectors.length);
  const centred = vectors.map((vector) => vector.map((value, i) => value - mean[i]));
  const covariance = Array.from({ length: size }, () => new Float32Array(size));
  for (const vector of centred) for (let i = 0; i < size; i++) addScaled(covariance[i], vector, vector[i]);
  const stretch = (axis: Float32Array) => Float32Array.from(covariance, (row) => dot(row, axis));

  const axes: Float32Array[] = [];
  while (axes.length < dimensions) {
    let axis: Float32Array = Float32Array.from(mean, () => random() - 0.5);
    for (let step = 0; step < POWER_STEPS; step++) {
      axis = stretch(axis);
      for (const earlier of axes) addScaled(axis, earlier, -dot(axis, earlier));
      normalize(axis);
    }
    axes.push(axis);
  }
  const spreads = axes.map((axis) => Math.sqrt(dot(axis, stretch(axis))));
  return centred.map((vector) => normalize(Float32Array.from(axes, (axis, i) => dot(axis, vector) / spreads[i])));
}

/** A text as its words' vectors, which training changes in place, and their weights, which have length 1. */
export type Bag = { vector: Float32Array; weight: number }[];

const BATCH = 256;
const TEMPERATURE = 0.08;
const LEARNING_RATE = 0.3;

function embed(bag: Bag) {
  const unit = new Float32Array(bag[0].vector.length);
  for (const { vector, weight } of bag) addScaled(unit, vector, weight);
  const length = Math.sqrt(dot(unit, unit));
  return { bag, length, unit: normalize(unit), gradient: new Float32Array(unit.length) };
}

/** One pass that draws each pair of texts together, and away from the others of its batch (InfoNCE, both ways). */
export function drawTogether(pairs: [Bag, Bag][], random: () => number): void {
  shuffle(pairs, random);
  for (let start = 0; start + BATCH <= pairs.length; start += BATCH) {
    const [lefts, rights] = [0, 1].map((side) => pairs.slice(start, start + BATCH).map((pair) => embed(pair[side])));
    const odds = lefts.map((left) => rights.map((right) => Math.exp(dot(left.unit, right.unit) / TEMPERATURE)));
    const rowSums = odds.map((row) => row.reduce((sum, value) => sum + value));
    const columnSums = rights.map((_, column) => odds.reduce((sum, row) => sum + row[column], 0));
    for (const [row, left] of lefts.entries()) {
      for (const [column, right] of rights.entries()) {
        const error = odds[row][column] * (1 / rowSums[row] + 1 / columnSums[column]) - (row === column ? 2 : 0);
        addScaled(left.gradient, right.unit, error);
        addScaled(right.gradient, left.unit, error);
      }
    }
    for (const { bag, length, unit, gradient } of [...lefts, ...rights]) {
      addScaled(gradient, unit, -dot(gradient, unit));
      for (const { vector, weight } of bag) addScaled(vector, gradient, (-LEARNING_RATE * weight) / length);
    }
  }
}
