// keysift's own method: a cheap model screens every n-gram, and a small network scores the best. See docs/sift.md.
import { UsageError } from '../errors.js';
import type { Language } from '../text/language.js';
import { defineMethod, type Settings } from './method.js';
import { loadShippedRanker } from './sift/model.js';
import { LONGEST_PHRASE } from './sift/spans.js';
import { readUserModel, type Tuned } from './sift/user-model.js';
import { judge, toRanking } from './sift/verdict.js';

/** Gives the user's model for the languages that it was trained on, and the shipped one for all others. */
export function modelSource({ model, style }: Settings): (language: Language) => Promise<Tuned> {
  const own = model && readUserModel(model).languages;
  if (own?.size && style)
    throw new UsageError('A trained model has the style of its collection. Give "style" to train, not with the model.');
  return async (language) =>
    own?.get(language.code) ?? { ranker: await loadShippedRanker(language, style ?? 'author') };
}

export default defineMethod({
  summary: 'A small learned ranker. Its score is the chance that a person would pick the phrase as a keyword.',
  params: {},
  defaults: { candidates: 'ngrams', maxWords: LONGEST_PHRASE },
  needsTags: true,
  takes: ['style', 'model', 'top auto'],
  create(settings) {
    const modelFor = modelSource(settings);
    return async (language) => {
      const tuned = await modelFor(language);
      return { rank: (document) => toRanking(judge(document, tuned, settings), settings, tuned.ranker.missed) };
    };
  },
});
