import { doubled, ints } from '../text/arrays.js';
import type { Document } from '../text/document.js';
import type { TermLevel } from '../text/terms.js';

/** Stretches of tokens, in the text's order of their starts. */
export class Spans {
  size = 0;
  starts: Int32Array;
  lengths: Int32Array;

  constructor(expected: number) {
    this.starts = ints(Math.ceil(expected) + 4);
    this.lengths = ints(this.starts.length);
  }

  add(start: number, length: number): void {
    if (this.size === this.starts.length) {
      this.starts = doubled(this.starts);
      this.lengths = doubled(this.lengths);
    }
    this.starts[this.size] = start;
    this.lengths[this.size++] = length;
  }
}

/** The distinct phrases among some spans, numbered in order of first occurrence. */
export class Candidates {
  readonly size: number;
  /** By candidate: the first token and the length of its first span, and how many spans it has. */
  readonly starts: Int32Array;
  readonly lengths: Int32Array;
  readonly counts: Int32Array;
  /** By span: its candidate. */
  readonly ofSpan: Int32Array;

  constructor(
    readonly document: Document,
    readonly spans: Spans,
    level: TermLevel,
  ) {
    // Nothing else needs the words numbered, and no result depends on the numbers' values.
    const ids =
      level === 'word'
        ? document.lexicon.numbering.identify(document.formIds, document.length, level)
        : document.terms(level).ids;
    const starts = ints(spans.size);
    const lengths = ints(spans.size);
    const counts = ints(spans.size);
    const ofSpan = ints(spans.size);
    const shift = Math.clz32(spans.size + 1) - 1;
    const slots = ints(2 ** (32 - shift));
    const mask = slots.length - 1;
    let size = 0;
    for (let span = 0; span < spans.size; span++) {
      const start = spans.starts[span];
      const length = spans.lengths[span];
      let hash = 0;
      for (let token = start; token < start + length; token++) hash = Math.imul(hash + ids[token] + 1, 0x9e3779b1);
      let slot = hash >>> shift;
      let candidate = slots[slot] - 1;
      while (candidate >= 0 && !(lengths[candidate] === length && sameTerms(ids, starts[candidate], start, length))) {
        slot = (slot + 1) & mask;
        candidate = slots[slot] - 1;
      }
      if (candidate < 0) {
        candidate = size++;
        slots[slot] = size;
        starts[candidate] = start;
        lengths[candidate] = length;
      }
      counts[candidate]++;
      ofSpan[span] = candidate;
    }
    this.size = size;
    this.starts = starts;
    this.lengths = lengths;
    this.counts = counts;
    this.ofSpan = ofSpan;
  }

  /** As first spelt. */
  spelling(candidate: number): string {
    return this.document.spelling(this.starts[candidate], this.lengths[candidate]);
  }

  key(candidate: number): string {
    return this.document.key(this.starts[candidate], this.lengths[candidate]);
  }

  hash(candidate: number): number {
    return this.document.hash(this.starts[candidate], this.lengths[candidate]);
  }
}

/** Whether the `length` tokens from `a` and from `b` are the same terms. */
export function sameTerms(ids: Int32Array, a: number, b: number, length: number): boolean {
  for (let offset = 0; offset < length; offset++) if (ids[a + offset] !== ids[b + offset]) return false;
  return true;
}
