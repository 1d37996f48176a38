import { classAt, isUpperAt, UNSPACED, WORD } from './characters.js';

/** The bits of `Document.flags`. */
export const STOPWORD = 1;
export const NUMBER = 2;
/** Punctuation, symbols, addresses and banned phrases: nothing that a phrase may contain. */
export const BARRIER = 4;
export const CAPITALIZED = 8;
export const UPPERCASE = 16;
/** The first token of a sentence or of the text after a title. No phrase reaches back across it. */
export const SENTENCE_START = 32;
/** A token that the sentence splitter must look at: a full stop or its like, or an initialism that ends in one. */
export const TERMINATOR = 64;
/** A word of a script that is written without spaces. */
export const UNSPACED_WORD = 128;

/** A word that may begin or end a phrase. */
export function isContent(flags: number): boolean {
  return (flags & (STOPWORD | NUMBER | BARRIER)) === 0;
}

export function isWord(flags: number): boolean {
  return (flags & BARRIER) === 0;
}

/** Whether a phrase that holds the token before this one may hold this one too. */
export function continuesPhrase(flags: number): boolean {
  return (flags & (BARRIER | SENTENCE_START)) === 0;
}

const TERMINATORS = /^[.!?…。！？｡؟।۔։።]+$|\.$/;

/** The flags that a token's spelling alone decides. */
export function spellingFlags(text: string): number {
  if (/^[A-Za-z][a-z\d-]*[a-z]$/.test(text)) return text < 'a' ? CAPITALIZED : 0;
  let flags = TERMINATORS.test(text) ? TERMINATOR : 0;
  const kind = classAt(text, ".'’".includes(text[0]) ? 1 : 0);
  if (kind !== WORD && kind !== UNSPACED) return flags | BARRIER;
  if (kind === UNSPACED) flags |= UNSPACED_WORD;
  if (!/\p{L}/u.test(text)) flags |= /^[_\u00ad]*$/.test(text) ? BARRIER : NUMBER;
  if (isUpperAt(text, 0)) flags |= CAPITALIZED;
  if (text.length > 1 && text === text.toUpperCase() && text !== text.toLowerCase()) flags |= UPPERCASE;
  return flags;
}
