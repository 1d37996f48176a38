import type { Candidates } from '../../candidates/candidates.js';
import { findRepeats } from '../../candidates/occurrences.js';
import { BestFirst } from '../../ranking/heap.js';
import { STOPWORD } from '../../text/flags.js';
import { scramble } from '../../text/hash.js';
import type { Evidence } from './evidence.js';
import { ASSIGNED, COUNT_OF_LEVEL, PLURAL } from './memory.js';

/** Equal for phrases with the same stems in any order, such as "reduction of noise" and "noise reduction". */
function stemBag({ document, starts, lengths }: Candidates, candidate: number): number {
  let bag = 0;
  for (let token = starts[candidate]; token < starts[candidate] + lengths[candidate]; token++) {
    if (!(document.flags[token] & STOPWORD)) bag = (bag + scramble(document.forms[token].word.stem.hash)) | 0;
  }
  return bag;
}

/** Two cuts of one stretch of text: they overlap, and neither ever stands without the other. */
function areRivals({ starts, lengths, counts }: Candidates, a: number, b: number): boolean {
  return counts[a] === counts[b] && starts[a] < starts[b] + lengths[b] && starts[b] < starts[a] + lengths[a];
}

/** Up to `wanted` places in `members`, best first, without near-duplicates of better ones. */
export function chooseDistinct(
  candidates: Candidates,
  members: readonly number[],
  logits: Float64Array,
  wanted: number,
  mergesVariants: boolean,
): number[] {
  const queue = new BestFirst(logits);
  const places: number[] = [];
  const bags = new Set<number>();
  /** The chosen candidates by their first token, so that long lists stay linear. */
  const chosenAt = new Map<number, number[]>();
  for (let place = queue.next(); place >= 0 && places.length < wanted; place = queue.next()) {
    const candidate = members[place];
    const start = candidates.starts[candidate];
    const end = start + candidates.lengths[candidate];
    let hasRival = false;
    for (let token = start; token < end; token++)
      hasRival ||= chosenAt.get(token)?.some((other) => areRivals(candidates, candidate, other)) ?? false;
    if (hasRival || (mergesVariants && bags.size === bags.add(stemBag(candidates, candidate)).size)) continue;
    for (let token = start; token < end; token++) chosenAt.set(token, [...(chosenAt.get(token) ?? []), candidate]);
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

/** Where the text has a phrase both in the singular and in the plural: an occurrence of the one that a keyword would take. */
export function likeliestSpelling({ document, candidates, recalls, layout }: Evidence, candidate: number): number {
  const length = candidates.lengths[candidate];
  const firsts = [-1, -1];
  const votes = [0, 0];
  for (const start of findRepeats(document, candidates.starts[candidate], length, 'lemma')) {
    const { word } = document.forms[start + length - 1];
    const number = word.text.length === word.lemma.text.length ? 0 : 1;
    if (firsts[number] < 0) firsts[number] = start;
    votes[number] += start < layout.headingEnd ? 3 : 1;
  }
  if (firsts[0] < 0 || firsts[1] < 0) return Math.max(firsts[0], firsts[1]);
  let assigned = 0;
  let plural = 0;
  for (const { memory, phraseRows } of recalls) {
    assigned += COUNT_OF_LEVEL[memory.levels[phraseRows[candidate] + ASSIGNED]];
    plural += COUNT_OF_LEVEL[memory.levels[phraseRows[candidate] + PLURAL]];
  }
  return votes[1] * (plural + 1) > votes[0] * (assigned - plural + 2) ? firsts[1] : firsts[0];
}
