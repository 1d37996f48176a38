// A greedy averaged perceptron (Collins 2002). Every feature reads one token or the two tags before it, so a
// form's scores as itself and as a neighbour are summed once, and tagging a token takes a few additions.
import { bytes, grownTo, ints } from './arrays.js';
import { codeAt } from './characters.js';
import type { Document } from './document.js';
import type { Form } from './entry.js';
import { BARRIER, CAPITALIZED, NUMBER, SENTENCE_START, UPPERCASE } from './flags.js';
import { HashIndex, hashStep, hashText, scramble } from './hash.js';
import type { Lexicon } from './lexicon.js';
import { decodeNumbers } from './model-file.js';
import { TAG_COUNT } from './tags.js';

export const TAGGER_FORMAT = 'keysift-tagger';

export interface TaggerFile {
  /** Sorted feature hashes, and for each the weights of the roles and tags that it speaks of. */
  features: string;
  weightCounts: string;
  weights: string;
  /** Weights by the two tags before; see `historyOf`. */
  history: string;
  /** Sorted hashes of words, and the set of tags that each was seen with. */
  words: string;
  wordTags: string;
}

/** A form speaks in four roles: for its own tag, and for those of the next, the last and the last but one token. */
export const ROLE_OFFSETS = [0, -1, 1, 2];
export const ROLE_SLOTS = ROLE_OFFSETS.length * TAG_COUNT;
/** Set in a word's tags where it was seen often enough to rule out all others. */
export const CLOSED = 1 << TAG_COUNT;
export const HISTORIES = (TAG_COUNT + 1) * (TAG_COUNT + 1) * 2;
export const NO_TAG = TAG_COUNT;
const FORMS_AT_ONCE = 64;
const ALL_TAGS = CLOSED - 1;

export function historyOf(beforeLast: number, last: number, flags: number): number {
  return ((beforeLast * (TAG_COUNT + 1) + last) * 2 + (flags & CAPITALIZED ? 1 : 0)) * TAG_COUNT;
}

function hashPart(text: string, start: number, end: number): number {
  let hash = 0;
  for (let i = Math.max(0, start); i < end; i++) hash = hashStep(hash, codeAt(text, i));
  return hash;
}

/** The word under which a form's tags are looked up: the last part of a compound decides most about it. */
export function headOf(form: Form): string {
  const { text } = form.word;
  return form.flags & NUMBER ? '0' : text.slice(text.lastIndexOf('-', text.length - 2) + 1);
}

export function wordHash(word: string): number {
  return scramble(hashText(word));
}

/** The hashes of a form's features. `seenTags` is the set of tags that its head is known to take. */
export function formFeatures(form: Form, seenTags: number): number[] {
  const { text } = form.word;
  const { length } = text;
  const isCompound = length > 2 && text.includes('-') ? 1 : 0;
  const hasDigit = /\d/.test(text) ? 1 : 0;
  const shape = (form.flags & (CAPITALIZED | UPPERCASE | NUMBER | BARRIER)) * 4 + isCompound * 2 + hasDigit;
  const features = [
    scramble(shape, 1),
    scramble(hashPart(text, 0, length), 2),
    scramble((seenTags & ALL_TAGS) * 2 + isCompound, 3),
    scramble((seenTags & ALL_TAGS) * 256 + shape, 4),
    scramble(hashStep(hashPart(text, length - 2, length), shape), 5),
    scramble(hashStep(hashPart(text, length - 2, length), seenTags & ALL_TAGS), 6),
  ];
  for (let size = 1; size <= 5 && size < length; size++)
    features.push(scramble(hashPart(text, length - size, length), 7));
  if (length > 4) features.push(scramble(hashPart(text, 0, 3), 8));
  if (form.flags & CAPITALIZED) features.push(scramble(hashPart(text, 0, length), 9));
  return features;
}

/** The scores of one lexicon's forms. Those at offset 0 are zeros, and stand for "no neighbour". */
class FormScores {
  /** By form id: where its scores begin, or 0 until it is met. */
  offsets = new Int32Array();
  /** By form id: the set of tags that it may take. */
  allowed = new Int32Array();
  scores = new Int16Array(ROLE_SLOTS);
  used = ROLE_SLOTS;
}

export class Tagger {
  private readonly features: HashIndex;
  /** By a feature's row plus one. */
  private readonly weightStarts: Int32Array;
  /** A weight times 256, plus its slot. */
  private readonly weights: Int16Array;
  private readonly history: Int16Array;
  private readonly words: HashIndex;
  private readonly wordTags: Int32Array;
  private readonly known = new WeakMap<Lexicon, FormScores>();

  constructor(file: TaggerFile) {
    this.features = new HashIndex(decodeNumbers(file.features, Int32Array));
    const counts = decodeNumbers(file.weightCounts, Uint8Array);
    this.weightStarts = new Int32Array(counts.length + 2);
    for (let row = 0; row < counts.length; row++) this.weightStarts[row + 2] = this.weightStarts[row + 1] + counts[row];
    this.weights = decodeNumbers(file.weights, Int16Array);
    this.history = decodeNumbers(file.history, Int16Array);
    this.words = new HashIndex(decodeNumbers(file.words, Int32Array));
    this.wordTags = decodeNumbers(file.wordTags, Int32Array);
  }

