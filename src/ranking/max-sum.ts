import type { Similarity } from './mmr.js';

/** Some 20 ms of search. It covers 10 of 20, which is KeyBERT's setting, and 11 of 22. */
const EXACT_STEPS = 2e7;
const SWEEPS = 10;

/**
 * The `count` of `size` items that are least alike, by the sum of their pairs' similarities, in rising order.
 * Small cases are solved exactly. Subsets grow exponentially, so larger ones get a local optimum in quadratic time.
 */
export function maxSum(size: number, similarity: Similarity, count: number): number[] {
  if (count >= size || count <= 1) return Array.from({ length: Math.min(count, size) }, (_, item) => item);
  let steps = count;
  for (let i = 1; i <= count && steps <= EXACT_STEPS; i++) steps *= (size + 1 - count + i) / i;
  return (steps <= EXACT_STEPS ? searchAll : searchLocally)(size, similarity, count);
}

function searchAll(size: number, similarity: Similarity, count: number): number[] {
  const rows = Array.from({ length: size }, (_, item) =>
    Float64Array.from({ length: item }, (_, earlier) => similarity(item, earlier)),
  );
  const chosen = new Int32Array(count);
  let best: number[] = [];
  let bestSum = Infinity;
  const extend = (depth: number, first: number, sum: number): void => {
    for (let item = first; item <= size - count + depth; item++) {
      const row = rows[item];
      let extended = sum;
      for (let i = 0; i < depth; i++) extended += row[chosen[i]];
      chosen[depth] = item;
      if (depth + 1 < count) {
        extend(depth + 1, item + 1, extended);
      } else if (extended < bestSum) {
        bestSum = extended;
        best = [...chosen];
      }
    }
  };
  extend(0, 0, 0);
  return best;
}

/** Picks greedily, then offers each member's place to the item that is least like the other members. */
function searchLocally(size: number, similarity: Similarity, count: number): number[] {
  const isMember = new Uint8Array(size);
  const likenessToMembers = new Float64Array(size);
  const move = (item: number, direction: 1 | -1): number => {
    isMember[item] += direction;
    for (let other = 0; other < size; other++) {
      if (other !== item) likenessToMembers[other] += direction * similarity(item, other);
    }
    return item;
  };
  const addLeastAlike = (): number => {
    let best = isMember.indexOf(0);
    for (let item = best + 1; item < size; item++) {
      if (!isMember[item] && likenessToMembers[item] < likenessToMembers[best]) best = item;
    }
    return move(best, 1);
  };
  let members = Array.from({ length: count }, addLeastAlike);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    const before = members;
    members = before.map((member) => {
      move(member, -1);
      return addLeastAlike();
    });
    if (members.every((member, place) => member === before[place])) break;
  }
  return members.sort((left, right) => left - right);
}
