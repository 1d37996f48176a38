// Babajide, Oyekunle and Ayoade, "New term weighting algorithm for single document summarization".
import type { Candidates } from '../candidates/candidates.js';
import { rankByWords } from '../ranking/word-sums.js';
import { floats } from '../text/arrays.js';
import type { TermLevel } from '../text/terms.js';
import { defineMethod, findCandidates } from './method.js';
import { params, SENTENCER_FEATURES, type SentencerValues, sentencerValues } from './sentencer-values.js';

/** By candidate: the sum of the features over the occurrences of each of its words, or their mean. */
function sumWords(candidates: Candidates, { terms, features }: SentencerValues, level: TermLevel, isMean: boolean) {
  const { ids, counts, size: termCount } = candidates.document.terms(level);
  const weights = floats(termCount);
  for (const feature of features) for (let word = 0; word < terms.length; word++) weights[terms[word]] += feature[word];
  if (isMean) for (let id = 0; id < termCount; id++) weights[id] /= counts[id];
  return rankByWords(candidates, { ids, weights, meaning: 'weight' }).scores;
}

/** The root of the share of its words' occurrences that stand in the phrase. Frequent words alone make no phrase. */
function cohesion({ document, starts, lengths, counts }: Candidates, candidate: number, level: TermLevel): number {
  const terms = document.terms(level);
  let occurrences = 0;
  for (let token = starts[candidate]; token < starts[candidate] + lengths[candidate]; token++) {
    occurrences += terms.counts[terms.ids[token]];
  }
  return Math.sqrt((counts[candidate] * lengths[candidate]) / occurrences);
}

export default defineMethod({
  summary:
    "Weighs words by their sentences' context, length and position. With one word at most, it is the paper's method.",
  params,
  defaults: { candidates: 'chunks', maxWords: 3 },
  create: (settings) => () => ({
    rank(document) {
      const { aggregate } = settings.params;
      const level = settings.merge ? 'lemma' : 'word';
      const values = sentencerValues(document, settings.params, level);
      const candidates = findCandidates(document, settings);
      const needsCohesion = settings.params.cohesion && settings.maxWords > 1;
      const factor = (candidate: number) => (needsCohesion ? cohesion(candidates, candidate, level) : 1);
      const scores = sumWords(candidates, values, level, aggregate === 'mean');
      for (let candidate = 0; candidate < scores.length; candidate++) scores[candidate] *= factor(candidate);
      let parts: Float64Array[] | undefined;
      return {
        candidates,
        scores,
        explain(candidate) {
          parts ??= values.features.map((feature) =>
            sumWords(candidates, { ...values, features: [feature] }, level, aggregate === 'mean'),
          );
          const contributions = parts.map((part, index) => ({
            feature: SENTENCER_FEATURES[index],
            value: part[candidate],
            effect: part[candidate] * factor(candidate),
          }));
          const scaling = needsCohesion ? ", scaled by how often the phrase's words stand together" : '';
          const formula = `The sum of the effects: V1 to V4, each the ${aggregate} over a word's occurrences${scaling}.`;
          return { rawScore: scores[candidate], formula, contributions };
        },
      };
    },
  }),
});
