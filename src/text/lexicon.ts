import { codeAt, fold } from './characters.js';
import { Entry, type Term, type Word } from './entry.js';
import { BARRIER, SENTENCE_START, STOPWORD, spellingFlags, UPPERCASE } from './flags.js';
import type { LanguagePack } from './language-pack.js';
import { TermNumbering } from './terms.js';

const LONGEST_WORD = 120;

/** A slot holds an entry's two hashes, and its id times 256 plus its flags. */
const SLOT = 3;
/** No spelling has this flag. In a slot, it marks a lemma or stem that no text has spelt yet. */
const UNSPELT = SENTENCE_START;

// Two 32-bit hashes stand for a spelling, which spares comparing it. Both start at 0. They are seeded anew in each
// process, so that no one can craft a word that is taken for another.
const SEED = (Math.random() * 2 ** 29) | 0;

export function stepFirst(hash: number, code: number): number {
  return Math.imul(hash ^ (code + SEED), 0x01000193);
}

/** `first` is the other hash after the same character. */
export function stepSecond(hash: number, first: number): number {
  return (Math.imul(hash, 0x2c9277b5) + (first >>> 7)) | 0;
}

const hashes = new Int32Array(2);

/** Leaves the two hashes in `hashes`. */
function hashSpelling(text: string, start: number, end: number): void {
  let first = 0;
  let second = 0;
  for (let i = start; i < end; i++) {
    first = stepFirst(first, codeAt(text, i));
    second = stepSecond(second, first);
  }
  hashes[0] = first;
  hashes[1] = second;
}

/** What is found for every address and over-long token: entry 0. Each of their own would only fill the cache. */
export const OPAQUE = BARRIER;

/** V8 copies a short slice, but a longer one would keep the whole document alive for as long as the cache holds the word. */
function detached(text: string, start: number, end: number): string {
  return end - start < 13
    ? text.slice(start, end)
    : [text.slice(start, start + 1), text.slice(start + 1, end)].join('');
}

/** Whether the text is lower-case ASCII letters, as most new words are. This loop is quicker than a regular expression. */
function isPlainWord(text: string): boolean {
  for (let i = 0, { length } = text; i < length; i++) if (codeAt(text, i) < 97 || codeAt(text, i) > 122) return false;
  return text !== '';
}

/** Every string met so far, so that the work per distinct word is done once. `Language` replaces it when it is full. */
export class Lexicon {
  /** By id. */
  readonly entries: Entry[] = [];
  readonly numbering = new TermNumbering(this);
  /** The content words of fixed expressions have the ids below this, so that one comparison finds them. */
  readonly anchorCount: number;
  private slots = new Int32Array(SLOT * 1024);
  private shift = 32 - 10;

  constructor(
    private readonly pack: LanguagePack,
    private readonly stopwords: ReadonlySet<string>,
    private readonly acronyms: readonly string[],
  ) {
    this.find('@');
    for (const word of pack.expressions?.flatMap((expression) => expression.split(' ')) ?? []) {
      if (stopwords.has(word)) continue;
      for (const spelling of [word, word[0].toUpperCase() + word.slice(1), word.toUpperCase()]) this.find(spelling);
    }
    this.anchorCount = this.entries.length;
  }

  /** The form that the text spells from `start` to `end`, as its id times 256 plus its flags. */
  find(text: string, start = 0, end = text.length): number {
    hashSpelling(text, start, end);
    return this.findHashed(text, start, end, hashes[0], hashes[1]);
  }

  findHashed(text: string, start: number, end: number, first: number, second: number): number {
    const found = this.slots[this.slotOf(first, second) + 2];
    return found !== 0 && !(found & UNSPELT) ? found : this.learn(text, start, end, first, second);
  }

  /** As `findHashed` for most known forms, and 0 for the rest. It has no branches, so that many calls wait for memory together. */
  glance(first: number, second: number): number {
    const { slots } = this;
    const slot = this.homeOf(first);
    const found = slots[slot + 2];
    const difference = (slots[slot] ^ first) | (slots[slot + 1] ^ second) | (found & UNSPELT);
    return found & ~((difference | (0 - difference)) >> 31);
  }

  private homeOf(first: number): number {
    return (Math.imul(first, 0x9e3779b1) >>> this.shift) * SLOT;
  }

  /** Where the hashes are, or else where they belong. */
  private slotOf(first: number, second: number): number {
    const { slots } = this;
    let slot = this.homeOf(first);
    while (slots[slot + 2] !== 0 && (slots[slot] !== first || slots[slot + 1] !== second)) {
      slot = slot + SLOT < slots.length ? slot + SLOT : 0;
    }
    return slot;
  }

  private learn(text: string, start: number, end: number, first: number, second: number): number {
    if (end - start > LONGEST_WORD) return OPAQUE;
    const form = this.entryFor(detached(text, start, end), first, second);
    this.describe(form);
    const found = (form.id << 8) | form.flags;
    this.store(first, second, found);
    return found;
  }

  private entryFor(text: string, first: number, second: number): Entry {
    const { entries } = this;
    const found = this.slots[this.slotOf(first, second) + 2];
    if (found !== 0) return entries[found >>> 8];
    const entry = new Entry(text, entries.length, this);
    if (2 * SLOT * entries.push(entry) > this.slots.length) this.grow();
    this.store(first, second, (entry.id << 8) | UNSPELT);
    return entry;
  }

  private term(text: string): Entry {
    hashSpelling(text, 0, text.length);
    return this.entryFor(text, hashes[0], hashes[1]);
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

  private describe(form: Entry): void {
    const { text } = form;
    const isPlain = isPlainWord(text);
    const folded = isPlain ? text : fold(text);
    form.flags = isPlain ? 0 : spellingFlags(text);
    if (folded === text && !(form.flags & BARRIER) && this.stopwords.has(text)) {
      form.flags |= STOPWORD;
      if (!isPlain) form.lemma = this.lemmaOf(form, text);
    } else if (folded === text || (form.flags & UPPERCASE && this.acronyms.includes(text))) {
      // "US", "IT" and "WHO" are other words than "us", "it" and "who".
      const singular = text.length <= 2 ? text : (this.pack.singular ?? this.pack.stem)(text);
      if (!isPlain) form.lemma = this.lemmaOf(form, singular);
      else if (singular !== text) form.lemma = this.term(singular);
    } else {
      const found = this.find(folded);
      form.word = this.entries[found >>> 8].word;
      form.flags |= found & STOPWORD;
    }
  }

  private lemmaOf(word: Entry, singular: string): Entry {
    const text = word.text.length > 2 && singular.includes('-') ? singular.replaceAll('-', ' ') : singular;
    const lemma = text === word.text ? word : this.term(text);
    if (text.includes(' ', 1)) lemma.front = this.term(text.slice(0, text.lastIndexOf(' ')));
    return lemma;
  }

  stemOf(word: Word): Term {
    const stem = this.pack.stem(word.text);
    return stem === word.text ? word : this.term(stem);
  }
}
