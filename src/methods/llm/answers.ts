import type { SelectionRules } from '../../ranking/selection.js';
import { BARRIER, CAPITALIZED, isContent, isWord, STOPWORD } from '../../text/flags.js';
import type { Language } from '../../text/language.js';
import type { Contribution } from '../../types.js';
import type { ListedPhrase } from '../listed-phrases.js';
import type { Settings } from '../method.js';

/** The phrases that a model gave for one piece of a text. */
export interface Answer {
  phrases: string[];
  /** The piece's part of the whole text, from 0 to 1. */
  share: number;
}

/** The smaller this is, the more a first place in one piece counts against low places in many. */
const HALVING_PLACES = 5;

const formula = `The score is the sum of the effects. A reply gives its share of the text times ${HALVING_PLACES} / (${HALVING_PLACES - 1} + the phrase's place in it).`;

/** One list of the answers' acceptable phrases, best first, by reciprocal rank fusion. */
export function fuseAnswers(
  answers: Answer[],
  language: Language,
  settings: Settings,
  rules: SelectionRules,
): ListedPhrase[] {
  const votes = new Map<string, { phrase: string; rawScore: number; contributions: Contribution[] }>();
  for (const [index, { phrases, share }] of answers.entries()) {
    const feature = answers.length === 1 ? 'place in the reply' : `place in the reply on piece ${index + 1}`;
    const seen = new Set<string>();
    for (const phrase of phrases.flatMap((given) => acceptable(given, language, settings, rules) ?? [])) {
      const identity = rules.merge ? language.keyOf(phrase) : phrase.toLowerCase();
      if (seen.has(identity)) continue;
      const place = seen.add(identity).size;
      const effect = (share * HALVING_PLACES) / (HALVING_PLACES - 1 + place);
      const vote = votes.get(identity) ?? { phrase, rawScore: 0, contributions: [] };
      vote.rawScore += effect;
      vote.contributions.push({ feature, value: place, effect });
      votes.set(identity, vote);
    }
  }
  return [...votes.values()]
    .sort((a, b) => b.rawScore - a.rawScore)
    .map(({ phrase, rawScore, contributions }) => ({
      phrase,
      score: Math.min(rawScore, 1),
      explain: () => ({ rawScore, formula, contributions }),
    }));
}

/** The phrase less a leading article and a closing aside, unless it breaks a rule that every method keeps. */
function acceptable(given: string, language: Language, settings: Settings, rules: SelectionRules): string | undefined {
  const words = language.analyze(given.replace(/ ?\([^()]*\)$/, ''));
  const { flags } = words;
  let start = 0;
  let end = words.length;
  while (start < end && flags[start] & (STOPWORD | BARRIER)) start++;
  // The capital keeps the end of "vitamin A".
  while (end > start && flags[end - 1] & (STOPWORD | BARRIER) && !(flags[end - 1] & CAPITALIZED)) end--;
  rules.bans.cutOut(words);
  const kept = flags.subarray(start, end);
  const fits = kept.length >= settings.minWords && kept.length <= settings.maxWords;
  return fits && kept.every(isWord) && kept.some(isContent) ? words.spelling(start, kept.length) : undefined;
}
