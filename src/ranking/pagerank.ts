import { floats } from '../text/arrays.js';

export interface Graph {
  /** By node: the sum of the weights of the edges that leave it. */
  readonly outWeights: Float64Array;
  /** Fills `received`, which starts at zero: by target, the sum over its edges of their weight times their source's `sent`. */
  spread(sent: Float64Array, received: Float64Array): void;
}

export interface WalkOptions {
  damping: number;
  /** The walk ends when the scores, which sum to 1, change by less than this in all. */
  tolerance: number;
}

const MAX_ROUNDS = 200;

/** PageRank (Brin and Page 1998). `bias` gives each node's share of the random jumps; without it, all are equal. */
export function pageRank(graph: Graph, { damping, tolerance }: WalkOptions, bias?: Float64Array): Float64Array {
  const { outWeights } = graph;
  const size = outWeights.length;
  const jumps = floats(size);
  const scores = floats(size);
  const sent = floats(size);
  const received = floats(size);
  let biasSum = 0;
  let weightSum = 0;
  for (let node = 0; node < size; node++) {
    biasSum += bias ? bias[node] : 1;
    weightSum += outWeights[node];
  }
  for (let node = 0; node < size; node++) {
    jumps[node] = (bias ? bias[node] : 1) / biasSum;
    // An undirected walk settles in proportion to degree, so starting near there saves rounds.
    scores[node] = weightSum > 0 ? 0.3 * jumps[node] + (0.7 * outWeights[node]) / weightSum : jumps[node];
  }
  for (let round = 0, change = 1; round < MAX_ROUNDS && change > tolerance; round++) {
    let jumping = 1;
    for (let node = 0; node < size; node++) {
      if (outWeights[node] === 0) continue;
      sent[node] = (damping * scores[node]) / outWeights[node];
      jumping -= damping * scores[node];
    }
    graph.spread(sent, received);
    change = 0;
    for (let node = 0; node < size; node++) {
      const score = received[node] + jumping * jumps[node];
      change += Math.abs(score - scores[node]);
      scores[node] = score;
      received[node] = 0;
    }
  }
  return scores;
}

/** An undirected graph whose edges all weigh 1. A pair that is listed twice weighs 2. */
export class PairGraph implements Graph {
  readonly outWeights: Float64Array;

  /** `pairs` holds two nodes for each edge, up to `end`. */
  constructor(
    size: number,
    private readonly pairs: Int32Array,
    private readonly end: number,
  ) {
    this.outWeights = floats(size);
    for (let at = 0; at < end; at++) this.outWeights[pairs[at]]++;
  }

  spread(sent: Float64Array, received: Float64Array): void {
    const { pairs, end } = this;
    for (let at = 0; at < end; at += 2) {
      const a = pairs[at];
      const b = pairs[at + 1];
      received[a] += sent[b];
      received[b] += sent[a];
    }
  }
}

/** A directed graph in which most nodes are linked. `weights[target * size + source]` is an edge's weight. */
export class DenseGraph implements Graph {
  readonly outWeights: Float64Array;

  constructor(
    private readonly size: number,
    private readonly weights: Float64Array,
  ) {
    const outWeights = floats(size);
    for (let row = 0; row < weights.length; row += size) {
      for (let source = 0; source < size; source++) outWeights[source] += weights[row + source];
    }
    this.outWeights = outWeights;
  }

  spread(sent: Float64Array, received: Float64Array): void {
    const { size, weights } = this;
    // Four targets at once: their sums do not wait for each other. The last rows may be summed twice.
    for (let target = 0; target < size; target += 4) {
      const second = Math.min(target + 1, size - 1);
      const third = Math.min(target + 2, size - 1);
      const fourth = Math.min(target + 3, size - 1);
      const rowA = target * size;
      const rowB = second * size;
      const rowC = third * size;
      const rowD = fourth * size;
      let a = 0;
      let b = 0;
      let c = 0;
      let d = 0;
      for (let source = 0; source < size; source++) {
        const amount = sent[source];
        a += weights[(rowA + source) | 0] * amount;
        b += weights[(rowB + source) | 0] * amount;
        c += weights[(rowC + source) | 0] * amount;
        d += weights[(rowD + source) | 0] * amount;
      }
      received[target] = a;
      received[second] = b;
      received[third] = c;
      received[fourth] = d;
    }
  }
}
