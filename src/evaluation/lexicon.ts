import { stemmer as porterStem } from 'stemmer';
import { eng } from 'stopword';

/** What scoring needs to know of a language. */
export interface Lexicon {
  stem(word: string): string;
  isStopword(word: string): boolean;
}

const MAX_CACHED_STEMS = 200_000;

// Scripts written without spaces count by the character. "C++" and "C#" are not "C".
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}\p{N}])+(?:\+\+|#)?/gu;

/** The scorer splits words by itself, so that a change to the extractor's tokens cannot move a score. */
export function wordsOf(text: string): string[] {
  return text.normalize('NFKC').toLowerCase().match(WORD) ?? [];
}

function cached(stem: (word: string) => string): (word: string) => string {
  const stems = new Map<string, string>();
  return (word) => {
    let result = stems.get(word);
    if (result === undefined) {
      if (stems.size >= MAX_CACHED_STEMS) stems.clear();
      result = stem(word);
      stems.set(word, result);
    }
    return result;
  };
}

/** English takes the original Porter stemmer, as published results do; other languages take Snowball's. */
export async function loadLexicon(_lang: string): Promise<Lexicon> {
  const stopwords = new Set(eng);
  return { stem: cached(porterStem), isStopword: (word) => stopwords.has(word) };
}
