import { STOPWORD } from '../../text/flags.js';
import { scramble } from '../../text/hash.js';
import type { Evidence } from './evidence.js';
import { ASSIGNED, CHOSEN, COUNT_OF_LEVEL, SEEN, STEPS } from './memory.js';
import { COLLECTION_LAYER, type Neighbours, termVector } from './neighbours.js';
import { type FeatureTable, logCount, type Rows } from './row.js';
import type { ExtraFeatures } from './shortlist.js';
import { heldPhrases, Poll, voteFeatureNames } from './votes.js';

const MOST_PROPOSALS = 24;
const VOTE_NAMES = voteFeatureNames('similar documents');

/** What a user's collection says about one document: votes for the text's phrases, and keywords that the text lacks. */
export class Proposals {
  /** The hashes of the text's own phrases. */
  readonly held: ReadonlySet<number>;
  private readonly poll: Poll;

  /** In training, `self` is the document's own number in the collection. */
  constructor(
    private readonly evidence: Evidence,
    readonly neighbours: Neighbours,
    self = -1,
  ) {
    this.held = heldPhrases(evidence);
    this.poll = new Poll(neighbours, neighbours.similarities(termVector(evidence)), this.held, self);
  }

  presentFeatures(): ExtraFeatures {
    return (candidate, rows) => this.poll.write(VOTE_NAMES, this.evidence.hashes[candidate], rows);
  }

  absentLabels(): number[] {
    return this.poll.absentLabels(MOST_PROPOSALS);
  }

  absentTable(labels: readonly number[]): FeatureTable {
    return { size: labels.length, write: (place, rows) => this.writeAbsent(labels[place], rows) };
  }

  writeAbsent(label: number, rows: Rows): void {
    const { document, recalls } = this.evidence;
    const hash = this.neighbours.hashes[label];
    const { memory } = recalls[COLLECTION_LAYER];
    const row = memory.rowOf(hash);
    const assigned = COUNT_OF_LEVEL[memory.levels[row + ASSIGNED]];
    const assignedAbsent = Math.max(0, assigned - COUNT_OF_LEVEL[memory.levels[row + CHOSEN]]);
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
    this.poll.write(VOTE_NAMES, hash, rows);
    rows.put('assigned', Math.log1p(assigned) / 2);
    rows.put('assigned when absent', Math.log1p(assignedAbsent) / 2);
    rows.put('share absent', (2 * assignedAbsent + 0.5) / (assigned + 1));
    rows.put('share of its documents that vote', Math.min(2, this.poll.voteFor(hash).voters / (assigned + 1)));
    rows.put('seen in texts', memory.levels[row + SEEN] / STEPS / 4);
    rows.put('words', logCount(contentWords) - 1);
    rows.put('words in the text', (2 * heldWords) / Math.max(1, contentWords));
    rows.flag('all words in the text', heldWords === contentWords);
    rows.put('rarity of the words in the text', heldRarity);
    rows.put('rarest missing word', missingRarity);
    rows.put('text length', logCount(this.evidence.length) / 2 - 2.6);
  }
}
