import type { Ranking } from '../../ranking/ranking.js';
import { eligibleCandidates, type SelectionRules } from '../../ranking/selection.js';
import type { Document } from '../../text/document.js';
import type { Explanation } from '../../types.js';
import { rankListed } from '../listed-phrases.js';
import { findCandidates, type Settings } from '../method.js';

/** One of the phrases on offer, by its index, as it is to be returned. */
export interface Choice {
  item: number;
  /** In [0, 1]. */
  score: number;
  explain(): Explanation;
}

/** The phrases of one document that are to be embedded. Those from its text are in lower case, as in KeyBERT. */
export interface Offer {
  phrases: string[];
  toRanking(choices: readonly Choice[]): Ranking;
}

/** The title and the text as an encoder should read them. */
export function wholeText({ title, text }: { title?: string; text: string }): string {
  return title?.trim() ? `${title}${/[.!?。]\s*$/.test(title) ? '' : '.'} ${text}` : text;
}

export function offerCandidates(document: Document, settings: Settings, rules: SelectionRules): Offer {
  const candidates = findCandidates(document, settings);
  const eligible = eligibleCandidates(candidates, rules);
  return {
    phrases: eligible.map((candidate) => candidates.spelling(candidate).toLowerCase()),
    toRanking(choices) {
      const chosen = new Map(choices.map((choice) => [eligible[choice.item], choice]));
      const scores = new Float64Array(candidates.size).fill(-Infinity);
      for (const [candidate, { score }] of chosen) scores[candidate] = score;
      return {
        candidates,
        scores,
        order: [...chosen.keys()],
        unitScore: (candidate) => scores[candidate],
        explain: (candidate) => (chosen.get(candidate) as Choice).explain(),
      };
    },
  };
}

/** Python KeyBERT's n-grams: it drops stop words and punctuation first, and so joins words that stood apart. */
export function offerPythonNgrams(document: Document, settings: Settings, rules: SelectionRules): Offer {
  const { language } = document;
  const tokens =
    wholeText(document)
      .toLowerCase()
      .match(/[\p{L}\p{N}_]{2,}/gu) ?? [];
  const words = tokens.filter((word) => !language.isStopword(word));
  const distinct = new Map<string, string>();
  for (let start = 0; start < words.length; start++) {
    for (let end = start + settings.minWords; end <= Math.min(start + settings.maxWords, words.length); end++) {
      const phrase = words.slice(start, end).join(' ');
      const key = language.keyOf(phrase);
      const identity = rules.merge ? key : phrase;
      if (!rules.bans.has(key) && !distinct.has(identity)) distinct.set(identity, phrase);
    }
  }
  return offerListed(document, [...distinct.values()], rules);
}

/** Phrases that the document need not hold. */
export function offerListed(document: Document, phrases: string[], rules: SelectionRules): Offer {
  return {
    phrases,
    toRanking(choices) {
      const listed = choices.map(({ item, score, explain }) => ({ phrase: phrases[item], score, explain }));
      return rankListed(document, listed, rules.merge);
    },
  };
}
