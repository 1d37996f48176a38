import { grownTo } from './arrays.js';
import { classAt, fold, isUpperAt, UNSPACED, WORD } from './characters.js';
import { BARRIER, CAPITALIZED, NUMBER, STOPWORD, TERMINATOR, UNSPACED_WORD, UPPERCASE } from './flags.js';
import { hashShift, hashStep, hashText } from './hash.js';
import type { LanguagePack } from './language-pack.js';
import { TermNumbering } from './terms.js';

/** A word, lemma or stem, stored once however often it occurs. */
export class Term {
  readonly hash: number;
  readonly shift: number;

  constructor(
    readonly text: string,
    /** Its place in the lexicon's `terms`. */
    readonly id: number,
  ) {
    this.hash = hashText(text);
    this.shift = hashShift(text);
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

const LETTER = /\p{L}/u;
const TERMINATORS = /^[.!?…。！？｡؟।۔։።]+$|\.$/;
const LONGEST_WORD = 120;

function isUppercase(text: string): boolean {
  return text.length > 1 && text === text.toUpperCase() && text !== text.toLowerCase();
}

/** A slot holds a form's hash, its id, where its characters are kept, and their number times 256 plus its flags. */
const SLOT = 4;

/** The id of the form that stands for every address and over-long token: these would only fill the cache. */
export const OPAQUE = 0;

/**
 * Every form met so far, so that the work per distinct word is done once. `Language` replaces it when it is full.
 * What the hot loops need lies in flat arrays: following pointers to words would miss the processor's cache.
 */
export class Lexicon {
  /** By id. */
  readonly forms: Form[];
  readonly terms: Term[] = [];
  readonly numbering = new TermNumbering(this);
  /** The flags of the form that was found last. */
  foundFlags = 0;
  private slots = new Int32Array(SLOT * 1024);
  private characters = new Uint16Array(4096);
  private charactersUsed = 0;
  private readonly words = new Map<string, Word>();
  private readonly termsByText = new Map<string, Term>();

  constructor(
    private readonly pack: LanguagePack,
    private readonly stopwords: ReadonlySet<string>,
    private readonly acronyms: readonly string[],
  ) {
    this.forms = [new Form('@', this.word('@'), BARRIER)];
  }

  /** The id of the form that the text spells from `start` to `end`. */
  find(text: string, start = 0, end = text.length): number {
    let hash = 0;
    for (let i = start; i < end; i++) hash = hashStep(hash, text.charCodeAt(i));
    return this.findHashed(text, start, end, hash);
  }

  findHashed(text: string, start: number, end: number, hash: number): number {
    const { slots, characters } = this;
    const mask = slots.length - SLOT;
    const length = end - start;
    let slot = (Math.imul(hash, 0x9e3779b1) >>> 6) & mask;
    for (; slots[slot + 1] !== OPAQUE; slot = (slot + SLOT) & mask) {
      if (slots[slot] !== hash || slots[slot + 3] >> 8 !== length) continue;
      const offset = slots[slot + 2] - start;
      let same = start;
      while (same < end && characters[offset + same] === text.charCodeAt(same)) same++;
      if (same < end) continue;
      this.foundFlags = slots[slot + 3] & 255;
      return slots[slot + 1];
    }
    return this.add(text, start, end, hash, slot);
  }

  private add(text: string, start: number, end: number, hash: number, slot: number): number {
    this.foundFlags = BARRIER;
    if (end - start > LONGEST_WORD) return OPAQUE;
    // A slice would keep the whole document alive for as long as the cache holds the word.
    const codes: number[] = [];
    for (let i = start; i < end; i++) codes.push(text.charCodeAt(i));
    const form = this.describe(String.fromCharCode(...codes));
    const id = this.forms.push(form) - 1;
    const { slots, charactersUsed } = this;
    this.characters = grownTo(this.characters, charactersUsed + codes.length);
    for (const code of codes) this.characters[this.charactersUsed++] = code;
    slots[slot] = hash;
    slots[slot + 1] = id;
    slots[slot + 2] = charactersUsed;
    slots[slot + 3] = codes.length * 256 + form.flags;
    if (2 * id * SLOT > slots.length) this.grow();
    this.foundFlags = form.flags;
    return id;
  }

  private grow(): void {
    const old = this.slots;
    const slots = new Int32Array(old.length * 2);
    const mask = slots.length - SLOT;
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from + 1] === OPAQUE) continue;
      let slot = (Math.imul(old[from], 0x9e3779b1) >>> 6) & mask;
      while (slots[slot + 1] !== OPAQUE) slot = (slot + SLOT) & mask;
      for (let field = 0; field < SLOT; field++) slots[slot + field] = old[from + field];
    }
    this.slots = slots;
  }

  private describe(text: string): Form {
    const folded = fold(text);
    let flags = TERMINATORS.test(text) ? TERMINATOR : 0;
    const kind = classAt(text, text[0] === '.' || folded[0] === "'" ? 1 : 0);
    if (kind !== WORD && kind !== UNSPACED) return new Form(text, this.word(folded), flags | BARRIER);
    if (kind === UNSPACED) flags |= UNSPACED_WORD;
    if (!/[a-z]/.test(folded) && !LETTER.test(folded)) flags |= /^[_\u00ad]*$/.test(text) ? BARRIER : NUMBER;
    if (isUpperAt(text, 0)) flags |= CAPITALIZED;
    if (isUppercase(text)) flags |= UPPERCASE;
    if (!this.stopwords.has(folded)) return new Form(text, this.word(folded), flags);
    // "US", "IT" and "WHO" are other words than "us", "it" and "who".
    if (this.acronyms.includes(text)) return new Form(text, this.word(text), flags);
    return new Form(text, this.word(folded), flags | STOPWORD);
  }

  private word(text: string): Word {
    let word = this.words.get(text);
    if (!word) {
      const singular = this.stopwords.has(text) ? text : (this.pack.singular ?? this.pack.stem)(text);
      word = new Word(text, this.term(text.length > 2 ? singular.replaceAll('-', ' ') : text), this);
      this.words.set(text, word);
    }
    return word;
  }

  stemOf(word: string): Term {
    return this.term(this.pack.stem(word));
  }

  term(text: string): Term {
    let term = this.termsByText.get(text);
    if (!term) {
      term = new Term(text, this.terms.length);
      this.terms.push(term);
      this.termsByText.set(text, term);
    }
    return term;
  }
}
