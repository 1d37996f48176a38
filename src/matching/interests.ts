import type { Extractor } from '../extractor.js';
import { createExtractor, loadLanguage } from '../index.js';
import { checkStrings } from '../methods/params.js';
import { checkPublications } from './checks.js';
import { checkCount } from './matcher.js';
import type { Publication, SuggestedInterest, SuggestOptions } from './types.js';

const PHRASES_PER_PAPER = 8;
/** A lone word is seldom what a person would call their interest. */
const LONE_WORD = 0.5;
/** Of the score of a paper's best phrase. Below it, a list is filler. */
const LEAST_SHARE = 0.25;

let extractor: Promise<Extractor> | undefined;

/** The phrases that recur in a person's publications, to offer as their interests. */
export async function suggestInterests(
  publications: readonly Publication[],
  { top = 10, except = [] }: SuggestOptions = {},
): Promise<SuggestedInterest[]> {
  const count = checkCount('top', top);
  extractor ??= createExtractor({ top: PHRASES_PER_PAPER });
  const found = new Map<string, SuggestedInterest>();
  const declined = new Map<string, Set<string>>();
  for (const publication of checkPublications('The researcher', publications)) {
    const { lang, keywords } = await (await extractor).run(publication);
    const language = await loadLanguage(lang);
    const keyOf = (phrase: string) => language.keyOf(phrase);
    if (!declined.has(lang)) declined.set(lang, new Set(checkStrings('except', except).map(keyOf)));
    // The authors' own keywords come last, and so replace an extracted phrase with the same key.
    const phrases = new Map([
      ...keywords
        .map(({ key, phrase, score }) => [key, { phrase, weight: score / keywords[0].score }] as const)
        .filter(([, { weight }]) => weight >= LEAST_SHARE),
      ...(publication.keywords ?? []).map((phrase) => [keyOf(phrase), { phrase, weight: 1.25 }] as const),
    ]);
    for (const [key, { phrase, weight }] of phrases) {
      if (key === '' || declined.get(lang)?.has(key)) continue;
      const entry = found.get(key) ?? { phrase, score: 0, publications: 0 };
      // Titles capitalise any word, so the plainest spelling is the phrase's own.
      if (capitals(phrase) < capitals(entry.phrase)) entry.phrase = phrase;
      entry.score += weight * (key.includes(' ') ? 1 : LONE_WORD);
      entry.publications++;
      found.set(key, entry);
    }
  }

  const chosen = new Map<string, SuggestedInterest>();
  const ranked = [...found].sort(([, a], [, b]) => b.score - a.score);
  for (const [key, entry] of ranked) {
    if (chosen.size === count) break;
    const isPartOfChosen = [...chosen.keys()].some((longer) => ` ${longer} `.includes(` ${key} `));
    if (!isPartOfChosen) chosen.set(key, { ...entry, score: entry.score / ranked[0][1].score });
  }
  return [...chosen.values()];
}

function capitals(phrase: string): number {
  return phrase.match(/\p{Lu}/gu)?.length ?? 0;
}
