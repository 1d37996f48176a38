// Boudin (2018), "Unsupervised keyphrase extraction with multipartite graphs".
import type { Candidates } from '../candidates/candidates.js';
import { DenseGraph, pageRank } from '../ranking/pagerank.js';
import { closeness, findTopics, type Topics } from '../ranking/topics.js';
import { floats } from '../text/arrays.js';
import { tagSet } from '../text/tags.js';
import { defineMethod, findCandidates } from './method.js';
import { numberParam, overlapParam, walkParams } from './params.js';

/** The paper's equation 3: the edges into each topic's first phrase gain those into the topic's other phrases. */
function promoteFirsts(
  weights: Float64Array,
  { starts }: Candidates,
  { members, topicOf, firsts }: Topics,
  alpha: number,
): void {
  const size = members.length;
  for (let member = 0; member < size; member++) {
    const first = firsts[topicOf[member]];
    if (first === member) continue;
    const gain = alpha * Math.exp(1 / (starts[members[first]] + 1));
    for (let source = 0; source < size; source++)
      weights[first * size + source] += gain * weights[member * size + source];
  }
}

export default defineMethod({
  summary: "Ranks phrases in a graph that links only those of different topics, and favours each topic's first.",
  params: {
    overlap: overlapParam,
    alpha: numberParam(1.1, "How much a topic's first phrase is favoured.", { min: 0, max: 100 }),
    ...walkParams,
  },
  defaults: { candidates: 'noun-phrases', maxWords: 5 },
  create(settings) {
    const { params } = settings;
    const tags = tagSet(params.pos);
    return () => ({
      rank(document) {
        const candidates = findCandidates(document, settings, tags);
        const topics = findTopics(candidates, params.overlap);
        const { members } = topics;
        const rank = (alpha: number) => {
          const weights = closeness(
            candidates,
            topics,
            members.map((_, member) => member),
            members.length,
          );
          promoteFirsts(weights, candidates, topics, alpha);
          return pageRank(new DenseGraph(members.length, weights), params);
        };
        const ranks = rank(params.alpha);
        const scores = floats(candidates.size).fill(-Infinity);
        for (let member = 0; member < members.length; member++) scores[members[member]] = ranks[member];
        let unpromoted: Float64Array | undefined;
        return {
          candidates,
          scores,
          explain(candidate) {
            unpromoted ??= rank(0);
            const plain = unpromoted[members.indexOf(candidate)];
            return {
              rawScore: scores[candidate],
              formula:
                "The sum of the effects: the phrase's PageRank, and what favouring each topic's first phrase changed.",
              contributions: [
                { feature: 'closeness to other topics', value: plain, effect: plain },
                { feature: 'first position', value: candidates.starts[candidate], effect: scores[candidate] - plain },
              ],
            };
          },
        };
      },
    });
  },
});
