import { classAt, fold, isUpperAt, UNSPACED, WORD } from './characters.js';
import { BARRIER, CAPITALIZED, NUMBER, STOPWORD, TERMINATOR, UNSPACED_WORD, UPPERCASE } from './flags.js';
import { hashShift, hashStep, hashText } from './hash.js';
import type { LanguagePack } from './language-pack.js';

/** A word, lemma or stem, stored once however often it occurs. */
export class Term {
  readonly hash: number;
  readonly shift: number;
  /** Which numbering last met this term, and its number there. Saves a map per document; see `numberTerms`. */
  numberedIn = 0;
  number = 0;

  constructor(readonly text: string) {
    this.hash = hashText(text);
    this.shift = hashShift(text);
  }
}

/** A folded word. */
export class Word {
  private knownExact: Term | undefined = undefined;
  private knownStem: Term | undefined = undefined;

  constructor(
    readonly text: string,
    /** The singular, with spaces for hyphens: what keys are made of. */
    readonly lemma: Term,
    private readonly lexicon: Lexicon,
  ) {}

  /** The word itself as a term. */
  get exact(): Term {
    this.knownExact ??= this.lexicon.term(this.text);
    return this.knownExact;
  }

  get stem(): Term {
    this.knownStem ??= this.lexicon.stemOf(this.text);
    return this.knownStem;
  }
}

/** A token as it is spelt, with all that can be worked out without its context. */
export class Form {
  /** What the language's tagger has worked out about this form. */
  tagScores: number[] | undefined = undefined;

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

/** Every form met so far, so that the work per distinct word is done once. `Language` replaces it when it is full. */
export class Lexicon {
  private readonly forms: Form[] = [];
  /** Pairs of a form's hash and its place in `forms` plus one, open-addressed, so that a look-up cuts no string. */
  private slots = new Int32Array(2 * 2048);
  private readonly words = new Map<string, Word>();
  private readonly terms = new Map<string, Term>();
  /** Stands for every address and over-long token, which are never part of a phrase and would only fill the cache. */
  readonly opaque: Form;

  constructor(
    private readonly pack: LanguagePack,
    private readonly stopwords: ReadonlySet<string>,
    private readonly acronyms: readonly string[],
  ) {
    this.opaque = new Form('@', this.word('@'), BARRIER);
  }

  get size(): number {
    return this.forms.length;
  }

  form(text: string, start = 0, end = text.length): Form {
    if (end - start > LONGEST_WORD) return this.opaque;
    let hash = 0;
    for (let i = start; i < end; i++) hash = hashStep(hash, text.charCodeAt(i));
    return this.hashedForm(text, start, end, hash);
  }

  hashedForm(text: string, start: number, end: number, hash: number): Form {
    const { slots, forms } = this;
    const mask = slots.length - 2;
    const length = end - start;
    let slot = (Math.imul(hash, 0x9e3779b1) >>> 8) & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot] !== hash) continue;
      const form = forms[slots[slot + 1] - 1];
      const known = form.text;
      if (known.length !== length) continue;
      let same = 0;
      while (same < length && known.charCodeAt(same) === text.charCodeAt(start + same)) same++;
      if (same === length) return form;
    }
    return length > LONGEST_WORD ? this.opaque : this.add(text, start, end, hash, slot);
  }

  private add(text: string, start: number, end: number, hash: number, slot: number): Form {
    // A slice would keep the whole document alive for as long as the cache holds the word.
    const codes: number[] = [];
    for (let i = start; i < end; i++) codes.push(text.charCodeAt(i));
    const form = this.describe(String.fromCharCode(...codes));
    this.slots[slot] = hash;
    this.slots[slot + 1] = this.forms.push(form);
    if (this.forms.length * 4 > this.slots.length) this.grow();
    return form;
  }

  private grow(): void {
    const old = this.slots;
    const slots = new Int32Array(old.length * 2);
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = (Math.imul(old[from], 0x9e3779b1) >>> 8) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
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
    let term = this.terms.get(text);
    if (!term) {
      term = new Term(text);
      this.terms.set(text, term);
    }
    return term;
  }
}
