import { digestOf, fold } from '../values.js';
import type { OpportunityFields } from './schemas.js';

type Trait = 'id' | 'title' | 'text' | 'url' | 'agency';
type Traits = Record<Trait, string>;

/** Bounds the work where thousands of calls share a title or a text. */
const MAX_CANDIDATES = 50;
const ROW_NUMBER = /^\d{1,4}$/;

/** What an imported row is known by. No one column will do: funders reuse ids, links and titles. */
export function sourceKeyOf(id: string, { title, text, url, agency }: OpportunityFields): string {
  const brief = (value: string) => value && digestOf(fold(value)).slice(0, 12);
  return [ROW_NUMBER.test(id) ? id : brief(id), ...[title, text, url ?? '', agency].map(brief)].join(':');
}

function traitsOf(sourceKey: string): Traits {
  const [id, title, text, url, agency] = sourceKey.split(':');
  return { id, title, text, url, agency };
}

function isSameCall(one: Traits, other: Traits): boolean {
  const agree = (trait: Trait) => one[trait] !== '' && one[trait] === other[trait];
  const differ = (trait: Trait) => one[trait] !== '' && other[trait] !== '' && one[trait] !== other[trait];
  // Row numbers shift between exports, but another real id means another call, such as next year's.
  if (differ('id')) return ROW_NUMBER.test(one.id) && agree('title') && !differ('url') && !differ('text');
  if (agree('agency') && agree('title') && !differ('url')) return true;
  if (agree('agency') && agree('id') && !ROW_NUMBER.test(one.id)) return true;
  // Every table has a row 1, and every call of a funder may carry its general link.
  if (ROW_NUMBER.test(one.id) && !agree('title') && !agree('text')) return false;
  return (['id', 'title', 'text', 'url'] as const).filter(agree).length >= 2;
}

/** For each incoming key, the stored key of the same call, if there is one. No stored call is given out twice. */
export function pairKeys(incoming: readonly string[], stored: readonly string[]): (string | undefined)[] {
  const free = new Set(stored);
  const unchanged = incoming.map((key) => (free.delete(key) ? key : undefined));
  const sharing = new Map<string, string[]>();
  const cluesOf = ({ id, title, text }: Traits) => [id, title, text].filter(Boolean);
  for (const key of free) {
    for (const clue of cluesOf(traitsOf(key))) {
      const keys = sharing.get(clue) ?? [];
      if (keys.length < MAX_CANDIDATES) sharing.set(clue, [...keys, key]);
    }
  }
  return incoming.map((key, index) => {
    if (unchanged[index]) return key;
    const traits = traitsOf(key);
    const candidates = cluesOf(traits).flatMap((clue) => sharing.get(clue) ?? []);
    const twin = candidates.find((other) => free.has(other) && isSameCall(traits, traitsOf(other)));
    if (twin) free.delete(twin);
    return twin;
  });
}
