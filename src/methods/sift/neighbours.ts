// A user's labelled documents, kept as weighted terms, so that the most similar ones can vote for their keywords.
import { topIndexes } from '../../ranking/heap.js';
import { floats } from '../../text/arrays.js';
import { hashText, scramble } from '../../text/hash.js';
import { decodeNumbers, encodeNumbers } from '../../text/model-file.js';
import type { Evidence } from './evidence.js';
import { ASSIGNED, SEEN } from './memory.js';
import { logCount, type Rows } from './row.js';

const TERMS_A_DOCUMENT = 60;
const NEIGHBOURS = 25;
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
  const { memory, phraseRows } = recalls[COLLECTION_LAYER];
  const weights = floats(live.length).fill(-Infinity);
  live.forEach((candidate, at) => {
    const row = phraseRows[candidate];
    if (row === 0 || candidates.lengths[candidate] > 3) return;
    const count = candidates.counts[candidate] + (candidates.starts[candidate] < layout.headingEnd ? 2 : 0);
    const isLabel = memory.levels[row + ASSIGNED] > 0;
    const share = isLabel ? 1.25 : candidates.lengths[candidate] === 1 ? 1 : 0.5;
    weights[at] = share * logCount(count) * (1 + memory.levelOfAll - memory.levels[row + SEEN]);
  });
  const top = topIndexes(weights, TERMS_A_DOCUMENT);
  const norm = Math.hypot(...top.map((at) => weights[at]));
  return new Map(top.map((at) => [hashes[live[at]], weights[at] / norm]));
}

/** What similar documents say for one label. */
export class Vote {
  voters = 0;
  sum = 0;
  squares = 0;
  best = 0;
  /** As `squares`, as a share of all neighbours'. */
  share = 0;
  /** The highest share of a voter's other labels that the text holds. */
  company = 0;
  companySum = 0;
}

const NO_VOTE = new Vote();
const VOTE_FEATURES = [
  'voters',
  'votes',
  'squared votes',
  'nearest voter',
  'share of the vote',
  'best company',
  'company',
];

export function voteFeatureNames(voters: string): string[] {
  return VOTE_FEATURES.map((name) => `${voters}: ${name}`);
}

export function writeVote(names: readonly string[], vote: Vote = NO_VOTE, rows: Rows): void {
  rows.put(names[0], logCount(vote.voters));
  rows.put(names[1], 2 * Math.sqrt(vote.sum));
  rows.put(names[2], 3 * Math.sqrt(vote.squares));
  rows.put(names[3], 3 * vote.best);
  rows.put(names[4], 3 * Math.sqrt(vote.share));
  rows.put(names[5], 2 * vote.company);
  rows.put(names[6], 3 * Math.sqrt(vote.companySum));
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

  /** The votes of the nearest documents, by label number. `held` is the hashes of the text's own phrases. */
  poll(similarities: Float64Array, held: ReadonlySet<number>): Map<number, Vote> {
    const votes = new Map<number, Vote>();
    const nearest = topIndexes(similarities, NEIGHBOURS).filter((document) => similarities[document] > 0);
    const allSquares = nearest.reduce((sum, document) => sum + similarities[document] ** 2, 0);
    for (const document of nearest) {
      const similarity = similarities[document];
      const labels = this.documentLabels[document];
      const heldCount = labels.filter((label) => held.has(this.hashes[label])).length;
      for (const label of labels) {
        const vote = votes.get(label) ?? new Vote();
        votes.set(label, vote);
        const company = (heldCount - (held.has(this.hashes[label]) ? 1 : 0)) / labels.length;
        vote.voters++;
        vote.sum += similarity;
        vote.squares += similarity ** 2;
        vote.best = Math.max(vote.best, similarity);
        vote.share = vote.squares / allSquares;
        vote.company = Math.max(vote.company, company);
        vote.companySum += company * similarity;
      }
    }
    return votes;
  }
}
