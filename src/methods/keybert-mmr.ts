// Bennani-Smires et al. (2018), "Simple unsupervised keyphrase extraction using sentence embeddings".
import { mmr } from '../ranking/mmr.js';
import type { Choice } from './embedding/phrases.js';
import { clampToUnit, embeddingDefaults, embeddingParams, embeddingRanker } from './embedding/ranker.js';
import { defineMethod } from './method.js';
import { numberParam } from './params.js';

export default defineMethod({
  summary: 'KeyBERT, choosing each next phrase to be close to the document and far from those chosen.',
  params: {
    diversity: numberParam(0.5, 'How much a new topic counts against closeness to the document.', { min: 0, max: 1 }),
    ...embeddingParams,
  },
  defaults: embeddingDefaults,
  create: (settings) =>
    embeddingRanker(settings, (relevance, similarity, count) => {
      const { diversity } = settings.params;
      const choices: Choice[] = [];
      for (const { item, redundancy } of mmr(relevance, similarity, diversity)) {
        const novelty = 1 - redundancy;
        const contributions = [
          { feature: 'similarity to the document', value: relevance[item], effect: (1 - diversity) * relevance[item] },
          { feature: 'distance from the nearest earlier phrase', value: novelty, effect: diversity * novelty },
        ];
        const rawScore = contributions[0].effect + contributions[1].effect;
        // A negative cosine can lift the second phrase above the first, which has nothing to be far from.
        const score = Math.min(clampToUnit(rawScore), choices.at(-1)?.score ?? 1);
        const explain = () => ({ rawScore, formula: 'The score is the sum of the effects.', contributions });
        if (choices.push({ item, score, explain }) === count) break;
      }
      return choices;
    }),
});
