import { topIndexes } from '../../ranking/heap.js';
import { decodeNumbers, encodeNumbers } from '../../text/model-file.js';
import type { Evidence } from './evidence.js';
import { logCount, type Rows } from './row.js';

const NEIGHBOURS = 25;

export interface VotersFile {
  hashes: string;
  documentLabels: readonly (readonly number[])[];
}

/** Labelled documents. A label is a distinct keyword, by its number. */
export class Voters {
  /** Each document's labels in a row, as pairs of a number and its hash, so that one read from memory brings them. */
  readonly ballots: Int32Array;
  /** By document: where its pairs begin. */
  readonly starts: Int32Array;

  constructor(
    /** By label: its scrambled hash. */
    readonly hashes: Int32Array,
    readonly documentLabels: VotersFile['documentLabels'],
  ) {
    const starts = new Int32Array(documentLabels.length + 1);
    documentLabels.forEach((labels, document) => {
      starts[document + 1] = starts[document] + 2 * labels.length;
    });
    const ballots = new Int32Array(starts[documentLabels.length]);
    documentLabels.forEach((labels, document) => {
      for (let at = 0; at < labels.length; at++) {
        ballots[starts[document] + 2 * at] = labels[at];
        ballots[starts[document] + 2 * at + 1] = hashes[labels[at]];
      }
    });
    this.starts = starts;
    this.ballots = ballots;
  }

  static read({ hashes, documentLabels }: VotersFile): Voters {
    return new Voters(decodeNumbers(hashes, Int32Array), documentLabels);
  }

  toJSON(): VotersFile {
    return { hashes: encodeNumbers(this.hashes), documentLabels: this.documentLabels };
  }
}

/** Some voters' numbers, and how similar each is to a text. */
export interface Similar {
  documents: Int32Array;
  similarities: Float64Array;
}

export interface PollOptions {
  /** In training, the text's own number among the voters, which must not vote. */
  self?: number;
  /** Whether to count the votes for labels that the text lacks. */
  withAbsent: boolean;
}

/** What similar documents say for one label. */
class Vote {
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
  'nearest document',
];

export function voteFeatureNames(voters: string): string[] {
  return VOTE_FEATURES.map((name) => `${voters}: ${name}`);
}

export const SIMILAR_DOCUMENTS = voteFeatureNames('similar documents');

/** The votes of the documents that are most similar to one text. */
export class Poll {
  /** The similarity of the nearest document. */
  readonly nearest: number;
  private readonly byHash = new Map<number, Vote>();
  private readonly labels: number[] = [];

  constructor(
    readonly voters: Voters,
    { documents, similarities }: Similar,
    private readonly evidence: Evidence,
    { self, withAbsent }: PollOptions,
  ) {
    const ownPlace = self === undefined ? -1 : documents.indexOf(self);
    if (ownPlace >= 0) similarities[ownPlace] = 0;
    const nearest = topIndexes(similarities, NEIGHBOURS, 0);
    const allSquares = nearest.reduce((sum, at) => sum + similarities[at] * similarities[at], 0);
    this.nearest = nearest.length > 0 ? similarities[nearest[0]] : 0;
    for (const at of nearest) this.count(documents[at], similarities[at], allSquares, withAbsent);
  }

  private count(document: number, similarity: number, allSquares: number, withAbsent: boolean): void {
    const { ballots, starts } = this.voters;
    const { echoes } = this.evidence;
    const end = starts[document + 1];
    let heldCount = 0;
    for (let at = starts[document]; at < end; at += 2) if (echoes.find(ballots[at + 1]) >= 0) heldCount++;
    if (heldCount === 0 && !withAbsent) return;
    for (let at = starts[document]; at < end; at += 2) {
      const hash = ballots[at + 1];
      const isHeld = echoes.find(hash) >= 0;
      if (!isHeld && !withAbsent) continue;
      const vote = this.byHash.get(hash) ?? new Vote();
      if (vote.voters++ === 0) {
        this.byHash.set(hash, vote);
        this.labels.push(ballots[at]);
      }
      const company = (heldCount - (isHeld ? 1 : 0)) / ((end - starts[document]) / 2);
      vote.sum += similarity;
      vote.squares += similarity * similarity;
      vote.best = Math.max(vote.best, similarity);
      vote.share = vote.squares / allSquares;
      vote.company = Math.max(vote.company, company);
      vote.companySum += company * similarity;
    }
  }

  voteFor(hash: number): Vote {
    return this.byHash.get(hash) ?? NO_VOTE;
  }

  /** The `count` labels with the most votes, of those whose hashes are not `held`. */
  absentLabels(count: number, held: ReadonlySet<number>): number[] {
    const { hashes } = this.voters;
    const labels = this.labels.filter((label) => !held.has(hashes[label]));
    const weights = Float64Array.from(labels, (label) => this.voteFor(hashes[label]).squares);
    return topIndexes(weights, count).map((place) => labels[place]);
  }

  /** `names` come from `voteFeatureNames`. */
  write(names: readonly string[], hash: number, rows: Rows): void {
    const vote = this.voteFor(hash);
    rows.put(names[0], logCount(vote.voters));
    rows.put(names[1], 2 * Math.sqrt(vote.sum));
    rows.put(names[2], 3 * Math.sqrt(vote.squares));
    rows.put(names[3], 3 * vote.best);
    rows.put(names[4], 3 * Math.sqrt(vote.share));
    rows.put(names[5], 2 * vote.company);
    rows.put(names[6], 3 * Math.sqrt(vote.companySum));
    rows.put(names[7], 3 * this.nearest);
  }
}
