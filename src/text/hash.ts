import { ints } from './arrays.js';
import { codeAt } from './characters.js';

// A polynomial hash that skips spaces. A phrase's hash follows from its words' hashes without building
// the string, and "data set", "data-set" and "dataset" share one entry in the shipped tables.
const BASE = 0x2c9277b5;

export function hashStep(hash: number, code: number): number {
  return (Math.imul(hash, BASE) + code) | 0;
}

export function hashText(text: string, start = 0): number {
  let hash = 0;
  for (let i = start, { length } = text; i < length; i++) {
    const code = codeAt(text, i);
    if (code !== 32) hash = hashStep(hash, code);
  }
  return hash;
}

/** What a hash is multiplied by when `text` is appended to the hashed string. */
export function hashShift(text: string): number {
  let shift = 1;
  for (let i = 0, { length } = text; i < length; i++) {
    if (codeAt(text, i) !== 32) shift = Math.imul(shift, BASE);
  }
  return shift;
}

/** The hash of a phrase with one more term. */
export function appendTerm(hash: number, term: { hash: number; shift: number }): number {
  return (Math.imul(hash, term.shift) + term.hash) | 0;
}

/** Spreads a hash evenly over 32 bits; `salt` keeps different uses of one string apart. */
export function scramble(hash: number, salt = 0): number {
  let mixed = hash ^ Math.imul(salt, 0x9e3779b1);
  mixed = Math.imul(mixed ^ (mixed >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return mixed ^ (mixed >>> 16);
}

function filterBits(hash: number): number {
  return (1 << (hash & 15)) | (1 << ((hash >> 4) & 15));
}

/** Finds the row of a scrambled hash in a sorted list of them, in constant time and with no load-time hashing. */
export class HashIndex {
  private readonly shift: number;
  private readonly bucketStarts: Int32Array;
  /** Two bits for each hash. Most phrases are in no table, and this small array says so without a read of the large ones. */
  private readonly filter: Uint16Array;

  constructor(readonly hashes: Int32Array) {
    this.shift = Math.min(31, Math.clz32(hashes.length) + 2);
    const buckets = 2 ** (32 - this.shift);
    const starts = new Int32Array(buckets + 1);
    const filter = new Uint16Array(buckets);
    const { shift } = this;
    let filled = 0;
    for (let row = 0; row < hashes.length; row++) {
      const bucket = (hashes[row] ^ 0x80000000) >>> shift;
      filter[bucket] |= filterBits(hashes[row]);
      while (filled <= bucket) starts[filled++] = row;
    }
    starts.fill(hashes.length, filled);
    this.filter = filter;
    this.bucketStarts = starts;
  }

  /** The hash's row, or -1. */
  find(hash: number): number {
    const bucket = this.bucketOf(hash);
    const bits = filterBits(hash);
    return (this.filter[bucket] & bits) === bits ? this.search(hash, this.bucketStarts[bucket]) : -1;
  }

  /** `find` for each hash. Its steps are loops without branches, whose reads wait for memory together and not in turn. */
  findAll(sought: Int32Array): Int32Array {
    const { filter, bucketStarts, hashes } = this;
    const rows = ints(sought.length);
    const likely = ints(sought.length + 1);
    let count = 0;
    for (let at = 0; at < sought.length; at++) {
      const missing = filterBits(sought[at]) & ~filter[this.bucketOf(sought[at])];
      rows[at] = -1;
      likely[count] = at;
      count -= (missing - 1) >> 31;
    }
    for (let at = 0; at < count; at++) rows[likely[at]] = bucketStarts[this.bucketOf(sought[likely[at]])];
    // The filter passed, so the bucket has a first row.
    for (let at = 0; at < count; at++)
      rows[likely[at]] += ((hashes[rows[likely[at]]] >> 1) - (sought[likely[at]] >> 1)) >>> 31;
    for (let at = 0; at < count; at++) rows[likely[at]] = this.search(sought[likely[at]], rows[likely[at]]);
    return rows;
  }

  private bucketOf(hash: number): number {
    return (hash ^ 0x80000000) >>> this.shift;
  }

  private search(hash: number, from: number): number {
    const { hashes } = this;
    let row = from;
    while (row < hashes.length && hashes[row] < hash) row++;
    return row < hashes.length && hashes[row] === hash ? row : -1;
  }
}
