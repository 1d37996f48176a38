import type { Document } from '../../text/document.js';
import { STOPWORD } from '../../text/flags.js';
import { scramble } from '../../text/hash.js';
import type { Evidence } from './evidence.js';
import { ASSIGNED, CHOSEN, COUNT_OF_LEVEL, SEEN, STEPS } from './memory.js';
import { type FeatureTable, logCount, type Rows } from './row.js';
import { type Poll, SIMILAR_DOCUMENTS } from './votes.js';

const MOST_PROPOSALS = 24;
export const COLLECTION_LAYER = 2;

/** One of a collection's keywords. */
export interface Label {
  /** The collection's commonest spelling. */
  phrase: string;
  key: string;
}

/** The keywords of a user's collection that one document lacks. */
export class Proposals {
  /** The hashes of all the text's own phrases. */
  readonly held = new Set<number>();
  private readonly stems: ReadonlySet<number>;

  constructor(
    private readonly evidence: Evidence,
    private readonly poll: Poll,
    readonly labels: readonly Label[],
  ) {
    const { candidates, document, hashes } = evidence;
    this.stems = new Set(document.termList('stem').map(({ hash }) => hash));
    for (let candidate = 0; candidate < candidates.size; candidate++)
      this.held.add(hashes[candidate] || scramble(candidates.hash(candidate)));
  }

  hashOf(label: number): number {
    return this.poll.voters.hashes[label];
  }

  absentLabels(): number[] {
    return this.poll.absentLabels(MOST_PROPOSALS, this.held);
  }

  absentTable(labels: readonly number[]): FeatureTable {
    return { size: labels.length, write: (place, rows) => this.writeAbsent(labels[place], rows) };
  }

  writeAbsent(label: number, rows: Rows): void {
    const { recalls } = this.evidence;
    const hash = this.hashOf(label);
    const { memory } = recalls[COLLECTION_LAYER];
    const general = recalls[0].memory;
    const row = memory.rowOf(hash);
    const assigned = COUNT_OF_LEVEL[memory.levels[row + ASSIGNED]];
    const assignedAbsent = Math.max(0, assigned - COUNT_OF_LEVEL[memory.levels[row + CHOSEN]]);
    this.poll.write(SIMILAR_DOCUMENTS, hash, rows);
    rows.put('assigned', Math.log1p(assigned) / 2);
    rows.put('assigned when absent', Math.log1p(assignedAbsent) / 2);
    rows.put('assigned elsewhere', general.levels[general.rowOf(hash) + ASSIGNED] / STEPS / 4);
    rows.put('share absent', (2 * assignedAbsent + 0.5) / (assigned + 1));
    rows.put('share of its documents that vote', Math.min(2, this.poll.voteFor(hash).voters / (assigned + 1)));
    rows.put('seen in texts', memory.levels[row + SEEN] / STEPS / 4);
    rows.put('text length', logCount(this.evidence.length) / 2 - 2.6);
    this.writeWords(this.evidence.document.language.analyze(this.labels[label].key), rows);
  }

  /** How much of a label the text has, word by word. */
  private writeWords(label: Document, rows: Rows): void {
    const { candidates, echoes, layout, recalls } = this.evidence;
    const { memory } = recalls[COLLECTION_LAYER];
    let words = 0;
    let heldWords = 0;
    let heldStems = 0;
    let headingWords = 0;
    let logCounts = 0;
    let heldRarity = 0;
    let missingRarity = 0;
    for (let token = 0; token < label.length; token++) {
      if (label.flags[token] & STOPWORD) continue;
      const hash = scramble(label.hash(token, 1));
      const rarity = (memory.levelOfAll - memory.levels[memory.rowOf(hash) + SEEN]) / STEPS / 6;
      const candidate = echoes.find(hash);
      words++;
      if (this.stems.has(label.form(token).word.stem.hash)) heldStems++;
      if (candidate < 0) {
        missingRarity = Math.max(missingRarity, rarity);
        continue;
      }
      heldWords++;
      heldRarity += rarity;
      logCounts += logCount(candidates.counts[candidate]);
      if (candidates.starts[candidate] < layout.headingEnd) headingWords++;
    }
    const share = 1 / Math.max(1, words);
    rows.put('words', logCount(words) - 1);
    rows.put('words in the text', 2 * heldWords * share);
    rows.put('stems in the text', 2 * heldStems * share);
    rows.put('words in the heading', 2 * headingWords * share);
    rows.put('count of the words', logCounts * share);
    rows.flag('all words in the text', heldWords === words);
    rows.put('rarity of the words in the text', heldRarity);
    rows.put('rarest missing word', missingRarity);
  }
}