  /** Sums each form's score for each role and tag. The tables are read for all the forms at once, which is faster. */
  private learnForms(formIds: readonly number[], { entries }: Lexicon, known: FormScores): void {
    const features: number[] = [];
    /** By feature: where its form's scores begin. */
    const targets: number[] = [];
    for (const formId of formIds) {
      const form = entries[formId];
      const head = headOf(form);
      const wordRow = this.words.find(wordHash(head));
      const seenTags = wordRow < 0 ? 0 : this.wordTags[wordRow];
      known.allowed[formId] = allowedTags(form, head, seenTags);
      for (const feature of formFeatures(form, seenTags)) {
        features.push(feature);
        targets.push(known.offsets[formId]);
      }
    }
    const sought = ints(features.length);
    sought.set(features);
    const rows = this.features.findAll(sought);
    const { weightStarts, weights } = this;
    const ends = ints(rows.length);
    // An unknown feature, in row -1, gets an empty stretch.
    for (let at = 0; at < rows.length; at++) {
      ends[at] = weightStarts[rows[at] + 2];
      rows[at] = weightStarts[rows[at] + 1];
    }
    const { scores } = known;
    for (let feature = 0; feature < rows.length; feature++) {
      const target = targets[feature];
      for (let at = rows[feature], end = ends[feature]; at < end; at++)
        scores[(target + (weights[at] & 255)) | 0] += weights[at] >> 8;
    }
  }

  private scoresFor({ lexicon, formIds, length }: Document): FormScores {
    const known = this.known.get(lexicon) ?? new FormScores();
    this.known.set(lexicon, known);
    known.offsets = grownTo(known.offsets, lexicon.entries.length);
    known.allowed = grownTo(known.allowed, lexicon.entries.length);
    const { offsets } = known;
    const fresh: number[] = [];
    for (let token = 0; token < length; token++) {
      if (offsets[formIds[token]] !== 0) continue;
      offsets[formIds[token]] = known.used;
      known.used += ROLE_SLOTS;
      fresh.push(formIds[token]);
    }
    known.scores = grownTo(known.scores, known.used);
    for (let at = 0; at < fresh.length; at += FORMS_AT_ONCE)
      this.learnForms(fresh.slice(at, at + FORMS_AT_ONCE), lexicon, known);
    return known;
  }

  tag(document: Document): Uint8Array {
    const { history } = this;
    const { formIds, flags, length } = document;
    const { offsets, allowed, scores } = this.scoresFor(document);
    const tags = bytes(length);
    let last = NO_TAG;
    let beforeLast = NO_TAG;
    for (let token = 0; token < length; token++) {
      if (flags[token] & SENTENCE_START) last = beforeLast = NO_TAG;
      let choices = allowed[formIds[token]];
      let best = 31 - Math.clz32(choices);
      if (choices !== 1 << best) {
        const hasNext = token + 1 < length && !(flags[token + 1] & SENTENCE_START);
        const hasSecond = hasNext && token + 2 < length && !(flags[token + 2] & SENTENCE_START);
        const own = offsets[formIds[token]];
        const previous = last === NO_TAG ? 0 : offsets[formIds[token - 1]] + TAG_COUNT;
        const next = hasNext ? offsets[formIds[token + 1]] + 2 * TAG_COUNT : 0;
        const second = hasSecond ? offsets[formIds[token + 2]] + 3 * TAG_COUNT : 0;
        const past = historyOf(beforeLast, last, flags[token]);
        // A score with its tag in the low bits, so that the best is kept without a branch.
        let leader = -0x3fffffff;
        while (choices !== 0) {
          const tag = 31 - Math.clz32(choices);
          choices ^= 1 << tag;
          const score =
            scores[own + tag] +
            scores[previous + tag] +
            scores[next + tag] +
            scores[second + tag] +
            history[past + tag];
          const lead = (((score << 5) | (31 - tag)) - leader) | 0;
          leader = (leader + (lead & ~(lead >> 31))) | 0;
        }
        best = 31 - (leader & 31);
      }
      tags[token] = best;
      beforeLast = last;
      last = best;
    }
    return tags;
  }
}

/** NOUN, PROPN, ADJ, VERB, ADV, NUM, INTJ and X: what a word that training barely saw can be. */
const OPEN_TAGS = 0b11001000000011111;

export function allowedTags(form: Form, head: string, seenTags: number): number {
  const seen = seenTags & ALL_TAGS;
  if (seenTags & CLOSED && head.length === form.word.text.length) return form.flags & CAPITALIZED ? seen | 0b10 : seen;
  return form.flags & BARRIER ? ALL_TAGS : seen | OPEN_TAGS;
}

export function readTagger(file: TaggerFile): Tagger {
  return new Tagger(file);
}
