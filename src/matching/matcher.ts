import { oneOf, UsageError } from '../errors.js';
import { checkNumber } from '../methods/params.js';
import type { Call } from './call.js';
import { checkOpportunity, checkResearcher, permitsOf } from './checks.js';
import { Collection } from './collection.js';
import type { Profile } from './profile.js';
import { type Context, fitOf, Query } from './query.js';
import { Reader } from './reader.js';
import { reasonsFor } from './reasons.js';
import { Shortlist } from './shortlist.js';
import { chooseTeam, type Scored } from './team.js';
import type {
  IdFilter,
  Match,
  MatcherOptions,
  Opportunity,
  RankOptions,
  Researcher,
  Team,
  TeamOptions,
} from './types.js';

/** Up to this many papers, scoring everyone takes a few milliseconds and no shortlist is kept. */
const SCORED_IN_FULL = 12_000;
const SHORTLISTED = 450;
const SHORTLISTED_FOR_TOPIC = 30;
/** Researchers that go through each step together, which suits both the processor's cache and an encoder. */
const BATCH = 32;

export function checkCount(name: string, count: number): number {
  return count === Infinity ? count : checkNumber(name, count, { min: 1, integer: true });
}

/** Ties go by id, so that the order in which things were added never shows. */
export function bestFirst<Item extends { id: string; score: number }>(items: Item[]): Item[] {
  return items.sort((a, b) => b.score - a.score || (a.id < b.id ? -1 : 1));
}

/** Of overlapping changes to one id, lets only the last one that was asked for take effect. */
class Turns {
  private readonly latest = new Map<string, object>();

  /** Returns a function that ends the turn, and says whether it was still the latest. */
  take(id: string): () => boolean {
    const turn = {};
    this.latest.set(id, turn);
    return () => this.latest.get(id) === turn && this.latest.delete(id);
  }

  cancel(id: string): void {
    this.latest.delete(id);
  }
}

/** Researchers and opportunities, in memory. Every change counts in the next answer, with no rebuild. */
export class Matcher {
  readonly #reader: Reader;
  readonly #context: Context;
  readonly #profiles = new Map<string, Profile>();
  readonly #calls = new Map<string, { call: Call; query?: Query }>();
  readonly #turns = { researchers: new Turns(), opportunities: new Turns() };
  #shortlist: Shortlist | undefined;

  /** @internal Use `createMatcher`. */
  constructor(reader: Reader, year: number) {
    this.#reader = reader;
    this.#context = { collection: new Collection(), year, unrelated: reader.unrelated };
  }

  /** Adds a researcher, or replaces the one with this id. */
  setResearcher(researcher: Researcher): Promise<void> {
    return this.#setBatch([researcher]);
  }

  /** As `setResearcher`, for a stream of any length. */
  async setResearchers(researchers: Iterable<Researcher> | AsyncIterable<Researcher>): Promise<void> {
    const batch: Researcher[] = [];
    for await (const researcher of researchers) {
      if (batch.push(researcher) >= BATCH) await this.#setBatch(batch.splice(0));
    }
    await this.#setBatch(batch);
  }

  /** Adds an opportunity, or replaces the one with this id. */
  async setOpportunity(opportunity: Opportunity): Promise<void> {
    const checked = checkOpportunity(opportunity);
    const isLatest = this.#turns.opportunities.take(checked.id);
    const call = await this.#reader.readOpportunity(checked);
    if (isLatest()) this.#calls.set(call.id, { call });
  }

  /** Says whether there was one. */
  removeResearcher(id: string): boolean {
    this.#turns.researchers.cancel(id);
    const profile = this.#profiles.get(id);
    if (!profile) return false;
    this.#context.collection.count(profile, -1);
    this.#shortlist?.remove(profile);
    return this.#profiles.delete(id);
  }

  /** Says whether there was one. */
  removeOpportunity(id: string): boolean {
    this.#turns.opportunities.cancel(id);
    return this.#calls.delete(id);
  }

  hasResearcher(id: string): boolean {
    return this.#profiles.has(id);
  }

  hasOpportunity(id: string): boolean {
    return this.#calls.has(id);
  }

