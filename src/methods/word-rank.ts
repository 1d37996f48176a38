// What TextRank and its descendants share: PageRank over words, then a score for each phrase from its words.
import { Candidates, Spans } from '../candidates/candidates.js';
import { topIndexes } from '../ranking/heap.js';
import type { Ranking } from '../ranking/ranking.js';
import { rankWords, type WordGraphOptions } from '../ranking/word-graph.js';
import { rankByWords } from '../ranking/word-sums.js';
import { bytes } from '../text/arrays.js';
import { isContent } from '../text/flags.js';
import { type TagName, tagSet } from '../text/tags.js';
import { findCandidates, type RankerSource, type Settings } from './method.js';

export interface WordRankOptions extends Omit<WordGraphOptions, 'tags'> {
  pos: readonly TagName[];
  /** Whether a phrase gets the mean of its words' ranks, and not their sum. */
  mean?: boolean;
  /** How many of the graph's words may stand in a phrase. Without it, all. */
  winners?(nodes: number): number;
}

/** Cuts the candidates down to their runs of winning words. */
function joinWinners(candidates: Candidates, ranks: Float64Array, count: number, settings: Settings): Candidates {
  const { document, spans } = candidates;
  const { ids } = document.terms('stem');
  const wins = bytes(ranks.length);
  for (const stem of topIndexes(ranks, count)) wins[stem] = 1;
  const runs = new Spans(spans.size);
  for (let span = 0; span < spans.size; span++) {
    const end = spans.starts[span] + spans.lengths[span];
    for (let start = spans.starts[span]; start < end; start++) {
      let runEnd = start;
      while (runEnd < end && wins[ids[runEnd]] && isContent(document.flags[runEnd])) runEnd++;
      if (runEnd - start >= settings.minWords) runs.add(start, runEnd - start);
      start = runEnd;
    }
  }
  return new Candidates(document, runs, settings.merge ? 'lemma' : 'word');
}

export function wordRanker(settings: Settings, options: WordRankOptions): RankerSource {
  const { window, weighted, positional, damping, tolerance, mean } = options;
  const graphOptions = { window, weighted, positional, damping, tolerance, tags: tagSet(options.pos) };
  return () => ({
    rank(document): Ranking {
      const weights = rankWords(document, graphOptions);
      let candidates = findCandidates(document, settings, graphOptions.tags);
      const nodes = options.winners ? weights.reduce((count, weight) => count + Math.sign(weight), 0) : 0;
      if (options.winners && nodes > 0) candidates = joinWinners(candidates, weights, options.winners(nodes), settings);
      return rankByWords(candidates, { ids: document.terms('stem').ids, weights, meaning: 'PageRank', mean });
    },
  });
}
