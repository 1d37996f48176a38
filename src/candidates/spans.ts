import type { Document } from '../text/document.js';
import { continuesPhrase, isContent, SENTENCE_START } from '../text/flags.js';
import { hasTag, isNoun, NOUN, PROPN, tagSet } from '../text/tags.js';
import { Spans } from './candidates.js';

export interface WordLimits {
  minWords: number;
  maxWords: number;
  /** Where the labels of the user's vocabulary stand. They may hold any tokens, and any number of them. */
  findLabels?(document: Document): Spans;
}

/** Every run of words that begins and ends with a content word. */
export function ngrams({ flags, length }: Document, { minWords, maxWords }: WordLimits): Spans {
  const spans = new Spans(length * Math.min(maxWords, 5) * 0.4);
  for (let start = 0; start < length; start++) {
    if (!isContent(flags[start])) continue;
    if (minWords === 1) spans.add(start, 1);
    const last = Math.min(length, start + maxWords) - 1;
    for (let end = start + 1; end <= last && continuesPhrase(flags[end]); end++) {
      if (isContent(flags[end]) && end - start + 1 >= minWords) spans.add(start, end - start + 1);
    }
  }
  return spans;
}

/** A run that is too long gives its shortest allowed pieces, so that text without stop words still has candidates. */
function addRun(spans: Spans, start: number, end: number, { minWords, maxWords }: WordLimits): void {
  if (end - start > maxWords) for (let at = start; at + minWords <= end; at++) spans.add(at, minWords);
  else if (end - start >= minWords) spans.add(start, end - start);
}

/** The runs of content words between stop words and punctuation. */
export function chunks({ flags, length }: Document, limits: WordLimits): Spans {
  const spans = new Spans(length / 3);
  for (let start = 0; start < length; start++) {
    if (!isContent(flags[start])) continue;
    let end = start + 1;
    while (end < length && isContent(flags[end]) && !(flags[end] & SENTENCE_START)) end++;
    addRun(spans, start, end, limits);
    start = end - 1;
  }
  return spans;
}

const NOUNS_AND_ADJECTIVES = tagSet(['NOUN', 'PROPN', 'ADJ']);

/**
 * Runs of adjectives and nouns (or of the `allowed` tags) that hold a noun. Where a language builds terms with
 * prepositions, two runs that one links are a candidate too. Without a tagger, these are `chunks`.
 */
function nounPhrases(document: Document, limits: WordLimits, allowed = NOUNS_AND_ADJECTIVES): Spans {
  const { flags, length, tags } = document;
  if (!tags) return chunks(document, limits);
  const { nounLinks, trailingAdjectives } = document.language.pack;
  const spans = new Spans(length / 3);
  const fits = (token: number) => isContent(flags[token]) && hasTag(allowed, tags[token]);
  const needsNoun = hasTag(allowed, NOUN) || hasTag(allowed, PROPN);
  let previousStart = -1;
  let previousEnd = -2;
  for (let start = 0; start < length; start++) {
    if (!fits(start)) continue;
    let runEnd = start;
    let nounEnd = start;
    do {
      if (isNoun(tags[runEnd++]) || !needsNoun) nounEnd = runEnd;
    } while (runEnd < length && fits(runEnd) && !(flags[runEnd] & SENTENCE_START));
    if (nounEnd > start) {
      const end = trailingAdjectives ? runEnd : nounEnd;
      const isLinked =
        previousEnd === start - 1 &&
        nounLinks?.includes(document.form(previousEnd).word.text) &&
        continuesPhrase(flags[previousEnd] | flags[start]);
      const linkedLength = end - previousStart;
      if (isLinked && linkedLength >= limits.minWords && linkedLength <= limits.maxWords)
        spans.add(previousStart, linkedLength);
      addRun(spans, start, end, limits);
      previousStart = start;
      previousEnd = end;
    }
    start = runEnd - 1;
  }
  // A tagger can miss the only noun of a very short text.
  return spans.size > 0 ? spans : chunks(document, limits);
}

export const candidateKinds = ['ngrams', 'chunks', 'noun-phrases', 'vocabulary'] as const;
export type CandidateKind = (typeof candidateKinds)[number];

export function findSpans(document: Document, kind: CandidateKind, limits: WordLimits, allowedTags?: number): Spans {
  if (kind === 'vocabulary' && limits.findLabels) return limits.findLabels(document);
  if (kind === 'noun-phrases') return nounPhrases(document, limits, allowedTags);
  return kind === 'chunks' ? chunks(document, limits) : ngrams(document, limits);
}
