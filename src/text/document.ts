import type { Occurrence, TextRecord } from '../types.js';
import { type Acronym, findAcronyms } from './acronyms.js';
import { codeAt } from './characters.js';
import type { Form, Term } from './entry.js';
import { markExpressions } from './expressions.js';
import { SENTENCE_START, UNSPACED_WORD } from './flags.js';
import { appendTerm } from './hash.js';
import type { Language } from './language.js';
import type { Lexicon } from './lexicon.js';
import { markSentences } from './sentences.js';
import { NOUN } from './tags.js';
import type { TermLevel, Terms } from './terms.js';
import { Tokenizer } from './tokenizer.js';

const APOSTROPHE = 39;
const HEADING = /^\s{0,20}\S[^\n]{0,300}(?=\n[^\S\n]{0,20}\n)/;

/** A text, analysed once: parallel arrays with an entry per token, the title's first. Punctuation is a token too. */
export class Document {
  readonly title: string;
  readonly text: string;
  readonly length: number;
  /** How many of the tokens belong to the title. */
  readonly titleLength: number;
  /** Each form's id in `lexicon`. */
  readonly formIds: Int32Array;
  /** See flags.ts. */
  readonly flags: Uint8Array;
  /** UTF-16 offsets into the token's own field. */
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  /** See expressions.ts. */
  readonly expressionStarts: ReadonlySet<number>;

  private knownForms: Form[] | undefined = undefined;
  private knownSentenceStarts: number[] | undefined = undefined;
  private knownAcronyms: Acronym[] | undefined = undefined;
  private knownTags: Uint8Array | undefined = undefined;
  private readonly knownTerms: Record<TermLevel, Terms | undefined> = {
    word: undefined,
    lemma: undefined,
    stem: undefined,
  };

  constructor(
    record: TextRecord,
    readonly language: Language,
    readonly lexicon: Lexicon,
  ) {
    this.title = record.title ?? '';
    this.text = record.text;
    const tokenizer = new Tokenizer(lexicon, language.pack, this.title.length + this.text.length);
    tokenizer.scan(this.title);
    this.titleLength = tokenizer.size;
    tokenizer.scan(this.text);
    tokenizer.mendWrappedWords();

    this.length = tokenizer.size;
    this.formIds = tokenizer.formIds;
    this.flags = tokenizer.flags.subarray(0, this.length);
    this.starts = tokenizer.starts;
    this.ends = tokenizer.ends;
    markSentences(this, this.title, 0, this.titleLength);
    markSentences(this, this.text, this.titleLength, this.length);
    this.expressionStarts = markExpressions(this);
  }

  form(token: number): Form {
    return this.lexicon.entries[this.formIds[token]];
  }

  /** Every token's form. The fastest methods look at only a few, and use `form`. */
  get forms(): readonly Form[] {
    if (!this.knownForms) {
      this.knownForms = new Array(this.length);
      for (let token = 0; token < this.length; token++) this.knownForms[token] = this.form(token);
    }
    return this.knownForms;
  }

  /** Each sentence's first token, and then `length`: sentence i runs from entry i to entry i + 1. */
  get sentenceStarts(): readonly number[] {
    if (!this.knownSentenceStarts) {
      const starts: number[] = [];
      for (let token = 0; token < this.length; token++) if (this.flags[token] & SENTENCE_START) starts.push(token);
      starts.push(this.length);
      this.knownSentenceStarts = starts;
    }
    return this.knownSentenceStarts;
  }

  /** How many tokens head the document: the title's or, without one, those of a short first paragraph. */
  get headingLength(): number {
    if (this.titleLength > 0) return this.titleLength;
    const headingEnd = HEADING.exec(this.text)?.[0].length ?? 0;
    let token = 0;
    while (token < this.length && this.ends[token] <= headingEnd) token++;
    return token < this.length ? token : 0;
  }

  get sentenceCount(): number {
    return this.sentenceStarts.length - 1;
  }

  /** Parts of speech (see tags.ts), or undefined for a language with no tagger. Needs `language.loadTagger()` first. */
  get tags(): Uint8Array | undefined {
    if (!this.knownTags) {
      this.knownTags = this.language.tagger?.tag(this);
      for (const start of this.expressionStarts) this.knownTags?.fill(NOUN, start, start + 2);
    }
    return this.knownTags;
  }

  get acronyms(): readonly Acronym[] {
    this.knownAcronyms ??= findAcronyms(this);
    return this.knownAcronyms;
  }

  terms(level: TermLevel): Terms {
    this.knownTerms[level] ??= this.lexicon.numbering.number(this.formIds, this.length, level);
    return this.knownTerms[level];
  }

  /** The terms themselves, by their numbers. */
  termList(level: TermLevel): Term[] {
    const { size, termIds } = this.terms(level);
    const list = new Array<Term>(size);
    for (let id = 0; id < size; id++) list[id] = this.lexicon.entries[termIds[id]];
    return list;
  }

  /** Whether the word is spelt otherwise than its singular, hyphens aside. */
  isPlural(token: number): boolean {
    const { word } = this.form(token);
    return word.length !== word.lemma.length;
  }

  /** Where the `length` tokens from `start` stand in the caller's strings. */
  occurrence(start: number, length: number): Occurrence {
    return {
      field: start < this.titleLength ? 'title' : 'text',
      start: this.starts[start],
      end: this.ends[start + length - 1],
    };
  }

  /** The tokens as the text spells them, on one line and with single spaces. */
  spelling(start: number, length: number): string {
    let text = this.form(start).text;
    for (let token = start + 1; token < start + length; token++) {
      text += this.starts[token] === this.ends[token - 1] ? this.form(token).text : ` ${this.form(token).text}`;
    }
    return text;
  }

  /** The normal form of the tokens: lower case, singular, with spaces for hyphens. */
  key(start: number, length: number): string {
    let key = this.form(start).word.lemma.text;
    for (let token = start + 1; token < start + length; token++) {
      const { text } = this.form(token).word.lemma;
      const isJoined = this.flags[token] & this.flags[token - 1] & UNSPACED_WORD || codeAt(text, 0) === APOSTROPHE;
      key += isJoined ? text : ` ${text}`;
    }
    return key;
  }

  /** `hashText` of the key, without building it. */
  hash(start: number, length: number): number {
    let hash = 0;
    for (let token = start; token < start + length; token++) {
      hash = appendTerm(hash, this.form(token).word.lemma);
    }
    return hash;
  }
}
