import type { Candidates } from '../candidates/candidates.js';
import { findRepeats } from '../candidates/occurrences.js';
import { fold } from '../text/characters.js';
import type { Document } from '../text/document.js';
import { isWord } from '../text/flags.js';
import { appendTerm, scramble } from '../text/hash.js';
import type { Language } from '../text/language.js';
import type { TextRecord } from '../types.js';

export interface LabelledRecord extends TextRecord {
  keywords: readonly string[];
}

/** A known keyword, as scrambled hashes that compare with a document's. */
export interface Keyword {
  phrase: string;
  hash: number;
  stemHash: number;
  /** Of every run of its words, itself included. */
  parts: number[];
  isPlural: boolean;
}

function stemHash({ forms }: Document, start: number, length: number): number {
  let hash = 0;
  for (let token = start; token < start + length; token++) {
    hash = appendTerm(hash, forms[token].word.stem);
  }
  return hash;
}

const LONGEST_KEYWORD = 12;

export function readKeywords(phrases: readonly string[], language: Language): Keyword[] {
  const keywords = new Map<number, Keyword>();
  for (const phrase of phrases) {
    const document = language.analyze(phrase);
    let length = document.length;
    // "support vector machine (SVM)" and "soil." name the words before the punctuation.
    const bracket = document.forms.findIndex((form) => form.text === '(');
    if (bracket > 0) length = bracket;
    while (length > 0 && !isWord(document.flags[length - 1])) length--;
    if (length === 0 || length > LONGEST_KEYWORD) continue;
    const parts: number[] = [];
    for (let start = 0; start < length; start++) {
      for (let end = start + 1; end <= length; end++) parts.push(scramble(document.hash(start, end - start)));
    }
    const hash = scramble(document.hash(0, length));
    keywords.set(hash, {
      phrase: document.spelling(0, length),
      hash,
      stemHash: stemHash(document, 0, length),
      parts,
      isPlural: document.isPlural(length - 1),
    });
  }
  return [...keywords.values()];
}

/** What a phrase is worth that has a keyword's stems but not its words, where no phrase has those. */
const STEM_MATCH = 0.6;
/** And one that the text has only in another number or hyphenation. */
const VARIANT_MATCH = 0.8;

/** By candidate: 1 for a keyword, 0 for none. */
export function labelCandidates(
  candidates: Candidates,
  hashes: Int32Array,
  keywords: readonly Keyword[],
): Float32Array {
  const { document, starts, lengths, size } = candidates;
  const labels = new Float32Array(size);
  const byHash = new Map(keywords.map((keyword) => [keyword.hash, keyword]));
  const unmatched = new Set(keywords.map((keyword) => keyword.stemHash));
  for (let candidate = 0; candidate < size; candidate++) {
    const keyword = byHash.get(hashes[candidate]);
    if (!keyword) continue;
    const length = lengths[candidate];
    const spelt = fold(keyword.phrase);
    const places = findRepeats(document, starts[candidate], length, 'lemma');
    labels[candidate] = places.some((place) => fold(document.spelling(place, length)) === spelt) ? 1 : VARIANT_MATCH;
    unmatched.delete(keyword.stemHash);
  }
  for (let candidate = 0; candidate < size && unmatched.size > 0; candidate++) {
    if (unmatched.has(stemHash(document, starts[candidate], lengths[candidate]))) labels[candidate] ||= STEM_MATCH;
  }
  return labels;
}
