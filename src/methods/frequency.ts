// The "SpaCy" baseline of Nadim, Akopian and Matamoros (2023): the most frequent content words.
import { floats } from '../text/arrays.js';
import { defineMethod, findCandidates } from './method.js';

export default defineMethod({
  summary: 'The most frequent words that are no stop word or number.',
  params: {},
  defaults: { candidates: 'ngrams', maxWords: 1 },
  create: (settings) => () => ({
    rank(document) {
      const candidates = findCandidates(document, settings);
      const scores = floats(candidates.size);
      for (let candidate = 0; candidate < scores.length; candidate++) scores[candidate] = candidates.counts[candidate];
      return {
        candidates,
        scores,
        explain: (candidate) => ({
          rawScore: scores[candidate],
          formula: 'The number of occurrences.',
          contributions: [{ feature: 'count', value: scores[candidate], effect: scores[candidate] }],
        }),
      };
    },
  }),
});
