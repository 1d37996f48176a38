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
