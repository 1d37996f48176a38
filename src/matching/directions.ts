import { normalize } from '../methods/embedding/vectors.js';

// A direction is a unit vector kept in a byte a number, scaled so that its largest number is 127.

export interface Directions {
  /** One after another. */
  values: Int8Array;
  /** By direction: what its numbers are multiplied by. It is 0 for a text that has no direction. */
  scales: number[];
}

export function packDirections(vectors: readonly Float32Array[]): Directions {
  const size = vectors[0]?.length ?? 0;
  const values = new Int8Array(vectors.length * size);
  const scales = vectors.map((vector, row) => {
    normalize(vector);
    let largest = 0;
    for (let i = 0; i < size; i++) largest = Math.max(largest, Math.abs(vector[i]));
    if (largest > 0) for (let i = 0; i < size; i++) values[row * size + i] = Math.round((127 * vector[i]) / largest);
    return largest / 127;
  });
  return { values, scales };
}

/** The cosine of a unit vector and one of the directions. */
export function cosine(vector: Float32Array, { values, scales }: Directions, row: number): number {
  const offset = row * vector.length;
  // Two sums, so that an addition need not wait for the one before it.
  let even = 0;
  let odd = 0;
  let i = 1;
  for (; i < vector.length; i += 2) {
    even += vector[i - 1] * values[offset + i - 1];
    odd += vector[i] * values[offset + i];
  }
  if (i === vector.length) even += vector[i - 1] * values[offset + i - 1];
  return (even + odd) * scales[row];
}
