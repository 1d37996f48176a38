import { topIndexes } from '../../ranking/heap.js';
import { STOPWORD } from '../../text/flags.js';
import { scramble } from '../../text/hash.js';
import type { Evidence } from './evidence.js';
import { ASSIGNED, CHOSEN, COUNT_OF_LEVEL, SEEN, STEPS } from './memory.js';
import { COLLECTION_LAYER, type Neighbours, termVector, type Vote, voteFeatureNames, writeVote } from './neighbours.js';
import { type FeatureTable, logCount, type Rows } from './row.js';
import type { ExtraFeatures } from './shortlist.js';

const MOST_PROPOSALS = 24;
const VOTE_NAMES = voteFeatureNames('similar documents');

/** What a user's collection says about one document: votes for the text's phrases, and keywords that the text lacks. */
export class Proposals {
  /** The hashes of the text's own phrases. */
  readonly held: ReadonlySet<number>;
  /** By label number. */
  readonly votes: Map<number, Vote>;
  private readonly nearest: number;

  /** In training, `self` is the document's own number in the collection, which must not vote. */
  constructor(
    private readonly evidence: Evidence,
    readonly neighbours: Neighbours,
    readonly self = -1,
  ) {
    const { candidates } = evidence;
    const held = new Set<number>();
    for (let candidate = 0; candidate < candidates.size; candidate++)
      held.add(evidence.hashes[candidate] || scramble(candidates.hash(candidate)));
    this.held = held;
    const similarities = neighbours.similarities(termVector(evidence));
    if (self >= 0) similarities[self] = 0;
    this.votes = neighbours.poll(similarities, held);
    this.nearest = similarities.reduce((highest, similarity) => Math.max(highest, similarity), 0);
  }

  /** Looks a candidate's vote up in a poll. */
  voteFinder(votes: ReadonlyMap<number, Vote>): (candidate: number) => Vote | undefined {
    const byHash = new Map([...votes].map(([label, vote]) => [this.neighbours.hashes[label], vote]));
    return (candidate) => byHash.get(this.evidence.hashes[candidate]);
  }

  presentFeatures(): ExtraFeatures {
    const voteOf = this.voteFinder(this.votes);
    return (candidate, rows) => {
      writeVote(VOTE_NAMES, voteOf(candidate), rows);
      rows.put('nearest document', 3 * this.nearest);
    };
  }

  /** The labels with the most votes, of those that the text lacks. */
  absentLabels(votes: ReadonlyMap<number, Vote> = this.votes): number[] {
    const labels = [...votes.keys()].filter((label) => !this.held.has(this.neighbours.hashes[label]));
    const weights = Float64Array.from(labels, (label) => (votes.get(label) as Vote).squares);
    return topIndexes(weights, MOST_PROPOSALS).map((place) => labels[place]);
  }

  absentTable(labels: readonly number[]): FeatureTable {
    return { size: labels.length, write: (place, rows) => this.writeAbsent(labels[place], rows) };
  }

  private writeAbsent(label: number, rows: Rows): void {
    const { document, recalls } = this.evidence;
    const hash = this.neighbours.hashes[label];
    const { memory } = recalls[COLLECTION_LAYER];
    const row = memory.rowOf(hash);
    const assigned = COUNT_OF_LEVEL[memory.levels[row + ASSIGNED]];
    const assignedAbsent = Math.max(0, assigned - COUNT_OF_LEVEL[memory.levels[row + CHOSEN]]);
    const vote = this.votes.get(label);
    const words = document.language.analyze(this.neighbours.labels[label].key);
    let contentWords = 0;
    let heldWords = 0;
    let heldRarity = 0;
    let missingRarity = 0;
    for (let token = 0; token < words.length; token++) {
      if (words.flags[token] & STOPWORD) continue;
      const wordHash = scramble(words.hash(token, 1));
      const rarity = (memory.levelOfAll - memory.levels[memory.rowOf(wordHash) + SEEN]) / STEPS / 6;
      contentWords++;
      if (this.held.has(wordHash)) {
        heldWords++;
        heldRarity += rarity;
      } else missingRarity = Math.max(missingRarity, rarity);
    }
    writeVote(VOTE_NAMES, vote, rows);
    rows.put('nearest document', 3 * this.nearest);
    rows.put('assigned', Math.log1p(assigned) / 2);
    rows.put('assigned when absent', Math.log1p(assignedAbsent) / 2);
    rows.put('share absent', (2 * assignedAbsent + 0.5) / (assigned + 1));
    rows.put('share of its documents that vote', Math.min(2, (vote?.voters ?? 0) / (assigned + 1)));
    rows.put('seen in texts', memory.levels[row + SEEN] / STEPS / 4);
    rows.put('words', logCount(contentWords) - 1);
    rows.put('words in the text', (2 * heldWords) / Math.max(1, contentWords));
    rows.flag('all words in the text', heldWords === contentWords);
    rows.put('rarity of the words in the text', heldRarity);
    rows.put('rarest missing word', missingRarity);
    rows.put('text length', logCount(this.evidence.length) / 2 - 2.6);
  }
}
