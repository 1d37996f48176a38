// Spärck Jones (1972), "A statistical interpretation of term specificity and its application in retrieval".
import { floats } from '../text/arrays.js';
import { defineMethod, findCandidates } from './method.js';
import { booleanParam } from './params.js';
import { frequenciesFor } from './rarity.js';

export default defineMethod({
  summary: 'Phrases that are frequent in the document and rare in a collection.',
  params: { sublinear: booleanParam(false, 'Count 1 + ln(occurrences), so that repetition matters less.') },
  defaults: { candidates: 'ngrams', maxWords: 3 },
  takes: ['frequencies', 'model'],
  create: (settings) => async (language) => {
    const table = await frequenciesFor(settings, language);
    const weigh = (count: number) => (settings.params.sublinear ? 1 + Math.log(count) : count);
    return {
      rank(document) {
        const candidates = findCandidates(document, settings);
        const { counts, size } = candidates;
        const scores = floats(size);
        for (let candidate = 0; candidate < size; candidate++) {
          scores[candidate] = weigh(counts[candidate]) * table.idf(candidates.hash(candidate));
        }
        return {
          candidates,
          scores,
          explain(candidate) {
            const hash = candidates.hash(candidate);
            return {
              rawScore: scores[candidate],
              formula: 'The product of the effects: term frequency times inverse document frequency.',
              contributions: [
                { feature: 'count', value: counts[candidate], effect: weigh(counts[candidate]) },
                { feature: 'documents that hold it', value: table.countOfHash(hash), effect: table.idf(hash) },
              ],
            };
          },
        };
      },
    };
  },
});
