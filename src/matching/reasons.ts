import type { Mention } from './call.js';
import { type Profile, visitInterest } from './profile.js';
import type { Query } from './query.js';
import type { Reason } from './types.js';

const MOST_PAPERS = 3;
const MOST_INTERESTS = 3;
const MOST_PHRASES = 5;
const LONGEST_PHRASE = 5;
/** Evidence or a phrase that gives less than this share of the best one is not worth a reader's time. */
const LEAST_SHARE = 0.25;
/** Any two texts have this much in common. */
const LEAST_VALUE = 0.012;

interface Shared extends Mention {
  weight: number;
}

/** Joins pairs that overlap in the call into the longer phrase that they spell. */
function joinNeighbours(mentions: Shared[]): Shared[] {
  const joined: Shared[] = [];
  for (const mention of mentions.sort((a, b) => a.first - b.first || b.last - a.last)) {
    const open = joined.at(-1);
    if (!open || mention.first < 0 || mention.first > open.last || mention.last - open.first >= LONGEST_PHRASE) {
      joined.push({ ...mention });
      continue;
    }
    if (mention.last > open.last) {
      open.spelling += mention.spelling.slice(mention.overlap);
      open.last = mention.last;
    }
    open.weight += mention.weight;
  }
  return joined;
}

/** The call's phrases that these terms make up, and what they weigh together. */
function sharedPhrases({ call, weights }: Query, terms: Iterable<[term: number, strength: number]>) {
  const mentions: Shared[] = [];
  for (const [term, strength] of terms) {
    const place = call.table.find(term);
    if (place >= 0 && weights[place] > 0)
      mentions.push({ ...call.terms[place].mention, weight: weights[place] * strength });
  }
  const ranked = joinNeighbours(mentions).sort((a, b) => b.weight - a.weight);
  const telling = ranked
    .filter(({ weight }) => weight >= (LEAST_SHARE / 2) * ranked[0].weight)
    .slice(0, 2 * MOST_PHRASES);
  const padded = telling.map(({ spelling }) => ` ${spelling.toLowerCase().replaceAll('-', ' ')} `);
  const isRepeat = (at: number) =>
    padded.some((other, place) => (other === padded[at] ? place < at : other.includes(padded[at])));
  return {
    phrases: telling.flatMap(({ spelling }, at) => (isRepeat(at) ? [] : spelling)).slice(0, MOST_PHRASES),
    weight: ranked.reduce((sum, { weight }) => sum + weight, 0),
  };
}

function paperReason(query: Query, { evidence, terms, strengths }: Profile, item: number): Reason {
  const { start, end, title = '', id, year } = evidence[item];
  const own = Array.from(terms.subarray(start, end), (term, at): [number, number] => [term, strengths[start + at]]);
  const { phrases } = sharedPhrases(query, own);
  return { source: 'publication', title, ...(id === undefined ? {} : { id }), ...(year ? { year } : {}), phrases };
}

function interestReasons(query: Query, { interests, language }: Profile): Reason[] {
  const ranked = interests
    .map((title) => {
      const terms = new Map<number, number>();
      visitInterest(language.analyze(title), (term) => terms.set(term, 1));
      return { title, ...sharedPhrases(query, terms) };
    })
    .sort((a, b) => b.weight - a.weight);
  // The link is one of meaning alone, and the interests were weighed as a whole.
  if (ranked[0].weight === 0) return [{ source: 'interest', title: interests.join('; '), phrases: [] }];
  return ranked
    .filter(({ weight }) => weight >= LEAST_SHARE * ranked[0].weight)
    .slice(0, MOST_INTERESTS)
    .map(({ title, phrases }) => ({ source: 'interest', title, phrases }));
}

export function reasonsFor(query: Query, profile: Profile): Reason[] {
  const ranked = profile.evidence
    .map(({ title }, item) => ({ item, isPaper: title !== undefined, value: query.likeness(profile, item) }))
    .sort((a, b) => b.value - a.value);
  let papers = 0;
  return ranked.flatMap(({ item, isPaper, value }, rank) => {
    if (rank > 0 && value < Math.max(LEAST_VALUE, LEAST_SHARE * ranked[0].value)) return [];
    if (isPaper && ++papers > MOST_PAPERS) return [];
    const reasons = isPaper ? [paperReason(query, profile, item)] : interestReasons(query, profile);
    return reasons.filter(({ phrases }) => phrases.length > 0 || value >= LEAST_VALUE);
  });
}
