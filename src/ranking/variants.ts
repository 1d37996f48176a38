import { sameTerms } from '../candidates/candidates.js';
import { findRepeats } from '../candidates/occurrences.js';
import type { Document } from '../text/document.js';
import { CAPITALIZED, SENTENCE_START } from '../text/flags.js';
import type { Occurrence } from '../types.js';

/** The key under which the tokens merge with their variants: an acronym that the text defines has its long form's. */
export function mergedKey(document: Document, start: number, length: number): string {
  const { ids } = document.terms('lemma');
  const acronym = length === 1 ? document.acronyms.find(({ token }) => ids[token] === ids[start]) : undefined;
  return acronym ? document.key(acronym.longStart, acronym.longLength) : document.key(start, length);
}

/** `own` with the places of the phrase's acronym or long form added, in the text's order. */
export function withAcronymOccurrences(
  document: Document,
  start: number,
  length: number,
  own: Occurrence[],
): Occurrence[] {
  const { ids } = document.terms('lemma');
  for (const { token, longStart, longLength } of document.acronyms) {
    const isShort = length === 1 && ids[token] === ids[start];
    if (!isShort && !(length === longLength && sameTerms(ids, longStart, start, length))) continue;
    const [otherStart, otherLength] = isShort ? [longStart, longLength] : [token, 1];
    const others = findRepeats(document, otherStart, otherLength, 'lemma').map((at) =>
      document.occurrence(at, otherLength),
    );
    return [...own, ...others].sort((a, b) => (a.field === b.field ? a.start - b.start : a.field === 'title' ? -1 : 1));
  }
  return own;
}

function sameWords(document: Document, a: number, b: number, length: number): boolean {
  const { formIds } = document;
  for (let offset = 0; offset < length; offset++) {
    if (formIds[a + offset] === formIds[b + offset]) continue;
    if (document.form(a + offset).word !== document.form(b + offset).word) return false;
  }
  return true;
}

/** How many capitals the place may owe to a heading or to the start of a sentence. */
function capitalsAt({ flags }: Document, start: number, length: number): number {
  let capitals = 0;
  for (let token = start; token < start + length; token++) {
    if (flags[token] & CAPITALIZED) capitals += flags[token] & SENTENCE_START ? 2 : 1;
  }
  return capitals;
}

/** Of a phrase's places, one with its most frequent words (singular or plural), the earlier among equals. */
export function commonestSpelling(document: Document, places: readonly number[], length: number): number {
  let leader = places[0];
  let rival = -1;
  let lead = 0;
  for (const place of places) {
    if (sameWords(document, leader, place, length)) lead++;
    else {
      lead--;
      if (rival < 0) rival = place;
    }
  }
  if (lead < 0) leader = rival;
  return leader;
}

/** Of the places with the same words as `model`, the one with the fewest capitals: those that remain are the phrase's own. */
export function plainestSpelling(document: Document, places: readonly number[], length: number, model: number): number {
  let best = model;
  let fewest = capitalsAt(document, model, length);
  for (let at = 0; at < places.length && fewest > 0; at++) {
    const capitals = capitalsAt(document, places[at], length);
    if (capitals < fewest && sameWords(document, model, places[at], length)) {
      best = places[at];
      fewest = capitals;
    }
  }
  return best;
}
