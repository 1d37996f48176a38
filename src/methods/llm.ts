// Ben Mansour, Rahimi and Alrahabi, the zero-shot extraction of their section 4.
import { defineMethod } from './method.js';

export default defineMethod({
  summary: 'Asks a language model, at a service that you name, and checks its answer against the text.',
  params: {},
  defaults: { candidates: 'ngrams', maxWords: 6 },
  // The SDK takes a tenth of a second to load, which a list of methods should not pay.
  create: async (settings) => (await import('./llm/ranker.js')).llmRanker(settings),
});
