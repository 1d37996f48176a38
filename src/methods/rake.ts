// Rose, Engel, Cramer and Cowley (2010), "Automatic keyword extraction from individual documents".
import { Candidates, Spans } from '../candidates/candidates.js';
import { rankByWords } from '../ranking/word-sums.js';
import { floats, ints } from '../text/arrays.js';
import { continuesPhrase, isContent } from '../text/flags.js';
import { defineMethod, findCandidates, type Settings } from './method.js';
import { choiceParam, numberParam } from './params.js';

/** Adds the paper's adjoining keywords: two candidates and the stop words between them, where that recurs. */
function withAdjoining({ document, spans }: Candidates, least: number, { maxWords, merge }: Settings): Candidates {
  const level = merge ? 'lemma' : 'word';
  const joined = new Spans(spans.size);
  for (let span = 1; span < spans.size; span++) {
    const start = spans.starts[span - 1];
    const end = spans.starts[span] + spans.lengths[span];
    const isJoined = end - start <= maxWords && document.flags.subarray(start + 1, end).every(continuesPhrase);
    if (isJoined && !isContent(document.flags[spans.starts[span] - 1])) joined.add(start, end - start);
  }
  const pairs = new Candidates(document, joined, level);
  for (let span = 0; span < joined.size; span++) {
    if (pairs.counts[pairs.ofSpan[span]] >= least) spans.add(joined.starts[span], joined.lengths[span]);
  }
  return new Candidates(document, spans, level);
}

export default defineMethod({
  summary: 'Phrases between stop words, scored by how long the phrases are that their words stand in.',
  params: {
    metric: choiceParam(['degree/frequency', 'degree', 'frequency'], "A word's score."),
    adjoining: numberParam(0, 'Join two candidates across stop words where that occurs this often; 0 for never.', {
      min: 0,
      integer: true,
    }),
  },
  defaults: { candidates: 'chunks', maxWords: 4 },
  create: (settings) => () => ({
    rank(document) {
      const { metric, adjoining } = settings.params;
      const candidates = findCandidates(document, settings);
      const { spans } = candidates;
      const { ids, size: termCount } = document.terms(settings.merge ? 'lemma' : 'word');
      const frequencies = ints(termCount);
      const weights = floats(termCount);
      for (let span = 0; span < spans.size; span++) {
        const length = spans.lengths[span];
        for (let token = spans.starts[span], end = token + length; token < end; token++) {
          if (!isContent(document.flags[token])) continue;
          frequencies[ids[token]]++;
          weights[ids[token]] += metric === 'frequency' ? 1 : length;
        }
      }
      if (metric === 'degree/frequency') {
        for (let id = 0; id < termCount; id++) if (frequencies[id] > 1) weights[id] /= frequencies[id];
      }
      const ranked = adjoining > 0 ? withAdjoining(candidates, adjoining, settings) : candidates;
      return rankByWords(ranked, { ids, weights, meaning: metric });
    },
  }),
});
