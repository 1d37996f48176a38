import { isWithinDistance } from './edit-distance.js';
import type { PhraseList, StemmedTerm, Term } from './phrase-list.js';
import type { Cutoff, MatchRule, Protocol } from './protocols.js';

/** Which of one document's phrases were right. */
export interface Judgement {
  /** The phrases that count, in rank order. */
  predicted: readonly { phrase: string }[];
  /** What there was to find: the known keywords or, under `loose`, the stems of their words. */
  gold: readonly { phrase: string }[];
  /** The ranks of the phrases that hit, from 0, rising. */
  hitRanks: number[];
  /** The indexes in `gold` of what they found. Under `as-written` counting an index may come twice. */
  found: number[];
}

export type Judge = (predicted: PhraseList, gold: PhraseList, top: Cutoff) => Judgement;

type Matches<Item> = (predicted: Item, gold: Item) => boolean;

function firstOf<Item>(items: Item[], top: Cutoff): Item[] {
  return top === 'all' || items.length <= top ? items : items.slice(0, top);
}

function pairFreely<Item extends Term>(predicted: Item[], gold: Item[], matches: Matches<Item>): Judgement {
  const judgement: Judgement = { predicted, gold, hitRanks: [], found: [] };
  for (let rank = 0; rank < predicted.length; rank++) {
    const term = predicted[rank];
    if (term.isRepeat) continue;
    let index = 0;
    while (index < gold.length && !matches(term, gold[index])) index++;
    if (index === gold.length) continue;
    judgement.hitRanks.push(rank);
    judgement.found.push(index);
  }
  return judgement;
}

/** A largest one-to-one pairing, by augmenting paths. A greedy one would depend on the order of the known keywords. */
function pairOneToOne<Item extends Term>(predicted: Item[], gold: Item[], matches: Matches<Item>): Judgement {
  const judgement: Judgement = { predicted, gold, hitRanks: [], found: [] };
  const holders: (Item | undefined)[] = gold.map(() => undefined);
  const visitedFor = gold.map(() => -1);

  const place = (term: Item, rank: number): boolean => {
    for (let index = 0; index < gold.length; index++) {
      if (visitedFor[index] === rank || !matches(term, gold[index])) continue;
      visitedFor[index] = rank;
      const holder = holders[index];
      if (holder && !place(holder, rank)) continue;
      if (!holder) judgement.found.push(index);
      holders[index] = term;
      return true;
    }
    return false;
  };

  for (let rank = 0; rank < predicted.length; rank++) {
    if (place(predicted[rank], rank)) judgement.hitRanks.push(rank);
  }
  return judgement;
}

function pairWords(predicted: StemmedTerm[], keywords: StemmedTerm[]): Judgement {
  const stems = [...new Set(keywords.flatMap((keyword) => keyword.contentStems))];
  const hitRanks: number[] = [];
  const found = new Set<number>();
  predicted.forEach((term, rank) => {
    const indexes = term.contentStems.map((stem) => stems.indexOf(stem)).filter((index) => index !== -1);
    if (term.isRepeat || indexes.length === 0) return;
    hitRanks.push(rank);
    for (const index of indexes) found.add(index);
  });
  return { predicted, gold: stems.map((phrase) => ({ phrase })), hitRanks, found: [...found] };
}

const isSame: Matches<Term> = (predicted, gold) => predicted.text === gold.text;
const sharesStem: Matches<StemmedTerm> = (predicted, gold) =>
  predicted.contentStems.some((stem) => gold.contentStems.includes(stem));

export function createJudge(rule: MatchRule, counting: Protocol['counting']): Judge {
  const pair = counting === 'as-written' ? pairFreely : pairOneToOne;
  if (rule === 'loose') return (predicted, gold, top) => pairWords(firstOf(predicted.stemmed, top), gold.stemmed);
  if (rule === 'stem' || rule === 'partial') {
    const matches = rule === 'stem' ? isSame : sharesStem;
    return (predicted, gold, top) => pair(firstOf(predicted.stemmed, top), gold.stemmed, matches);
  }
  const limit = rule === 'exact' ? 0 : Number(rule.split(':')[1]);
  const matches: Matches<Term> = limit === 0 ? isSame : (first, second) => isWithinDistance(first, second, limit);
  return (predicted, gold, top) => pair(firstOf(predicted.written, top), gold.written, matches);
}
