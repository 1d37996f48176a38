import { stemmer as porterStem } from 'stemmer';
import { loadLanguage } from '../text/languages/index.js';
import { loadStemmer } from '../text/stemmers.js';

/** What scoring needs to know of a language. */
export interface Lexicon {
  code: string;
  stem(word: string): string;
  isStopword(word: string): boolean;
}

const MAX_CACHED_WORDS = 200_000;

// Scripts written without spaces count by the character. "C++" and "C#" are not "C".
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]`;
const WORD = new RegExp(String.raw`${UNSPACED}|[[\p{L}\p{M}\p{N}]--${UNSPACED}]+(?:\+\+|#)?`, 'gv');

/** The scorer splits words by itself, so that a change to the extractor's tokens cannot move a score. */
export function wordsOf(text: string): string[] {
  return text.normalize('NFKC').toLowerCase().match(WORD) ?? [];
}

function cached<Value>(compute: (word: string) => Value): (word: string) => Value {
  const values = new Map<string, Value>();
  return (word) => {
    let value = values.get(word);
    if (value === undefined) {
      if (values.size >= MAX_CACHED_WORDS) values.clear();
      value = compute(word);
      values.set(word, value);
    }
    return value;
  };
}

/** English takes the original Porter stemmer, as published results do; other languages take Snowball's. */
export async function loadLexicon(lang: string): Promise<Lexicon> {
  const language = await loadLanguage(lang);
  const stem = language.code === 'en' ? porterStem : await loadStemmer(language.code);
  return { code: language.code, stem: cached(stem), isStopword: cached((word) => language.isStopword(word)) };
}
