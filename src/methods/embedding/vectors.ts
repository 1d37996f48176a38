/** The cosine of two unit vectors. */
export function dot(left: Float32Array, right: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < left.length; i++) sum += left[i] * right[i];
  return sum;
}

/** Scales `vector` to length 1, in place. A zero vector stays as it is. */
export function normalize(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector));
  if (length > 0) for (let i = 0; i < vector.length; i++) vector[i] /= length;
  return vector;
}

/** The direction of the weighted sum of `vectors`, as a unit vector. */
export function blend(vectors: readonly Float32Array[], weights: readonly number[]): Float32Array {
  if (vectors.length === 1) return vectors[0];
  const sum = new Float32Array(vectors[0].length);
  vectors.forEach((vector, index) => {
    for (let i = 0; i < sum.length; i++) sum[i] += weights[index] * vector[i];
  });
  return normalize(sum);
}
