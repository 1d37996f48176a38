import { bytes, doubled, ints } from './arrays.js';
import {
  classAt,
  classes,
  codeAt,
  endOfRun,
  isLowerAt,
  NEWLINE,
  SPACE,
  UNSPACED,
  WORD,
  widthAt,
} from './characters.js';
import { endOfAddress, endOfCompound, endOfSymbol } from './compounds.js';
import type { Word } from './entry.js';
import type { LanguagePack } from './language-pack.js';
import { type Lexicon, OPAQUE, stepFirst, stepSecond } from './lexicon.js';

/** `Intl.Segmenter` takes quadratic time on Node 20, so it gets short pieces. */
const SEGMENTER_PIECE = 200;
/** Decomposed kana's voicing marks, which have no script, and punctuation: a call for each clause would be slow. */
const WITHIN_PIECES = new Set(Array.from('\u3099\u309a，。、；：', (character) => character.charCodeAt(0)));
let segmenter: Intl.Segmenter | undefined;

const BLANK = 32;
const DOT = 46;
const LINE_END_HYPHEN = /[-\u2010\u2011]\s+/;

// What an ASCII character does to the run of letters before it. With none of these, `scanUnusual` has to look.
const SEPARATES = 1;
const STANDS_ALONE = 2;
const STANDS_ALONE_BEFORE_SPACE = 3;
const ROLES = new Uint8Array(128);
for (const character of ' \n\r\t') ROLES[character.charCodeAt(0)] = SEPARATES;
for (const character of '()[]{}<>;"`!?*=$') ROLES[character.charCodeAt(0)] = STANDS_ALONE;
for (const character of '.,:') ROLES[character.charCodeAt(0)] = STANDS_ALONE_BEFORE_SPACE;

function roleOf(code: number): number {
  return code < 128 ? ROLES[code] : 0;
}

/** How many characters are hashed at a time. */
const BLOCK = 1024;
const RUN = 4;
/** For each character of the block that is no letter: its place, its code, and the two hashes of the letters before it. */
const runs = new Int32Array(RUN * (BLOCK + 1));
/** By run: what `Lexicon.glance` found. */
const glances = new Int32Array(BLOCK + 1);

/** Fills `runs`, and returns where they end. It has no branches, since the end of a word cannot be predicted. */
function hashRuns(text: string, start: number): number {
  const end = Math.min(text.length, start + BLOCK);
  let at = 0;
  let first = 0;
  let second = 0;
  for (let position = start; position < end; position++) {
    const code = codeAt(text, position);
    const isLetter = (classes[code] << 31) >> 31;
    runs[at] = position;
    runs[(at + 1) | 0] = code;
    runs[(at + 2) | 0] = first;
    runs[(at + 3) | 0] = second;
    at = (at + (RUN & ~isLetter)) | 0;
    first = stepFirst(first, code) & isLetter;
    second = stepSecond(second, first) & isLetter;
  }
  runs[at] = end;
  runs[at + 1] = BLANK;
  runs[at + 2] = first;
  runs[at + 3] = second;
  return end === text.length ? at + RUN : at;
}

/** Collects the tokens of a document's fields. Offsets are into each field's own string. */
export class Tokenizer {
  size = 0;
  formIds: Int32Array;
  flags: Uint8Array;
  starts: Int32Array;
  ends: Int32Array;
  /** The tokens that a hyphen breaks over a line end. */
  private readonly wrapped: number[] = [];

  constructor(
    private readonly lexicon: Lexicon,
    private readonly pack: LanguagePack,
    characters: number,
  ) {
    this.starts = ints((characters >> 2) + 8);
    this.ends = ints(this.starts.length);
    this.formIds = ints(this.starts.length);
    this.flags = bytes(this.starts.length);
  }

  scan(text: string): void {
    let position = 0;
    while (position < text.length) {
      const runsEnd = hashRuns(text, position);
      position = runsEnd > 0 ? this.scanRuns(text, position, runsEnd) : this.scanUnusual(text, position, position);
    }
  }

