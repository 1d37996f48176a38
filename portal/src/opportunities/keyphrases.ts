import { type Extractor, loadLanguage, type Occurrence } from 'keysift';
import { uniqueBy } from '../values.js';
import type { CallKeyphrase } from './schemas.js';

export interface EditedText {
  title: string;
  text: string;
  added: string[];
  removed: string[];
}

/** The staff's phrases, then the extracted ones that they have not struck out, in any spelling. */
export async function editedKeyphrases(extractor: Extractor, call: EditedText): Promise<CallKeyphrase[]> {
  const { lang, keywords } = await extractor.run({ title: call.title, text: call.text });
  const language = await loadLanguage(lang);
  const keyOf = (phrase: string) => language.keyOf(phrase) || phrase;
  const removedKeys = new Set(call.removed.map(keyOf));
  const added = call.added.map((phrase) => {
    const key = keyOf(phrase);
    const occurrences = keywords.find((found) => found.key === key)?.occurrences ?? occurrencesOf(phrase, call);
    return { phrase, key, score: 1, occurrences, isAdded: true };
  });
  const kept = keywords.filter(({ key, phrase }) => !removedKeys.has(key) && !removedKeys.has(keyOf(phrase)));
  return uniqueBy([...added, ...kept.map((found) => ({ ...found, isAdded: false }))], ({ key }) => key);
}

function occurrencesOf(phrase: string, call: EditedText): Occurrence[] {
  const words = phrase.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/\s+/g, '\\s+');
  // Only scripts with letter case are sure to mark where their words end.
  const pattern = new RegExp(`(?<![\\p{LC}\\p{N}])${words}(?![\\p{LC}\\p{N}])`, 'giu');
  return (['title', 'text'] as const).flatMap((field) =>
    [...call[field].matchAll(pattern)].map((found) => ({
      field,
      start: found.index,
      end: found.index + found[0].length,
    })),
  );
}
