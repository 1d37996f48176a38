// Campos, Mangaravite, Pasquali, Jorge, Nunes and Jatowt (2020), "YAKE! Keyword extraction from single documents
// using multiple local features".
import { distance } from 'fastest-levenshtein';
import { Candidates } from '../candidates/candidates.js';
import { findSpans } from '../candidates/spans.js';
import { BestFirst } from '../ranking/heap.js';
import { floats } from '../text/arrays.js';
import type { Contribution } from '../types.js';
import { defineMethod } from './method.js';
import { numberParam } from './params.js';
import { YakeTerms } from './yake-terms.js';

/** Several stop words in a row can take the paper's denominator to zero or below. */
const LEAST_DENOMINATOR = 0.01;

/** The paper's S(kw), where lower is better. */
function phraseScore(terms: YakeTerms, start: number, length: number, count: number): number {
  let product = 1;
  let sum = 0;
  for (let token = start; token < start + length; token++) {
    if (terms.isMinor(token)) {
      const looseness = 1 - (token > start && token < start + length - 1 ? terms.bond(token) : 0);
      product *= 1 + looseness;
      sum -= looseness;
    } else {
      product *= terms.scoreAt(token);
      sum += terms.scoreAt(token);
    }
  }
  return product / (Math.max(LEAST_DENOMINATOR, 1 + sum) * count);
}

/** Best first, without those that are spelt almost like a better one. */
function withoutLookalikes(candidates: Candidates, scores: Float64Array, threshold: number, wanted: number): number[] {
  const queue = new BestFirst(scores);
  const order: number[] = [];
  const spellings: string[] = [];
  for (let candidate = queue.next(); candidate >= 0 && order.length < wanted; candidate = queue.next()) {
    const spelling = candidates.spelling(candidate).toLowerCase();
    const isLike = (other: string) =>
      1 - distance(spelling, other) / Math.max(spelling.length, other.length) > threshold;
    if (spellings.some(isLike)) continue;
    spellings.push(spelling);
    order.push(candidate);
  }
  return order;
}

export default defineMethod({
  summary: "Scores n-grams by their words' case, position, frequency, context and spread.",
  params: {
    window: numberParam(1, 'How many words on each side are context.', { min: 1, max: 20, integer: true }),
    dedup: numberParam(1, 'Drop a phrase whose Levenshtein similarity to a better one is above this.', {
      min: 0,
      max: 1,
    }),
  },
  defaults: { candidates: 'ngrams', maxWords: 3 },
  create: (settings) => () => ({
    rank(document) {
      const terms = new YakeTerms(document, settings.params.window);
      // As in the paper, a plural is a candidate of its own; selection merges it afterwards.
      const candidates = new Candidates(document, findSpans(document, settings.candidates, settings), 'word');
      const { starts, lengths, counts, size } = candidates;
      const scores = floats(size);
      for (let candidate = 0; candidate < size; candidate++) {
        const start = starts[candidate];
        const score = 1 / (1 + phraseScore(terms, start, lengths[candidate], counts[candidate]));
        // A very short word at the edge makes a phrase a last resort.
        scores[candidate] = terms.isMinor(start) || terms.isMinor(start + lengths[candidate] - 1) ? 0 : score;
      }
      const { dedup } = settings.params;
      return {
        candidates,
        scores,
        // Selection may still drop banned phrases and variants, so it gets more than it needs.
        order:
          dedup < 1
            ? withoutLookalikes(candidates, scores, dedup, 3 * settings.top + settings.exclude.length)
            : undefined,
        unitScore: (candidate) => scores[candidate],
        explain(candidate) {
          const start = starts[candidate];
          const contributions: Contribution[] = [
            { feature: 'count', value: counts[candidate], effect: 1 / counts[candidate] },
          ];
          for (let token = start; token < start + lengths[candidate]; token++)
            contributions.push(...terms.explain(token));
          const rawScore = phraseScore(terms, start, lengths[candidate], counts[candidate]);
          const rest = rawScore / contributions.reduce((product, { effect }) => product * effect, 1);
          contributions.push({ feature: 'length and stop words', value: lengths[candidate], effect: rest });
          return { rawScore, formula: 'The product of the effects. Lower is better.', contributions };
        },
      };
    },
  }),
});
