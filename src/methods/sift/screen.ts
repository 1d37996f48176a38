// Sift's first stage: a logistic model over hashed traits, cheap enough to score every n-gram. The traits of a
// phrase's first and last token are summed once for all phrases that share it.
import { floats } from '../../text/arrays.js';
import { BARRIER, STOPWORD } from '../../text/flags.js';
import type { Evidence } from './evidence.js';
import { EDGE_SLOTS, MOST_SLOTS, Traits, WORD_SLOTS } from './traits.js';

/** Weights count in steps of this. As bytes, the whole table stays in the processor's cache; training needs fractions. */
export const WEIGHT_UNIT = 1 / 80;
export type ScreenWeights = Int8Array | Float32Array;

/** The first stage's logits. `total` is the sum of the parts, and -Infinity for a candidate that is not live. */
export interface Screening {
  traits: Traits;
  total: Float64Array;
  /** By candidate: the means over its occurrences. */
  opening: Float64Array;
  closing: Float64Array;
  /** By token. */
  openingAt: Float64Array;
  closingAt: Float64Array;
  wordAt: Float64Array;
}

const slots = new Int32Array(MOST_SLOTS);

function sumOf(weights: ScreenWeights, count: number): number {
  let sum = 0;
  for (let at = 0; at < count; at++) sum += weights[slots[at]];
  return sum * WEIGHT_UNIT;
}

export function screen(evidence: Evidence, weights: ScreenWeights): Screening {
  const traits = new Traits(evidence);
  const { candidates, document, live, layout } = evidence;
  const { spans, ofSpan, starts, lengths, counts, size } = candidates;
  const openingAt = floats(document.length);
  const closingAt = floats(document.length);
  const wordAt = floats(document.length);
  for (let token = 0; token < layout.bodyEnd; token++) {
    if (document.flags[token] & BARRIER) continue;
    traits.word(token, slots);
    wordAt[token] = sumOf(weights, WORD_SLOTS);
    if (document.flags[token] & STOPWORD) continue;
    traits.edge(token, -1, slots);
    openingAt[token] = sumOf(weights, EDGE_SLOTS);
    traits.edge(token, 1, slots);
    closingAt[token] = sumOf(weights, EDGE_SLOTS);
  }

  const opening = floats(size);
  const closing = floats(size);
  for (let span = 0; span < spans.size; span++) {
    opening[ofSpan[span]] += openingAt[spans.starts[span]];
    closing[ofSpan[span]] += closingAt[spans.starts[span] + spans.lengths[span] - 1];
  }
  const total = floats(size).fill(-Infinity);
  for (let at = 0; at < live.length; at++) {
    const candidate = live[at];
    opening[candidate] /= counts[candidate];
    closing[candidate] /= counts[candidate];
    let words = 0;
    for (let token = starts[candidate]; token < starts[candidate] + lengths[candidate]; token++) words += wordAt[token];
    total[candidate] =
      sumOf(weights, traits.phrase(candidate, slots)) +
      opening[candidate] +
      closing[candidate] +
      words / lengths[candidate];
  }
  return { traits, total, opening, closing, openingAt, closingAt, wordAt };
}
