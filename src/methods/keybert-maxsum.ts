// Grootendorst (2020), "KeyBERT", with its Max Sum Distance.
import { UsageError } from '../errors.js';
import { maxSum } from '../ranking/max-sum.js';
import { byRelevance, embeddingDefaults, embeddingParams, embeddingRanker } from './embedding/ranker.js';
import { defineMethod } from './method.js';
import { numberParam } from './params.js';

export default defineMethod({
  summary: 'KeyBERT, choosing from the closest phrases the set whose members are least alike.',
  params: {
    pool: numberParam(0, 'How many of the closest phrases to choose from. With 0, twice top.', {
      min: 0,
      integer: true,
    }),
    ...embeddingParams,
  },
  defaults: embeddingDefaults,
  create(settings) {
    const { top } = settings;
    const pool = settings.params.pool || 2 * top;
    if (pool < top) throw new UsageError(`pool (${pool}) is less than top (${top}).`);
    return embeddingRanker(settings, (relevance, similarity) =>
      maxSum(Math.min(pool, relevance.length), similarity, top).map((item) => byRelevance(relevance, item)),
    );
  },
});
