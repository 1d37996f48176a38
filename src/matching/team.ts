import type { Topic } from './call.js';
import type { Profile } from './profile.js';
import { POSSIBLE, type Query } from './query.js';

export interface Scored {
  profile: Profile;
  score: number;
}

/** A specialist in one of a call's topics fits the whole of it less well than a match must. */
const LEAST_SCORE = 0.7 * POSSIBLE;
/** The share of a topic's weight that one paper, or the interests, must hold. */
const LEAST_COVER = 0.7;

function coveredTopics({ call, weights }: Query, { evidence, terms }: Profile): Topic[] {
  const holdings = evidence.map(
    ({ start, end }) => new Set(terms.subarray(start, end).map((term) => call.table.find(term))),
  );
  const weightOf = (places: number[]) => places.reduce((sum, place) => sum + weights[place], 0);
  return call.topics.filter(({ words, aliases }) =>
    holdings.some(
      (held) =>
        aliases.some((place) => held.has(place)) ||
        weightOf(words.filter((place) => held.has(place))) > LEAST_COVER * weightOf(words),
    ),
  );
}

/** Adds whoever brings most of what is still missing, until nobody brings anything. `pool` is in order of score. */
export function chooseTeam(query: Query, pool: readonly Scored[], size: number) {
  const candidates = pool
    .filter(({ score }) => score >= LEAST_SCORE)
    .map((candidate) => ({ ...candidate, topics: coveredTopics(query, candidate.profile) }));
  const missing = new Set(query.call.topics);
  const gainOf = ({ topics, score }: (typeof candidates)[number]) =>
    score * topics.reduce((sum, topic) => sum + (missing.has(topic) ? topic.weight : 0), 0);

  const members: typeof candidates = [];
  while (members.length < size && candidates.length > 0) {
    const next = candidates.reduce((best, candidate) => (gainOf(candidate) > gainOf(best) ? candidate : best));
    if (gainOf(next) === 0) break;
    members.push(next);
    for (const topic of next.topics) missing.delete(topic);
  }
  // Someone may fit the call well in other words than its topics'.
  if (members.length === 0 && candidates[0]?.score >= POSSIBLE) members.push(candidates[0]);
  return { members, uncovered: [...missing] };
}
