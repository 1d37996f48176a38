import { floats, ints } from '../text/arrays.js';

/** Hands out indexes from the highest score down, the lower index first among equals, without sorting them all. */
export class BestFirst {
  private readonly heap: Int32Array;
  private size = 0;

  /** Scores of -Infinity are left out. */
  constructor(private readonly scores: Float64Array) {
    this.heap = ints(scores.length);
    for (let index = 0; index < scores.length; index++) if (scores[index] > -Infinity) this.heap[this.size++] = index;
    for (let at = (this.size >> 1) - 1; at >= 0; at--) this.sink(at, this.heap[at]);
  }

  /** The best index that is left, or -1. */
  next(): number {
    if (this.size === 0) return -1;
    const best = this.heap[0];
    this.sink(0, this.heap[--this.size]);
    return best;
  }

  private sink(from: number, index: number): void {
    const { heap, scores, size } = this;
    const score = scores[index];
    let at = from;
    for (let child = 2 * at + 1; child < size; child = 2 * at + 1) {
      let better = heap[child];
      if (child + 1 < size) {
        const sibling = heap[child + 1];
        if (scores[sibling] > scores[better] || (scores[sibling] === scores[better] && sibling < better)) {
          better = sibling;
          child++;
        }
      }
      if (score > scores[better] || (score === scores[better] && index < better)) break;
      heap[at] = better;
      at = child;
    }
    heap[at] = index;
  }
}

/** Up to this many are kept in a sorted list, which most scores pass with one comparison. */
const SHORT_LIST = 64;

/** The indexes of the `count` highest scores above `floor`: best first, and the lower index first among equals. */
export function topIndexes(scores: Float64Array, count: number, floor = -Infinity): number[] {
  const top: number[] = [];
  if (count > SHORT_LIST || count < 1) {
    const queue = new BestFirst(scores);
    for (let index = queue.next(); index >= 0 && top.length < count && scores[index] > floor; index = queue.next())
      top.push(index);
    return top;
  }
  const places = ints(count);
  const best = floats(count);
  let size = 0;
  for (let index = 0, least = floor; index < scores.length; index++) {
    const score = scores[index];
    if (!(score > least)) continue;
    let place = size < count ? size++ : count - 1;
    for (; place > 0 && best[place - 1] < score; place--) {
      best[place] = best[place - 1];
      places[place] = places[place - 1];
    }
    best[place] = score;
    places[place] = index;
    if (size === count) least = best[count - 1];
  }
  for (let place = 0; place < size; place++) top.push(places[place]);
  return top;
}
