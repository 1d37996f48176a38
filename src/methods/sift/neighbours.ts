// A user's labelled documents, kept as weighted terms, so that the most similar ones can vote for their keywords.
import { topIndexes } from '../../ranking/heap.js';
import { floats } from '../../text/arrays.js';
import { hashText, scramble } from '../../text/hash.js';
import { decodeNumbers, encodeNumbers } from '../../text/model-file.js';
import type { Evidence } from './evidence.js';
import { ASSIGNED, SEEN } from './memory.js';
import { logCount } from './row.js';

const TERMS_A_DOCUMENT = 60;
/** A term's entries past this many are not searched: it says little, and would make a query's time grow with the collection. */
const LONGEST_POSTINGS = 2000;
export const COLLECTION_LAYER = 2;

/** A unit vector: weights by scrambled hash. */
export type TermVector = Map<number, number>;

export interface Label {
  /** The collection's commonest spelling. */
  phrase: string;
  key: string;
}

export interface NeighboursFile {
  labels: Label[];
  /** By document: its labels' numbers, and how many terms it has. */
  documentLabels: number[][];
  termCounts: string;
  terms: string;
  weights: string;
}

/** The document's words and two-word phrases that the collection knows, by TF-IDF. */
export function termVector({ candidates, hashes, live, recalls, layout }: Evidence): TermVector {
  const { memory, levels, phraseRows } = recalls[COLLECTION_LAYER];
  const weights = floats(live.length).fill(-Infinity);
  live.forEach((candidate, at) => {
    const row = phraseRows[candidate];
    if (row === 0 || candidates.lengths[candidate] > 3) return;
    const count = candidates.counts[candidate] + (candidates.starts[candidate] < layout.headingEnd ? 2 : 0);
    const isLabel = levels[row + ASSIGNED] > 0;
    const share = isLabel ? 1.25 : candidates.lengths[candidate] === 1 ? 1 : 0.5;
    weights[at] = share * logCount(count) * (1 + memory.levelOfAll - levels[row + SEEN]);
  });
  const top = topIndexes(weights, TERMS_A_DOCUMENT);
  const norm = Math.hypot(...top.map((at) => weights[at]));
  return new Map(top.map((at) => [hashes[live[at]], weights[at] / norm]));
}

export class Neighbours {
  /** By label: its scrambled hash. */
  readonly hashes: number[];
  /** By term: pairs of a document and the term's weight in it. */
  private readonly postings = new Map<number, number[]>();

  constructor(
    readonly labels: readonly Label[],
    readonly documentLabels: readonly (readonly number[])[],
    private readonly vectors: readonly TermVector[],
  ) {
    this.hashes = labels.map(({ key }) => scramble(hashText(key)));
    vectors.forEach((vector, document) => {
      for (const [term, weight] of vector) {
        const entries = this.postings.get(term);
        if (!entries) this.postings.set(term, [document, weight]);
        else if (entries.length < 2 * LONGEST_POSTINGS) entries.push(document, weight);
      }
    });
  }

  static read(file: NeighboursFile): Neighbours {
    const terms = decodeNumbers(file.terms, Int32Array);
    const weights = decodeNumbers(file.weights, Uint8Array);
    let at = 0;
    const vectors = Array.from(decodeNumbers(file.termCounts, Uint8Array), (count) => {
      const vector: TermVector = new Map();
      for (const end = at + count; at < end; at++) vector.set(terms[at], weights[at] / 255);
      return vector;
    });
    return new Neighbours(file.labels, file.documentLabels, vectors);
  }

  toJSON(): NeighboursFile {
    const { vectors } = this;
    return {
      labels: [...this.labels],
      documentLabels: this.documentLabels.map((labels) => [...labels]),
      termCounts: encodeNumbers(Uint8Array.from(vectors, (vector) => vector.size)),
      terms: encodeNumbers(Int32Array.from(vectors.flatMap((vector) => [...vector.keys()]))),
      weights: encodeNumbers(
        Uint8Array.from(
          vectors.flatMap((vector) => [...vector.values()]),
          (weight) => Math.round(255 * weight),
        ),
      ),
    };
  }

  /** By document: its cosine with `vector`. */
  similarities(vector: TermVector): Float64Array {
    const similarities = floats(this.vectors.length);
    for (const [term, weight] of vector) {
      const entries = this.postings.get(term) ?? [];
      for (let at = 0; at < entries.length; at += 2) similarities[entries[at]] += weight * entries[at + 1];
    }
    return similarities;
  }
}
