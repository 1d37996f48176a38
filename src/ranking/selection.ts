import type { Candidates } from '../candidates/candidates.js';
import { findRepeats } from '../candidates/occurrences.js';
import type { Document } from '../text/document.js';
import { cutsExpression } from '../text/expressions.js';
import { UNSPACED_WORD } from '../text/flags.js';
import { hashText } from '../text/hash.js';
import type { ExplainedKeyphrase, Keyphrase } from '../types.js';
import type { Bans } from './bans.js';
import { BestFirst } from './heap.js';
import type { Ranking } from './ranking.js';
import { commonestSpelling, mergedKey, plainestSpelling, withAcronymOccurrences } from './variants.js';

export interface SelectionRules {
  /** Whether plurals, and an acronym and its long form, are one phrase. */
  merge: boolean;
  bans: Bans;
  /** The preferred labels of the user's vocabulary, for a method that can propose those that the text lacks. */
  labels?: readonly string[];
}

/** In the scripts from U+0900 on, one character can be a word. */
function isLoneLetter(document: Document, token: number): boolean {
  const { text } = document.form(token);
  return text.length === 1 && !(document.flags[token] & UNSPACED_WORD) && text < '\u0900';
}

/** Lets each phrase through once, and none that is banned, a lone letter or half an expression. */
export class PhraseFilter {
  /** By hash, which the words already have: a set of strings would have to join and hash each key. */
  private readonly taken = new Map<number, string>();

  constructor(
    private readonly document: Document,
    private readonly rules: SelectionRules,
  ) {}

  /** The key of the tokens if they may be returned, which counts them as taken. */
  take(start: number, length: number): string | undefined {
    const { document, rules } = this;
    if ((length === 1 && isLoneLetter(document, start)) || cutsExpression(document, start, length)) return undefined;
    const key = rules.merge ? mergedKey(document, start, length) : document.key(start, length);
    if (rules.bans.has(key) || (length === 1 && rules.bans.has(document.key(start, 1)))) return undefined;
    const isNew = rules.merge
      ? this.add(key, length === 1 ? hashText(key) : document.hash(start, length))
      : this.add(document.spelling(start, length).toLowerCase());
    return isNew ? key : undefined;
  }

  takeAbsent(phrase: string, key: string): boolean {
    return key !== '' && !this.rules.bans.has(key) && this.add(this.rules.merge ? key : phrase.toLowerCase());
  }

  /** Whether the name is new. */
  private add(name: string, hash = hashText(name)): boolean {
    for (let slot = hash; ; slot++) {
      const known = this.taken.get(slot);
      if (known === name) return false;
      if (known !== undefined) continue;
      this.taken.set(slot, name);
      return true;
    }
  }
}

/** The candidates that selection would let through, the first of each set of variants. For methods that choose a list as a whole. */
export function eligibleCandidates(candidates: Candidates, rules: SelectionRules): number[] {
  const filter = new PhraseFilter(candidates.document, rules);
  const eligible: number[] = [];
  for (let candidate = 0; candidate < candidates.size; candidate++) {
    if (filter.take(candidates.starts[candidate], candidates.lengths[candidate]) !== undefined)
      eligible.push(candidate);
  }
  return eligible;
}

function toKeyphrase(ranking: Ranking, candidate: number, key: string, score: number, merge: boolean): Keyphrase {
  const { document, starts, lengths } = ranking.candidates;
  const start = starts[candidate];
  const length = lengths[candidate];
  const places = findRepeats(document, start, length, merge ? 'lemma' : 'word');
  const model = ranking.shownAt?.(candidate) ?? commonestSpelling(document, places, length);
  const phrase = document.spelling(plainestSpelling(document, places, length, model), length);
  const own = places.map((place) => document.occurrence(place, length));
  return { phrase, key, score, occurrences: merge ? withAcronymOccurrences(document, start, length, own) : own };
}

/** The `top` best phrases of a ranking. With `explained`, each carries its explanation. */
export function selectKeyphrases(
  ranking: Ranking,
  rules: SelectionRules,
  top: number,
  explained: boolean,
): Keyphrase[] {
  const { candidates, scores, order } = ranking;
  const filter = new PhraseFilter(candidates.document, rules);
  const queue = order ? undefined : new BestFirst(scores);
  const keyphrases: (Keyphrase | ExplainedKeyphrase)[] = [];
  let best = 0;
  for (let place = 0; keyphrases.length < top; place++) {
    const candidate = queue ? queue.next() : (order?.[place] ?? -1);
    if (candidate < 0) break;
    const key = filter.take(candidates.starts[candidate], candidates.lengths[candidate]);
    if (key === undefined) continue;
    best = Math.max(best, scores[candidate]);
    const score = ranking.unitScore?.(candidate) ?? (best > 0 ? Math.max(0, scores[candidate]) / best : 0);
    const keyphrase = toKeyphrase(ranking, candidate, key, score, rules.merge);
    keyphrases.push(explained ? { ...keyphrase, explanation: ranking.explain(candidate) } : keyphrase);
  }
  if (!ranking.absent?.length) return keyphrases;

  for (const { phrase, score, explain } of ranking.absent) {
    const key = candidates.document.language.keyOf(phrase);
    if (!filter.takeAbsent(phrase, key)) continue;
    const keyphrase: Keyphrase = { phrase, key, score, occurrences: [], absent: true };
    keyphrases.push(explained ? { ...keyphrase, explanation: explain() } : keyphrase);
  }
  return keyphrases.sort((a, b) => b.score - a.score).slice(0, top);
}
