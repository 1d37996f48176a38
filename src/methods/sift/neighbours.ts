// Labelled documents, kept as an index of weighted terms, so that the most similar ones can vote for their keywords.
import { topIndexes } from '../../ranking/heap.js';
import { floats, ints } from '../../text/arrays.js';
import { HashIndex } from '../../text/hash.js';
import { decodeNumbers, encodeNumbers } from '../../text/model-file.js';
import type { Evidence } from './evidence.js';
import { ASSIGNED, SEEN } from './memory.js';
import { logCount } from './row.js';
import { Poll, type PollOptions, type Similar, Voters, type VotersFile } from './votes.js';

/** A stored weight is a byte, in steps of this. */
export const TERM_WEIGHT_UNIT = 1 / 255;

/** A unit vector: scrambled hashes and their weights. */
export interface TermVector {
  terms: Int32Array;
  weights: Float64Array;
}

export interface Postings {
  /** How many terms of each document were indexed. */
  termsADocument: number;
  /** Sorted, with how many entries each has. */
  terms: Int32Array;
  counts: Uint16Array;
  /** A document's number times 256, plus the term's weight in it. */
  entries: Int32Array;
}

export interface NeighboursFile extends VotersFile {
  termsADocument: number;
  terms: string;
  counts: string;
  entries: string;
}

/** The document's `size` best words and short phrases by TF-IDF, of those that its last memory knows. */
export function termVector({ candidates, hashes, live, recalls, layout }: Evidence, size: number): TermVector {
  const { memory, levels, phraseRows } = recalls[recalls.length - 1];
  const all = floats(live.length);
  for (let at = 0; at < live.length; at++) {
    const candidate = live[at];
    const row = phraseRows[candidate];
    if (row === 0 || candidates.lengths[candidate] > 3) continue;
    const count = candidates.counts[candidate] + (candidates.starts[candidate] < layout.headingEnd ? 2 : 0);
    const share = levels[row + ASSIGNED] > 0 ? 1.25 : candidates.lengths[candidate] === 1 ? 1 : 0.5;
    all[at] = share * logCount(count) * (1 + memory.levelOfAll - levels[row + SEEN]);
  }
  const top = topIndexes(all, size, 0);
  const norm = Math.sqrt(top.reduce((sum, at) => sum + all[at] * all[at], 0));
  const vector = { terms: ints(top.length), weights: floats(top.length) };
  for (let place = 0; place < top.length; place++) {
    vector.terms[place] = hashes[live[top[place]]];
    vector.weights[place] = all[top[place]] / norm;
  }
  return vector;
}

export class Neighbours {
  private readonly index: HashIndex;
  /** By a term's row: where its entries begin. */
  private readonly starts: Int32Array;
  /** By document: its place plus one among those that are similar to the text at hand, and 0 between texts. */
  private readonly places: Int32Array;

  constructor(
    readonly voters: Voters,
    private readonly postings: Postings,
  ) {
    const { terms, counts } = postings;
    this.index = new HashIndex(terms);
    this.places = new Int32Array(voters.documentLabels.length);
    this.starts = new Int32Array(counts.length + 1);
    for (let row = 0; row < counts.length; row++) this.starts[row + 1] = this.starts[row] + counts[row];
  }

  static read(file: NeighboursFile): Neighbours {
    return new Neighbours(Voters.read(file), {
      termsADocument: file.termsADocument,
      terms: decodeNumbers(file.terms, Int32Array),
      counts: decodeNumbers(file.counts, Uint16Array),
      entries: decodeNumbers(file.entries, Int32Array),
    });
  }

  toJSON(): NeighboursFile {
    const { termsADocument, terms, counts, entries } = this.postings;
    return {
      termsADocument,
      terms: encodeNumbers(terms),
      counts: encodeNumbers(counts),
      entries: encodeNumbers(entries),
      ...this.voters.toJSON(),
    };
  }

  poll(evidence: Evidence, options: PollOptions): Poll {
    return new Poll(this.voters, this.similarTo(termVector(evidence, this.postings.termsADocument)), evidence, options);
  }

  /** The cosines of the documents that share a term. The time goes by their number, and not by the collection's size. */
  private similarTo({ terms, weights }: TermVector): Similar {
    const { starts, places } = this;
    const { entries } = this.postings;
    const rows = this.index.findAll(terms);
    const most = rows.reduce((sum, row) => (row < 0 ? sum : sum + starts[row + 1] - starts[row]), 1);
    const documents = ints(most);
    const cosines = floats(most);
    let size = 0;
    for (let term = 0; term < rows.length; term++) {
      if (rows[term] < 0) continue;
      const weight = weights[term] * TERM_WEIGHT_UNIT;
      // Without a branch: whether a document is new cannot be predicted.
      for (let at = starts[rows[term]], end = starts[rows[term] + 1]; at < end; at++) {
        const document = entries[at] >> 8;
        const isNew = (places[document] - 1) >> 31;
        documents[size] = document;
        size -= isNew;
        places[document] |= size & isNew;
        cosines[places[document] - 1] += weight * (entries[at] & 255);
      }
    }
    for (let place = 0; place < size; place++) places[documents[place]] = 0;
    return { documents: documents.subarray(0, size), similarities: cosines.subarray(0, size) };
  }
}
