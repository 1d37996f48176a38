import { bytes, ints } from '../../text/arrays.js';
import { HashIndex } from '../../text/hash.js';
import { decodeNumbers, encodeNumbers } from '../../text/model-file.js';

/** What is counted about a word or phrase, in documents: each is a column of `Memory`. */
export const SEEN = 0;
/** Where it stood in the text and was a keyword. */
export const CHOSEN = 1;
/** Where it was a keyword, in the text or not. */
export const ASSIGNED = 2;
/** Where it stood in the text and was a keyword or part of one. */
export const PART = 3;
/** Where it was a keyword in the plural. */
export const PLURAL = 4;
export const COLUMNS = 5;

/** A count is stored in one byte, as log2(1 + count) in this many steps a doubling. */
export const STEPS = 12;

export function toLevel(count: number): number {
  return Math.min(255, Math.round(STEPS * Math.log2(1 + count)));
}

export const COUNT_OF_LEVEL = Float64Array.from({ length: 256 }, (_, level) => 2 ** (level / STEPS) - 1);

export interface MemoryFile {
  documents: number;
  /** Sorted hashes of keys, and `COLUMNS` levels for each. */
  hashes: string;
  levels: string;
}

/** How often the words and phrases of a labelled collection were keywords. */
export class Memory {
  private readonly index: HashIndex;
  /** A row of zeros, then a row for each hash. */
  readonly levels: Uint8Array;
  /** The level of a word that every document holds. */
  readonly levelOfAll: number;

  constructor(
    readonly documents: number,
    readonly hashes: Int32Array,
    levels: Uint8Array,
  ) {
    this.index = new HashIndex(hashes);
    this.levels = levels;
    this.levelOfAll = toLevel(documents);
  }

  static read({ documents, hashes, levels }: MemoryFile): Memory {
    return new Memory(documents, decodeNumbers(hashes, Int32Array), decodeNumbers(levels, Uint8Array));
  }

  toJSON(): MemoryFile {
    return { documents: this.documents, hashes: encodeNumbers(this.hashes), levels: encodeNumbers(this.levels) };
  }

  /** Where the levels of a scrambled hash begin: at the row of zeros, 0, if it is unknown. */
  rowOf(hash: number): number {
    return (this.index.find(hash) + 1) * COLUMNS;
  }

  /** A copy of the levels of some scrambled hashes, and where each one's begin in it: at 0, the zeros, if it is unknown. */
  excerpt(hashes: Int32Array): { levels: Uint8Array; rows: Int32Array } {
    const rows = this.index.findAll(hashes);
    const sources = ints(rows.length + 2);
    let count = 1;
    // Without a branch, as in `findAll`.
    for (let at = 0; at < rows.length; at++) {
      const isKnown = ~(rows[at] >> 31);
      sources[count] = (rows[at] + 1) * COLUMNS;
      rows[at] = (count * COLUMNS) & isKnown;
      count -= isKnown;
    }
    const levels = bytes(count * COLUMNS);
    const all = this.levels;
    for (let column = 0; column < COLUMNS; column++) {
      for (let row = 1; row < count; row++) levels[row * COLUMNS + column] = all[sources[row] + column];
    }
    return { levels, rows };
  }
}

export const NO_MEMORY = new Memory(0, new Int32Array(), new Uint8Array(COLUMNS));
