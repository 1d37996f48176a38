// Florescu and Caragea (2017), "PositionRank: an unsupervised approach to keyphrase extraction from scholarly documents".
import { defineMethod } from './method.js';
import { walkParams, windowParam } from './params.js';
import { wordRanker } from './word-rank.js';

export default defineMethod({
  summary: 'SingleRank with a preference for words that stand early and often.',
  params: { window: windowParam(10), ...walkParams },
  defaults: { candidates: 'noun-phrases', maxWords: 3 },
  needsTags: true,
  create: (settings) => wordRanker(settings, { ...settings.params, weighted: true, positional: true }),
});
