import { codeAt } from './characters.js';
import { hashShift, hashText } from './hash.js';

/** A word, lemma or stem, stored once however often it occurs. */
export interface Term {
  readonly text: string;
  /** Its place in the lexicon's `entries`. */
  readonly id: number;
  readonly hash: number;
  readonly shift: number;
  /** The text's length, its first character and the hash of its last three, which spare hot loops a read of the text. */
  readonly length: number;
  readonly initial: number;
  readonly ending: number;
  /** For a compound's lemma: all but its last part, as "learning" is of "learning-based". */
  readonly front: Term | undefined;
}

/** A folded word. */
export interface Word extends Term {
  /** The singular, with spaces for hyphens: what keys are made of. */
  readonly lemma: Term;
  readonly stem: Term;
}

/** A token as it is spelt, with all that can be worked out without its context. */
export interface Form {
  readonly text: string;
  readonly word: Word;
  readonly flags: number;
}

/** One string in all its roles. Most spellings are their own word and lemma, and so take one object and one look-up. */
export class Entry implements Form, Word {
  flags = 0;
  word: Entry = this;
  lemma: Entry = this;
  front: Entry | undefined = undefined;
  readonly hash: number;
  readonly shift: number;
  readonly length: number;
  readonly initial: number;
  readonly ending: number;
  private knownStem: Term | undefined = undefined;

  constructor(
    readonly text: string,
    readonly id: number,
    private readonly lexicon: { stemOf(word: Word): Term },
  ) {
    this.hash = hashText(text);
    this.shift = hashShift(text);
    this.length = text.length;
    this.initial = codeAt(text, 0) | 0;
    this.ending = hashText(text, Math.max(0, this.length - 3));
  }

  get stem(): Term {
    this.knownStem ??= this.lexicon.stemOf(this);
    return this.knownStem;
  }
}