  /** Reads the block that `hashRuns` has hashed from `from` on, and returns where to go on. */
  private scanRuns(text: string, from: number, runsEnd: number): number {
    const { lexicon } = this;
    for (let run = 0; run < runsEnd; run += RUN) glances[run >> 2] = lexicon.glance(runs[run + 2], runs[run + 3]);
    let position = from;
    let start = from;
    for (let run = 0; run < runsEnd; start = runs[run] + 1, run += RUN) {
      const end = runs[run];
      const code = runs[run + 1];
      let role = roleOf(code);
      if (role === STANDS_ALONE_BEFORE_SPACE) {
        // A lone letter and a dot may be an initial.
        const isBeforeSpace = end + 1 === text.length || roleOf(codeAt(text, end + 1)) === SEPARATES;
        role = isBeforeSpace && !(code === DOT && end === start + 1) ? STANDS_ALONE : 0;
      }
      if (role === 0 || position !== start) {
        while (position <= end) position = this.scanUnusual(text, position, position === start ? end : position);
        continue;
      }
      if (end > start)
        this.add(glances[run >> 2] || lexicon.findHashed(text, start, end, runs[run + 2], runs[run + 3]), start, end);
      if (role === STANDS_ALONE) this.addSpan(text, end, end + 1);
      position = end + 1;
    }
    return position;
  }

  /** Reads the token at `start`, whose first plain letters end at `plainEnd`, and returns where to go on. */
  private scanUnusual(text: string, start: number, plainEnd: number): number {
    const kind = classAt(text, start);
    if (kind === SPACE || kind === NEWLINE) return start + 1;
    if (kind === UNSPACED) return this.segment(text, start);
    if (kind !== WORD) return this.addSpan(text, start, endOfSymbol(text, start, widthAt(text, start), this.pack));

    const lettersEnd = endOfRun(text, plainEnd, WORD);
    const end = endOfCompound(text, start, lettersEnd, this.pack);
    const mayBeAddress = end < text.length && ':/@.+%'.includes(text[end]) && classAt(text, end + 1) !== SPACE;
    const addressEnd = mayBeAddress || text.startsWith('www.', start) ? endOfAddress(text, start) : -1;
    if (addressEnd >= end) {
      this.add(OPAQUE, start, addressEnd);
      return addressEnd;
    }
    if (end > lettersEnd && LINE_END_HYPHEN.test(text.slice(start, end))) this.wrapped.push(this.size);
    return this.addSpan(text, start, end);
  }

  private segment(text: string, start: number): number {
    segmenter ??= new Intl.Segmenter('und', { granularity: 'word' });
    let end = start;
    while (end < start + SEGMENTER_PIECE && (classAt(text, end) === UNSPACED || WITHIN_PIECES.has(codeAt(text, end)))) {
      end += widthAt(text, end);
    }
    const isCut = end >= start + SEGMENTER_PIECE;
    for (const { index, segment } of segmenter.segment(text.slice(start, end))) {
      const wordEnd = start + index + segment.length;
      // The last word of a cut piece may go on, so the next piece starts with it.
      if (isCut && wordEnd === end && index > 0) return start + index;
      this.addSpan(text, start + index, wordEnd);
    }
    return end;
  }

  /** Gives each word that a line end broke its whole spelling: with its hyphen only where the document or its look says so. */
  mendWrappedWords(): void {
    if (this.wrapped.length === 0) return;
    const { formIds, lexicon } = this;
    const forms = lexicon.entries;
    const words = new Set<Word>();
    for (let token = 0; token < this.size; token++) words.add(forms[formIds[token]].word);
    for (const token of this.wrapped) {
      const parts = forms[formIds[token]].text.split(LINE_END_HYPHEN);
      const hyphenated = lexicon.find(parts.join('-'));
      const joined = lexicon.find(parts.join(''));
      const looksCompound =
        /\d$/.test(parts[0]) || forms[joined >>> 8].text.includes('-') || !isLowerAt(parts.at(-1) ?? '', 0);
      const keepsHyphen =
        !words.has(forms[joined >>> 8].word) && (looksCompound || words.has(forms[hyphenated >>> 8].word));
      this.setForm(token, keepsHyphen ? hyphenated : joined);
    }
  }

  private addSpan(text: string, start: number, end: number): number {
    this.add(this.lexicon.find(text, start, end), start, end);
    return end;
  }

  private add(found: number, start: number, end: number): void {
    const token = this.size++;
    if (token === this.starts.length) this.makeRoom();
    this.setForm(token, found);
    this.starts[token] = start;
    this.ends[token] = end;
  }

  private setForm(token: number, found: number): void {
    this.formIds[token] = found >>> 8;
    this.flags[token] = found;
  }

  private makeRoom(): void {
    const flags = bytes(2 * this.flags.length);
    flags.set(this.flags);
    this.flags = flags;
    this.formIds = doubled(this.formIds);
    this.starts = doubled(this.starts);
    this.ends = doubled(this.ends);
  }
}
