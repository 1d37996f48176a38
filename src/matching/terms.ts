import { stem as englishStem } from 'porter2';
import type { Document } from '../text/document.js';
import type { Form } from '../text/entry.js';
import { isContent, SENTENCE_START } from '../text/flags.js';
import { hashShift, hashText } from '../text/hash.js';
import type { Language } from '../text/language.js';
import type { Lexicon } from '../text/lexicon.js';

// A term is a word or a pair of neighbouring words, known by the hash of its stems. The hash skips spaces,
// so "waste water", "waste-water" and "wastewater" are one term where their stems allow.

/** A word, or one piece of a hyphenated word. */
interface Part {
  id: number;
  shift: number;
  /** A digit, a letter or a stop word counts only in a pair, as in "IL-6". */
  isMinor: boolean;
  /** A second term, where the language's own stem differs from the common one; else `id` again. */
  ownId: number;
  next: Part | undefined;
}

/** Called for each occurrence of a term, with the first and last of its tokens. */
export type TermVisitor = (id: number, isPair: boolean, first: number, last: number) => void;

/**
 * The same in every language, so that a few stated interests match although their language cannot be detected,
 * and so that "écologie" meets "ecology".
 */
function commonStem(word: string): string {
  const plain = /[\u00c0-\u024f]/.test(word) ? word.normalize('NFD').replace(/[\u0300-\u036f]/g, '') : word;
  const american = plain
    .replace(/(?<=\w{3}[iy])s(?=ations?$|e[dr]?$|ing$)/, 'z')
    .replace(/(?<=\w{3})our(?=s?$|al$)/, 'or');
  return englishStem(american);
}

function describePart(text: string, language: Language, next: Part | undefined): Part {
  const stem = commonStem(text);
  const id = hashText(stem);
  const isMinor = /^(?:[a-z]|\d+)$/.test(text) || (text === text.toLowerCase() && language.isStopword(text));
  const ownId = language.code === 'en' ? id : hashText(commonStem(language.stem(text)));
  return { id, shift: hashShift(stem), isMinor, ownId, next };
}

function firstPartOf({ word }: Form, language: Language): Part | undefined {
  const pieces = (language.code === 'en' ? word.lemma.text : word.text).split(/[- ]/);
  return pieces.reduceRight<Part | undefined>((next, piece) => describePart(piece, language, next), undefined);
}

/** By the form's id. */
const knownParts = new WeakMap<Lexicon, (Part | undefined)[]>();

export function visitTerms({ formIds, flags, length, language, lexicon }: Document, visit: TermVisitor): void {
  const parts = knownParts.get(lexicon) ?? [];
  knownParts.set(lexicon, parts);
  while (parts.length < lexicon.entries.length) parts.push(undefined);
  let previous: Part | undefined;
  let previousToken = 0;
  for (let token = 0; token < length; token++) {
    const isTerm = isContent(flags[token]);
    if (!isTerm || flags[token] & SENTENCE_START) previous = undefined;
    if (!isTerm) continue;
    const form = formIds[token];
    parts[form] ??= firstPartOf(lexicon.entries[form], language);
    for (let part: Part | undefined = parts[form]; part; part = part.next) {
      if (!part.isMinor) visit(part.id, false, token, token);
      if (!part.isMinor && part.ownId !== part.id) visit(part.ownId, false, token, token);
      if (previous) visit((Math.imul(previous.id, part.shift) + part.id) | 0, true, previousToken, token);
      previous = part;
      previousToken = token;
    }
  }
}

/** The distinct terms of a short text. */
export function termsOf(document: Document, { pairs }: { pairs: boolean }): number[] {
  const ids = new Set<number>();
  visitTerms(document, (id, isPair) => {
    if (pairs || !isPair) ids.add(id);
  });
  return [...ids];
}

/** A term's weight by its count: each repeat adds less, and the limit is 1. */
export function saturate(count: number): number {
  return count / (count + 1.2);
}

export const TITLE_COUNT = 2;
