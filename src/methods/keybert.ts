// Grootendorst (2020), "KeyBERT", on the noun phrases of Schopf, Klimek and Matthes (2022), "PatternRank".
import { byRelevance, embeddingDefaults, embeddingParams, embeddingRanker } from './embedding/ranker.js';
import { defineMethod } from './method.js';

export default defineMethod({
  summary: "The phrases whose embeddings are closest to the document's.",
  params: embeddingParams,
  defaults: embeddingDefaults,
  create: (settings) =>
    embeddingRanker(settings, (relevance, _, count) =>
      relevance.slice(0, count).map((_, item) => byRelevance(relevance, item)),
    ),
});