  /** How well one researcher fits one opportunity. The match has the researcher's id. */
  match(opportunityId: string, researcherId: string): Match {
    return describe(researcherId, this.#query(opportunityId), this.#profile(researcherId));
  }

  researchersFor(opportunityId: string, { top = 10, only, exhaustive = false }: RankOptions = {}): Match[] {
    const count = checkCount('top', top);
    const query = this.#query(opportunityId);
    const pool = exhaustive ? this.#everyone(only) : this.#likely(query, SHORTLISTED + 2 * count, only);
    return rank(query, pool)
      .slice(0, count)
      .map(({ profile }) => describe(profile.id, query, profile));
  }

  opportunitiesFor(researcherId: string, { top = 10, only }: RankOptions = {}): Match[] {
    const count = checkCount('top', top);
    const profile = this.#profile(researcherId);
    const ids = [...this.#calls.keys()].filter(permitsOf(only) ?? (() => true));
    return bestFirst(ids.map((id) => ({ id, score: this.#query(id).score(profile) })))
      .slice(0, count)
      .map(({ id }) => describe(id, this.#query(id), profile));
  }

  /** A few researchers who together cover the opportunity's topics, and the topics that they leave open. */
  teamFor(opportunityId: string, { size = 4, only }: TeamOptions = {}): Team {
    const query = this.#query(opportunityId);
    const permits = permitsOf(only);
    const pool = new Set(this.#likely(query, SHORTLISTED, permits));
    // The specialists of a minor topic may all be far down the list for the whole call.
    for (const { words, aliases } of query.call.topics) {
      const places = [...words, ...aliases];
      const ids = places.map((place) => query.call.table.ids[place]);
      const weights = places.map((place) => query.weights[place]);
      for (const profile of this.#shortlist?.best(ids, weights, SHORTLISTED_FOR_TOPIC, permits) ?? [])
        pool.add(profile);
    }
    const { members, uncovered } = chooseTeam(query, rank(query, [...pool]), checkCount('size', size));
    return {
      members: members.map(({ profile, topics }) => ({
        ...describe(profile.id, query, profile),
        topics: topics.map(({ phrase }) => phrase),
      })),
      uncovered: uncovered.map(({ phrase }) => phrase),
    };
  }

  async #setBatch(researchers: Researcher[]): Promise<void> {
    const checked = researchers.map(checkResearcher);
    const areLatest = checked.map(({ id }) => this.#turns.researchers.take(id));
    for (const [at, profile] of (await this.#reader.readResearchers(checked)).entries()) {
      if (!areLatest[at]()) continue;
      this.removeResearcher(profile.id);
      this.#profiles.set(profile.id, profile);
      this.#context.collection.count(profile, 1);
      this.#shortlist?.add(profile);
    }
    // An encoder finds people who share no word with the call, whom a shortlist by words would miss.
    if (!this.#shortlist && !this.#reader.encoder && this.#context.collection.size > SCORED_IN_FULL) {
      this.#shortlist = new Shortlist();
      for (const profile of this.#profiles.values()) this.#shortlist.add(profile);
    }
  }

  #everyone(only: IdFilter | undefined): Profile[] {
    const permits = permitsOf(only);
    return [...this.#profiles.values()].filter(({ id }) => !permits || permits(id));
  }

  #likely({ call, weights }: Query, count: number, only: IdFilter | undefined): Profile[] {
    return this.#shortlist?.best(call.table.ids, weights, count, permitsOf(only)) ?? this.#everyone(only);
  }

  #profile(id: string): Profile {
    const profile = this.#profiles.get(id);
    if (!profile) throw new UsageError(`There is no researcher ${JSON.stringify(id)}. Await setResearcher first.`);
    return profile;
  }

  #query(id: string): Query {
    const entry = this.#calls.get(id);
    if (!entry) throw new UsageError(`There is no opportunity ${JSON.stringify(id)}. Await setOpportunity first.`);
    if (entry.query?.revision !== this.#context.collection.revision) entry.query = new Query(entry.call, this.#context);
    return entry.query;
  }
}

function rank(query: Query, profiles: Profile[]): Scored[] {
  return bestFirst(profiles.map((profile) => ({ id: profile.id, profile, score: query.score(profile) })));
}

function describe(id: string, query: Query, profile: Profile): Match {
  const score = query.score(profile);
  return { id, score, fit: fitOf(score), reasons: reasonsFor(query, profile) };
}

const OPTION_NAMES = ['lang', 'encoder', 'related', 'year', 'extraction'] satisfies (keyof MatcherOptions)[];

/** An empty index. */
export async function createMatcher(options: MatcherOptions = {}): Promise<Matcher> {
  for (const name in options) oneOf('option', name, OPTION_NAMES);
  const year = checkNumber('year', options.year ?? new Date().getFullYear(), { min: 1, integer: true });
  return new Matcher(await Reader.open(options), year);
}
