import { doubled, ints } from './arrays.js';
import { classAt, classes, endOfRun, isLowerAt, NEWLINE, SPACE, UNSPACED, WORD, widthAt } from './characters.js';
import { endOfAddress, endOfCompound, endOfSymbol } from './compounds.js';
import type { LanguagePack } from './language-pack.js';
import { type Lexicon, OPAQUE, SEED, stepFirst, stepSecond, type Word } from './lexicon.js';

/** `Intl.Segmenter` takes quadratic time on Node 20, so it gets short pieces. */
const SEGMENTER_PIECE = 200;
let segmenter: Intl.Segmenter | undefined;

const BLANK = 32;
const COMMA = 44;
const DOT = 46;
const LINE_END_HYPHEN = /[-\u2010\u2011]\s+/;

/** Collects the tokens of a document's fields. Offsets are into each field's own string. */
export class Tokenizer {
  size = 0;
  /** Each token's form id times 256, plus its flags. */
  found: Int32Array;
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
    this.found = ints(this.starts.length);
  }

  scan(text: string): void {
    const { lexicon } = this;
    const length = text.length;
    let position = 0;
    while (position < length) {
      const start = position;
      let code = text.charCodeAt(position);
      if (code === BLANK) {
        position++;
        continue;
      }
      let first = SEED;
      let second = 0;
      while (classes[code] === WORD) {
        first = stepFirst(first, code);
        second = stepSecond(second, first);
        code = ++position < length ? text.charCodeAt(position) : BLANK;
      }
      // Most tokens are a plain word before a space or a comma, or such a comma or full stop themselves.
      const beforeBlank = code !== BLANK && position + 1 < length && text.charCodeAt(position + 1) === BLANK;
      const plainEnd = beforeBlank && (code === COMMA || (code === DOT && position - start !== 1));
      if (position > start && (code === BLANK || plainEnd)) {
        this.add(lexicon.findHashed(text, start, position, first, second), start, position);
      } else if (plainEnd) {
        this.add(lexicon.find(text, start, ++position), start, position);
      } else {
        position = this.scanUnusual(text, start, position);
      }
    }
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
    // Decomposed kana carry their voicing in marks of no script.
    while (
      end < start + SEGMENTER_PIECE &&
      (classAt(text, end) === UNSPACED || text[end] === '\u3099' || text[end] === '\u309a')
    ) {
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
    const { found, lexicon } = this;
    const { forms } = lexicon;
    const words = new Set<Word>();
    for (let token = 0; token < this.size; token++) words.add(forms[found[token] >>> 8].word);
    for (const token of this.wrapped) {
      const parts = forms[found[token] >>> 8].text.split(LINE_END_HYPHEN);
      const hyphenated = lexicon.find(parts.join('-'));
      const joined = lexicon.find(parts.join(''));
      const looksCompound =
        /\d$/.test(parts[0]) || forms[joined >>> 8].text.includes('-') || !isLowerAt(parts.at(-1) ?? '', 0);
      const keepsHyphen =
        !words.has(forms[joined >>> 8].word) && (looksCompound || words.has(forms[hyphenated >>> 8].word));
      found[token] = keepsHyphen ? hyphenated : joined;
    }
  }

  private addSpan(text: string, start: number, end: number): number {
    this.add(this.lexicon.find(text, start, end), start, end);
    return end;
  }

  private add(found: number, start: number, end: number): void {
    const token = this.size++;
    if (token === this.starts.length) this.makeRoom();
    this.found[token] = found;
    this.starts[token] = start;
    this.ends[token] = end;
  }

  private makeRoom(): void {
    this.found = doubled(this.found);
    this.starts = doubled(this.starts);
    this.ends = doubled(this.ends);
  }
}
