// Bougouin, Boudin and Daille (2013), "TopicRank: graph-based topic ranking for keyphrase extraction".
import { DenseGraph, pageRank } from '../ranking/pagerank.js';
import { closeness, findTopics } from '../ranking/topics.js';
import { floats } from '../text/arrays.js';
import { tagSet } from '../text/tags.js';
import { defineMethod, findCandidates } from './method.js';
import { choiceParam, overlapParam, walkParams } from './params.js';

export default defineMethod({
  summary: 'Groups similar phrases into topics, ranks the topics, and names each by one phrase.',
  params: {
    overlap: overlapParam,
    pick: choiceParam(['first', 'frequent'], 'Which phrase names its topic.'),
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
        const { members, topicOf, firsts } = topics;
        const ranks = pageRank(
          new DenseGraph(firsts.length, closeness(candidates, topics, topicOf, firsts.length)),
          params,
        );
        const names = firsts.map((member) => members[member]);
        if (params.pick === 'frequent') {
          members.forEach((candidate, member) => {
            if (candidates.counts[candidate] > candidates.counts[names[topicOf[member]]])
              names[topicOf[member]] = candidate;
          });
        }
        const scores = floats(candidates.size).fill(-Infinity);
        for (let topic = 0; topic < names.length; topic++) scores[names[topic]] = ranks[topic];
        return {
          candidates,
          scores,
          explain(candidate) {
            const topic = members.filter((_, member) => names[topicOf[member]] === candidate);
            const feature = `topic: ${topic.map((other) => candidates.spelling(other)).join(', ')}`;
            return {
              rawScore: scores[candidate],
              formula: "The PageRank of the phrase's topic, whose value is its number of phrases.",
              contributions: [{ feature, value: topic.length, effect: scores[candidate] }],
            };
          },
        };
      },
    });
  },
});
