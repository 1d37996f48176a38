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
    const bucket = (hash ^ 0x80000000) >>> this.shift;
    const bits = filterBits(hash);
    if ((this.filter[bucket] & bits) !== bits) return -1;
    const end = this.bucketStarts[bucket + 1];
    for (let row = this.bucketStarts[bucket]; row < end; row++) {
      if (this.hashes[row] === hash) return row;
    }
    return -1;
  }
}
