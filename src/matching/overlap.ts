import { createExtractor, loadLanguage } from '../index.js';
import type { ExtractOptions } from '../options.js';
import { checkOpportunity, checkResearcher } from './checks.js';
import { bestFirst, checkCount } from './matcher.js';
import type { Match, Opportunity, Researcher } from './types.js';

/** Ranks the researchers for one opportunity. */
export type OverlapMatcher = (opportunity: Opportunity, options?: { top?: number }) => Promise<Match[]>;

/**
 * The baseline of Nadim, Akopian and Matamoros's partnership portal: a call's keyphrases are looked up among the stated
 * interests, and the score is the share that is found. Publications, rarity and boilerplate play no part.
 */
export async function createOverlapMatcher(
  researchers: Iterable<Researcher>,
  extraction: ExtractOptions = {},
): Promise<OverlapMatcher> {
  const extractor = await createExtractor({ ...extraction, method: extraction.method ?? 'yake' });
  const people = Array.from(researchers, checkResearcher);
  /** By language, then by researcher: the interests under their keys. */
  const keyed = new Map<string, Map<string, string>[]>();

  return async (opportunity, { top = 10 } = {}) => {
    const { lang, keywords } = await extractor.run(checkOpportunity(opportunity).record);
    const language = await loadLanguage(lang);
    const byKey = (interests: string[]) => new Map(interests.map((interest) => [language.keyOf(interest), interest]));
    const interests = keyed.get(lang) ?? people.map((person) => byKey(person.interests));
    keyed.set(lang, interests);
    const matches = people.map(({ id }, at): Match => {
      const reasons = keywords.flatMap(({ key, phrase }) => {
        const title = interests[at].get(key);
        return title === undefined ? [] : { source: 'interest' as const, title, phrases: [phrase] };
      });
      const fit = reasons.length > 1 ? 'strong' : reasons.length > 0 ? 'possible' : 'weak';
      return { id, score: reasons.length / (keywords.length || 1), fit, reasons };
    });
    return bestFirst(matches).slice(0, checkCount('top', top));
  };
}
