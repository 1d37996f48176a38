import type { Candidates } from '../../candidates/candidates.js';
import { BestFirst } from '../../ranking/heap.js';
import { ints } from '../../text/arrays.js';
import { STOPWORD } from '../../text/flags.js';
import { scramble } from '../../text/hash.js';

/** Equal for phrases with the same stems in any order, such as "reduction of noise" and "noise reduction". */
function stemBag({ document, starts, lengths }: Candidates, candidate: number): number {
  const { ids } = document.terms('stem');
  let bag = 0;
  for (let token = starts[candidate]; token < starts[candidate] + lengths[candidate]; token++) {
    if (!(document.flags[token] & STOPWORD)) bag = (bag + scramble(ids[token] + 1)) | 0;
  }
  return bag;
}

/** Up to `wanted` places in `members`, best first, without near-duplicates of better ones: the same stems, or another cut of a
 * stretch of text where neither phrase ever stands without the other. */
export function chooseDistinct(
  candidates: Candidates,
  members: readonly number[],
  logits: Float64Array,
  wanted: number,
  mergesVariants: boolean,
): number[] {
  const { counts } = candidates;
  const queue = new BestFirst(logits);
  const places: number[] = [];
  const bags = new Set<number>();
  /** By token: the least frequent of the candidates chosen there, plus one. */
  const chosenAt = ints(candidates.document.length);
  for (let place = queue.next(); place >= 0 && places.length < wanted; place = queue.next()) {
    const candidate = members[place];
    const start = candidates.starts[candidate];
    const end = start + candidates.lengths[candidate];
    let hasRival = false;
    for (let token = start; token < end; token++)
      hasRival ||= chosenAt[token] > 0 && counts[chosenAt[token] - 1] === counts[candidate];
    if (hasRival || (mergesVariants && bags.size === bags.add(stemBag(candidates, candidate)).size)) continue;
    for (let token = start; token < end; token++)
      if (chosenAt[token] === 0 || counts[candidate] < counts[chosenAt[token] - 1]) chosenAt[token] = candidate + 1;
    places.push(place);
  }
  return places;
}

/** The length of list with the best expected F1, given each phrase's chance, best first, and how many keywords to expect in all. */
export function bestListLength(chances: readonly number[], expectedKeywords: number): number {
  let length = 0;
  let best = 0;
  let hits = 0;
  chances.forEach((chance, index) => {
    hits += chance;
    const f1 = hits / (index + 1 + expectedKeywords);
    if (f1 > best) [best, length] = [f1, index + 1];
  });
  return length;
}
