// Wan and Xiao (2008), "Single document keyphrase extraction using neighborhood knowledge".
import { defineMethod } from './method.js';
import { walkParams, windowParam } from './params.js';
import { wordRanker } from './word-rank.js';

export default defineMethod({
  summary: 'TextRank with a wider window, and links weighted by how often they occur.',
  params: { window: windowParam(10), ...walkParams },
  defaults: { candidates: 'noun-phrases', maxWords: 5 },
  needsTags: true,
  create: (settings) => wordRanker(settings, { ...settings.params, weighted: true, positional: false }),
});
