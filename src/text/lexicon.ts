import { fold } from './characters.js';
import { BARRIER, STOPWORD, spellingFlags, UPPERCASE } from './flags.js';
import { hashShift, hashText } from './hash.js';
import type { LanguagePack } from './language-pack.js';
import { TermNumbering } from './terms.js';

/** A word, lemma or stem, stored once however often it occurs. */
export class Term {
  readonly hash: number;
  readonly shift: number;
  /** Its first character's code, and the hash of its last three. */
  readonly initial: number;
  readonly ending: number;

  constructor(
    readonly text: string,
    /** Its place in the lexicon's `terms`. */
    readonly id: number,
    /** For a compound's lemma: all but its last part, as "learning" is of "learning-based". */
    readonly front: Term | undefined,
  ) {
    this.hash = hashText(text);
    this.shift = hashShift(text);
    this.initial = text.charCodeAt(0) | 0;
    this.ending = hashText(text, Math.max(0, text.length - 3));
  }
}

/** A folded word. */
export class Word {
  private knownStem: Term | undefined = undefined;

  constructor(
    readonly text: string,
    /** The singular, with spaces for hyphens: what keys are made of. */
    readonly lemma: Term,
    private readonly lexicon: Lexicon,
  ) {}

  get stem(): Term {
    this.knownStem ??= this.lexicon.stemOf(this.text);
    return this.knownStem;
  }
}

/** A token as it is spelt, with all that can be worked out without its context. */
export class Form {
  constructor(
    readonly text: string,
    readonly word: Word,
    readonly flags: number,
  ) {}
}

const LONGEST_WORD = 120;

/** A slot holds a form's two hashes, and its id times 256 plus its flags. */
const SLOT = 3;

// Two 32-bit hashes stand for a spelling, which spares comparing it. They are seeded anew in each process, so that
// no one can craft a word that is taken for another.
export const SEED = (Math.random() * 2 ** 30) | 0;

export function stepFirst(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

/** `first` is the other hash after the same character. */
export function stepSecond(hash: number, first: number): number {
  return (Math.imul(hash, 0x2c9277b5) + (first >>> 7)) | 0;
}

/** What is found for every address and over-long token: form 0. Each of their own would only fill the cache. */
export const OPAQUE = BARRIER;

/** V8 copies a short slice, but a longer one would keep the whole document alive for as long as the cache holds the word. */
function detached(text: string, start: number, end: number): string {
  const slice = text.slice(start, end);
  return slice.length < 13 ? slice : JSON.parse(JSON.stringify(slice));
}

/**
 * Every form met so far, so that the work per distinct word is done once. `Language` replaces it when it is full.
 * What the hot loops need lies in flat arrays: following pointers to words would miss the processor's cache.
 */
export class Lexicon {
  /** By id. */
  readonly forms: Form[];
  readonly terms: Term[] = [];
  readonly numbering = new TermNumbering(this);
  private slots = new Int32Array(SLOT * 1024);
  private shift = 32 - 10;
  private readonly termsByText = new Map<string, Term>();

  constructor(
    private readonly pack: LanguagePack,
    private readonly stopwords: ReadonlySet<string>,
    private readonly acronyms: readonly string[],
  ) {
    this.forms = [new Form('@', this.newWord('@', false), BARRIER)];
  }

  /** The form that the text spells from `start` to `end`, as its id times 256 plus its flags. */
  find(text: string, start = 0, end = text.length): number {
    let first = SEED;
    let second = 0;
    for (let i = start; i < end; i++) {
      first = stepFirst(first, text.charCodeAt(i));
      second = stepSecond(second, first);
    }
    return this.findHashed(text, start, end, first, second);
  }

  findHashed(text: string, start: number, end: number, first: number, second: number): number {
    const found = this.slots[this.slotOf(first, second) + 2];
    return found !== 0 ? found : this.add(text, start, end, first, second);
  }

  /** Where the hashes are, or else where they belong. */
  private slotOf(first: number, second: number): number {
    const { slots } = this;
    let slot = (Math.imul(first, 0x9e3779b1) >>> this.shift) * SLOT;
    while (slots[slot + 2] !== 0 && (slots[slot] !== first || slots[slot + 1] !== second)) {
      slot = slot + SLOT < slots.length ? slot + SLOT : 0;
    }
    return slot;
  }

  private add(text: string, start: number, end: number, first: number, second: number): number {
    if (end - start > LONGEST_WORD) return OPAQUE;
    const form = this.describe(detached(text, start, end));
    const found = ((this.forms.push(form) - 1) << 8) | form.flags;
    if (2 * this.forms.length * SLOT > this.slots.length) this.grow();
    this.store(first, second, found);
    return found;
  }

  private store(first: number, second: number, found: number): void {
    const slot = this.slotOf(first, second);
    this.slots[slot] = first;
    this.slots[slot + 1] = second;
    this.slots[slot + 2] = found;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(old.length * 2);
    this.shift--;
    for (let slot = 0; slot < old.length; slot += SLOT)
      if (old[slot + 2] !== 0) this.store(old[slot], old[slot + 1], old[slot + 2]);
  }

  private describe(text: string): Form {
    const flags = spellingFlags(text);
    const folded = fold(text);
    if (folded === text || fold(folded) !== folded) {
      const isStopword = !(flags & BARRIER) && this.stopwords.has(text);
      return new Form(text, this.newWord(folded, isStopword), isStopword ? flags | STOPWORD : flags);
    }
    // "US", "IT" and "WHO" are other words than "us", "it" and "who".
    if (flags & UPPERCASE && this.acronyms.includes(text)) return new Form(text, this.newWord(text, false), flags);
    const plain = this.forms[this.find(folded) >>> 8];
    return new Form(text, plain.word, flags | (plain.flags & STOPWORD));
  }

  private newWord(text: string, isStopword: boolean): Word {
    const singular = isStopword || text.length <= 2 ? text : (this.pack.singular ?? this.pack.stem)(text);
    return new Word(
      text,
      this.term(text.length > 2 && singular.includes('-') ? singular.replaceAll('-', ' ') : singular),
      this,
    );
  }

  stemOf(word: string): Term {
    return this.term(this.pack.stem(word));
  }

  term(text: string): Term {
    let term = this.termsByText.get(text);
    if (!term) {
      const lastSpace = text.lastIndexOf(' ');
      const front = lastSpace > 0 ? this.term(text.slice(0, lastSpace)) : undefined;
      term = new Term(text, this.terms.length, front);
      this.terms.push(term);
      this.termsByText.set(text, term);
    }
    return term;
  }
}
