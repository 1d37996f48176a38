import { doubled, floats, ints } from '../text/arrays.js';
import type { Document } from '../text/document.js';
import { isContent } from '../text/flags.js';
import { hasTag } from '../text/tags.js';
import { PairGraph, pageRank, type WalkOptions } from './pagerank.js';

export interface WordGraphOptions extends WalkOptions {
  /** Two words are linked where they stand fewer than this many tokens apart. */
  window: number;
  /** The parts of speech that become nodes; see `tagSet`. */
  tags: number;
  /** Whether a link weighs as much as it is frequent. */
  weighted: boolean;
  /** Whether the walk prefers words that stand early and often. */
  positional: boolean;
}

/** Keeps the first of each repeated pair, and returns where the pairs now end. */
function dropRepeats(pairs: Int32Array, end: number): number {
  const shift = Math.clz32(end + 1);
  const slots = ints(2 ** (32 - shift));
  const mask = slots.length - 1;
  let kept = 0;
  for (let at = 0; at < end; at += 2) {
    const low = Math.min(pairs[at], pairs[at + 1]);
    const high = Math.max(pairs[at], pairs[at + 1]);
    let slot = Math.imul(Math.imul(low + 1, 0x2c9277b5) + high, 0x9e3779b1) >>> shift;
    while (slots[slot] !== 0 && (pairs[slots[slot] - 2] !== low || pairs[slots[slot] - 1] !== high))
      slot = (slot + 1) & mask;
    if (slots[slot] !== 0) continue;
    pairs[kept++] = low;
    pairs[kept++] = high;
    slots[slot] = kept;
  }
  return kept;
}

/** PageRank over the words that stand near each other. The result is by stem number, and 0 for what is no node. */
export function rankWords(document: Document, options: WordGraphOptions): Float64Array {
  const { flags, length, tags } = document;
  const { ids, size: termCount } = document.terms('stem');
  const { window } = options;
  const nodeOfStem = ints(termCount).fill(-1);
  const places = ints(length);
  const nodes = ints(length);
  let pairs = ints(length * Math.min(window, 4) + 2);
  let end = 0;
  let size = 0;
  let count = 0;
  for (let token = 0; token < length; token++) {
    if (!isContent(flags[token]) || (tags && !hasTag(options.tags, tags[token]))) continue;
    if (nodeOfStem[ids[token]] < 0) nodeOfStem[ids[token]] = size++;
    const node = nodeOfStem[ids[token]];
    for (let before = count - 1; before >= 0 && token - places[before] < window; before--) {
      if (nodes[before] === node) continue;
      if (end === pairs.length || end + 1 === pairs.length) pairs = doubled(pairs);
      pairs[end++] = node;
      pairs[end++] = nodes[before];
    }
    places[count] = token;
    nodes[count++] = node;
  }

  const bias = options.positional ? floats(size) : undefined;
  if (bias) for (let at = 0; at < count; at++) bias[nodes[at]] += 1 / (places[at] + 1);
  const ranks = pageRank(new PairGraph(size, pairs, options.weighted ? end : dropRepeats(pairs, end)), options, bias);
  const weights = floats(termCount);
  for (let stem = 0; stem < termCount; stem++) if (nodeOfStem[stem] >= 0) weights[stem] = ranks[nodeOfStem[stem]];
  return weights;
}
