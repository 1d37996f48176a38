import { codeAt } from './characters.js';
import type { Document } from './document.js';
import { BARRIER, continuesPhrase, isContent, isWord, STOPWORD } from './flags.js';

/** A long form and the acronym that the text gives it in brackets: "principal component analysis (PCA)". */
export interface Acronym {
  token: number;
  longStart: number;
  longLength: number;
}

/**
 * The first token of the words before `end` that spell `letters`, or -1. After Schwartz and Hearst (2003):
 * the letters occur in order, and the first one begins a word.
 */
function longFormStart(document: Document, letters: string, end: number): number {
  const { flags } = document;
  const earliest = Math.max(0, end - Math.min(letters.length + 3, letters.length * 2));
  let initials = letters.length;
  let letter = letters.length - 1;
  let looseStart = -1;
  for (let token = end - 1; token >= earliest && isWord(flags[token]); token--) {
    const { text } = document.form(token).word;
    // One letter a word is the common case, and the loose rule would stop short in "support vector machine".
    if (initials > 0 && codeAt(text, 0) === codeAt(letters, initials - 1)) initials--;
    else if (!(flags[token] & STOPWORD)) initials = -1;
    if (initials === 0 && isContent(flags[token])) return token;
    for (let at = text.length - 1; at >= 0 && letter >= 0; at--) {
      if (codeAt(text, at) === codeAt(letters, letter) && (letter > 0 || at === 0 || text[at - 1] === '-')) letter--;
    }
    if (letter < 0 && looseStart < 0) looseStart = token;
    if (!continuesPhrase(flags[token])) break;
  }
  return looseStart >= 0 && isContent(flags[looseStart]) ? looseStart : -1;
}

export function findAcronyms(document: Document): Acronym[] {
  const { flags, formIds, length, lexicon } = document;
  const acronyms: Acronym[] = [];
  const bracket = lexicon.find('(') >>> 8;
  for (let token = 2; token < length - 1; token++) {
    if (formIds[token - 1] !== bracket || !(flags[token + 1] & BARRIER) || !isContent(flags[token])) continue;
    const short = document.form(token).text;
    if (short.length > 10 || !/[A-Z].*[A-Z]|^[a-z]{2,5}$/.test(short)) continue;
    const { text } = document.form(token).word.lemma;
    const letters = /[^a-z\d]/.test(text) ? text.toLowerCase().replace(/[^a-z\d]/g, '') : text;
    const longStart = letters.length < 2 ? -1 : longFormStart(document, letters, token - 1);
    const longLength = token - 1 - longStart;
    if (longStart < 0 || (longLength === 1 && document.form(longStart).text.length <= short.length + 2)) continue;
    // A lower-case word in brackets is an acronym only where it is exactly the initials.
    if (short === document.form(token).word.text && longLength !== letters.length) continue;
    acronyms.push({ token, longStart, longLength });
  }
  return acronyms;
}
