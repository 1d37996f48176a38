// El-Beltagy and Rafea (2009), "KP-Miner: a keyphrase extraction system for English and Arabic documents".
import { type Candidates, sameTerms } from '../candidates/candidates.js';
import { topIndexes } from '../ranking/heap.js';
import { floats } from '../text/arrays.js';
import { isContent } from '../text/flags.js';
import { defineMethod, findCandidates } from './method.js';
import { booleanParam, numberParam } from './params.js';
import { frequenciesFor } from './rarity.js';

/** The candidates without stop words that begin before the cut-off, and that are frequent enough to leave `wanted` of them. */
function keptCandidates(candidates: Candidates, cutoff: number, lasf: number, wanted: number): number[] {
  const { document, starts, lengths, counts, size } = candidates;
  const early: number[] = [];
  for (let candidate = 0; candidate < size && starts[candidate] < cutoff; candidate++) {
    let token = starts[candidate];
    const end = token + lengths[candidate];
    while (token < end && isContent(document.flags[token])) token++;
    if (token === end) early.push(candidate);
  }
  // The paper lowers the least frequency for short documents.
  for (let least = lasf; least > 1; least--) {
    const kept = early.filter((candidate) => counts[candidate] >= least);
    if (kept.length >= wanted) return kept;
  }
  return early;
}

function contains({ document, starts, lengths }: Candidates, outer: number, inner: number): boolean {
  const { ids } = document.terms('lemma');
  for (let offset = 0; offset <= lengths[outer] - lengths[inner]; offset++) {
    if (outer !== inner && sameTerms(ids, starts[outer] + offset, starts[inner], lengths[inner])) return true;
  }
  return false;
}

/** The refinement compares each two leading phrases, so it is bounded. */
const MAX_REFINED = 100;

export default defineMethod({
  summary: 'TF-IDF on frequent, early phrases, with a boost for those of several words.',
  params: {
    lasf: numberParam(3, 'The least allowed frequency; lowered where too few phrases reach it.', {
      min: 1,
      max: 100,
      integer: true,
    }),
    cutoff: numberParam(400, 'A phrase must first occur within this many tokens.', { min: 1, integer: true }),
    alpha: numberParam(2.3, 'Divides the boost.', { min: 0.01 }),
    sigma: numberParam(3, 'The largest boost.', { min: 0.01 }),
    refine: booleanParam(true, 'Do not count the occurrences of a phrase inside a longer one of the result.'),
  },
  defaults: { candidates: 'ngrams', maxWords: 5 },
  takes: ['frequencies', 'model'],
  create: (settings) => async (language) => {
    const table = await frequenciesFor(settings, language);
    const { lasf, cutoff, alpha, sigma, refine } = settings.params;
    return {
      rank(document) {
        const candidates = findCandidates(document, settings);
        const { lengths, size } = candidates;
        const counts = candidates.counts.slice(0, size);
        const kept = keptCandidates(candidates, cutoff, lasf, 2 * settings.top);
        let all = 0;
        let compound = 0;
        for (const candidate of kept) {
          all += counts[candidate];
          if (lengths[candidate] > 1) compound += counts[candidate];
        }
        const boost = Math.min(sigma, all / (compound * alpha));
        const boostOf = (candidate: number) => (lengths[candidate] > 1 ? boost : 1);
        // The paper takes every compound to stand in one document only.
        const idfOf = (candidate: number) =>
          lengths[candidate] > 1 ? Math.log2(table.documents + 2) : table.idf(candidates.hash(candidate));
        const scores = floats(size).fill(-Infinity);
        const score = (candidate: number) => {
          scores[candidate] = counts[candidate] * idfOf(candidate) * boostOf(candidate);
        };
        kept.forEach(score);

        const leaders = refine ? topIndexes(scores, Math.min(settings.top, MAX_REFINED)) : [];
        for (const inner of leaders) {
          const inside = leaders
            .filter((outer) => contains(candidates, outer, inner))
            .map((outer) => candidates.counts[outer]);
          counts[inner] -= Math.max(0, ...inside);
          score(inner);
        }
        return {
          candidates,
          scores,
          explain: (candidate) => ({
            rawScore: scores[candidate],
            formula: 'The product of the effects: count, inverse document frequency and the boost for compounds.',
            contributions: [
              { feature: 'count', value: candidates.counts[candidate], effect: counts[candidate] },
              { feature: 'idf', value: idfOf(candidate), effect: idfOf(candidate) },
              { feature: 'words', value: lengths[candidate], effect: boostOf(candidate) },
            ],
          }),
        };
      },
    };
  },
});
