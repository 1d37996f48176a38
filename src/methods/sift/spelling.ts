import { findRepeats } from '../../candidates/occurrences.js';
import type { Evidence } from './evidence.js';
import { ASSIGNED, COUNT_OF_LEVEL, PLURAL } from './memory.js';

/** How often the candidate is a keyword in the plural, by its own record and, failing that, its last word's. */
export function pluralShareOf({ candidates, recalls, lemmas }: Evidence, candidate: number): number {
  const lastWord = lemmas.ids[candidates.starts[candidate] + candidates.lengths[candidate] - 1];
  let assigned = 0;
  let plural = 0;
  let wordAssigned = 0;
  let wordPlural = 0;
  for (const { levels, phraseRows, wordRows } of recalls) {
    assigned += COUNT_OF_LEVEL[levels[phraseRows[candidate] + ASSIGNED]];
    plural += COUNT_OF_LEVEL[levels[phraseRows[candidate] + PLURAL]];
    wordAssigned += COUNT_OF_LEVEL[levels[wordRows[lastWord] + ASSIGNED]];
    wordPlural += COUNT_OF_LEVEL[levels[wordRows[lastWord] + PLURAL]];
  }
  return Math.min(1, (plural + (2 * (wordPlural + 1)) / (wordAssigned + 3)) / (assigned + 2));
}

/** Where the text has a phrase both in the singular and in the plural: an occurrence of the one that a keyword would take. */
export function likeliestSpelling(evidence: Evidence, candidate: number): number {
  const { document, candidates, layout } = evidence;
  const length = candidates.lengths[candidate];
  const firsts = [-1, -1];
  const votes = [0, 0];
  for (const start of findRepeats(document, candidates.starts[candidate], length, 'lemma')) {
    const number = document.isPlural(start + length - 1) ? 1 : 0;
    if (firsts[number] < 0) firsts[number] = start;
    votes[number] += start < layout.headingEnd ? 3 : 1;
  }
  if (firsts[0] < 0 || firsts[1] < 0) return Math.max(firsts[0], firsts[1]);
  const share = pluralShareOf(evidence, candidate);
  return votes[1] * share > votes[0] * (1 - share) ? firsts[1] : firsts[0];
}
