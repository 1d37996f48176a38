import { topIndexes } from '../../ranking/heap.js';
import type { Evidence } from './evidence.js';
import { logCount, type Rows } from './row.js';

const NEIGHBOURS = 25;

/** Labelled documents. A label is a distinct keyword, by its number. */
export interface Voters {
  /** By label: its scrambled hash. */
  hashes: Int32Array;
  documentLabels: readonly (readonly number[])[];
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

  /** In training, `self` is the text's own number among the voters, which must not vote. */
  constructor(
    readonly voters: Voters,
    similarities: Float64Array,
    private readonly evidence: Evidence,
    self = -1,
  ) {
    if (self >= 0) similarities[self] = 0;
    const nearest = topIndexes(similarities, NEIGHBOURS, 0);
    const allSquares = nearest.reduce((sum, document) => sum + similarities[document] * similarities[document], 0);
    this.nearest = nearest.length > 0 ? similarities[nearest[0]] : 0;
    for (const document of nearest) this.count(voters.documentLabels[document], similarities[document], allSquares);
  }

  private count(labels: readonly number[], similarity: number, allSquares: number): void {
    const { hashes } = this.voters;
    const { echoes } = this.evidence;
    let heldCount = 0;
    for (const label of labels) if (echoes.find(hashes[label]) >= 0) heldCount++;
    for (const label of labels) {
      const vote = this.byHash.get(hashes[label]) ?? new Vote();
      if (vote.voters++ === 0) {
        this.byHash.set(hashes[label], vote);
        this.labels.push(label);
      }
      const company = (heldCount - (echoes.find(hashes[label]) >= 0 ? 1 : 0)) / labels.length;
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
