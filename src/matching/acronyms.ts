import type { Document } from '../text/document.js';
import { isContent } from '../text/flags.js';
import { hashText, scramble } from '../text/hash.js';

/** Two letters stand for too many things; the shipped list has the few that are safe, such as AI. */
const FEWEST_LETTERS = 3;

// Acronyms have terms of their own, so that "CAT" misses "cat", and two phrases never meet by their initials.
export const writtenAcronymTerm = (letters: string) => scramble(hashText(letters), 1);
export const initialsTerm = (letters: string) => scramble(hashText(letters), 2);

/** The lower-case letters of a token such as "GPR" or "UAVs". */
export function acronymAt({ forms, flags }: Document, token: number): string | undefined {
  const letters = isContent(flags[token]) ? /^([A-Z]{2,6})s?$/.exec(forms[token].text)?.[1] : undefined;
  return letters?.toLowerCase();
}

/** The first letters of a phrase's words, where it has enough of them. */
export function initialsOf({ forms, flags }: Document): string | undefined {
  const words = forms.flatMap((form, token) => (isContent(flags[token]) ? form.word.text.split('-') : []));
  return words.length >= FEWEST_LETTERS ? words.map((word) => word[0]).join('') : undefined;
}
