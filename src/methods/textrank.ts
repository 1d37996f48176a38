// Mihalcea and Tarau (2004), "TextRank: bringing order into texts".
import { defineMethod } from './method.js';
import { numberParam, walkParams, windowParam } from './params.js';
import { wordRanker } from './word-rank.js';

export default defineMethod({
  summary: 'PageRank over neighbouring nouns and adjectives.',
  params: {
    window: windowParam(2),
    keep: numberParam(1, 'The share of the words that phrases are built from. The paper takes 0.33.', {
      min: 0.01,
      max: 1,
    }),
    ...walkParams,
  },
  defaults: { candidates: 'noun-phrases', maxWords: 5 },
  needsTags: true,
  create(settings) {
    const { keep } = settings.params;
    const winners = keep < 1 ? (nodes: number) => Math.ceil(nodes * keep) : undefined;
    return wordRanker(settings, { ...settings.params, weighted: false, positional: false, winners });
  },
});
