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
  let sum = 0;
  for (let i = 0; i < vector.length; i++) sum += vector[i] * values[offset + i];
  return sum * scales[row];
}
