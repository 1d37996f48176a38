// The keyword TextRank of gensim 3, after Barrios, López, Argerich and Wachenchauzer (2016),
// "Variations of the similarity function of TextRank for automated summarization".
import { defineMethod } from './method.js';
import { numberParam, walkParams, windowParam } from './params.js';
import { wordRanker } from './word-rank.js';

export default defineMethod({
  summary: 'The best single words by TextRank, joined where they are neighbours.',
  params: {
    ratio: numberParam(0.2, 'The share of the words that win; at least `top` do.', { min: 0.01, max: 1 }),
    words: numberParam(0, 'The number of words that win; 0 to go by ratio.', { min: 0, integer: true }),
    window: windowParam(2),
    ...walkParams,
  },
  defaults: { candidates: 'noun-phrases', maxWords: 5 },
  needsTags: true,
  create(settings) {
    const { ratio, words } = settings.params;
    const winners = (nodes: number) => words || Math.max(settings.top, Math.ceil(nodes * ratio));
    return wordRanker(settings, { ...settings.params, weighted: false, positional: false, mean: true, winners });
  },
});
