import { Candidates } from '../candidates/candidates.js';
import { findLayout } from '../methods/sift/layout.js';
import { ASSIGNED, CHOSEN, COLUMNS, Memory, PART, PLURAL, SEEN, toLevel } from '../methods/sift/memory.js';
import { siftSpans } from '../methods/sift/spans.js';
import type { Document } from '../text/document.js';
import { scramble } from '../text/hash.js';
import type { Keyword } from './labels.js';

export const FOLDS = 8;

/** What a word or phrase needs, in any one respect, to be remembered. */
export interface Thresholds {
  word: number;
  phrase: number;
  assigned: number;
}

/** Bytes in the sketch that finds the frequent phrases without storing the rare ones. */
const SKETCH_BITS = 26;

interface Observation {
  /** The hashes of the document's distinct words, and then of its longer phrases. */
  hashes: Int32Array;
  words: number;
  keywords: readonly Keyword[];
}

/**
 * Counts a labelled collection into memories. A ranker must learn how far to trust a memory from documents that are
 * not in it, so there is one without each fold, beside the whole one.
 */
export class MemoryCounter {
  private readonly observations: Observation[] = [];

  add(document: Document, keywords: readonly Keyword[]): void {
    const candidates = new Candidates(document, siftSpans(document, findLayout(document), 4), 'lemma');
    const hashes = new Int32Array(candidates.size);
    let words = 0;
    let phrases = hashes.length;
    for (let candidate = 0; candidate < candidates.size; candidate++) {
      hashes[candidates.lengths[candidate] === 1 ? words++ : --phrases] = scramble(candidates.hash(candidate));
    }
    this.observations.push({ hashes, words, keywords });
  }

  /** The sorted hashes of all that may pass the thresholds. */
  private shortlist(least: Thresholds): Int32Array {
    const sketch = new Uint8Array(1 << SKETCH_BITS);
    const listed = new Set<number>();
    for (const { hashes, words, keywords } of this.observations) {
      for (const keyword of keywords) listed.add(keyword.hash);
      hashes.forEach((hash, at) => {
        const slot = hash >>> (32 - SKETCH_BITS);
        if (sketch[slot] < 255) sketch[slot]++;
        if (sketch[slot] >= (at < words ? least.word : least.phrase)) listed.add(hash);
      });
    }
    return Int32Array.from(listed).sort();
  }

  /** The memory without each fold, where document i is in fold i % FOLDS, and last the whole one. */
  memories(least: Thresholds): Memory[] {
    const hashes = this.shortlist(least);
    const index = new Memory(0, hashes, new Uint8Array());
    const rows = (hashes.length + 1) * COLUMNS;
    const counts = Array.from({ length: FOLDS + 1 }, () => new Int32Array(rows));
    const isWord = new Uint8Array(rows);
    this.observations.forEach(({ hashes: seen, words, keywords }, number) => {
      const fold = counts[number % FOLDS];
      const chosen = new Set(keywords.map((keyword) => keyword.hash));
      const parts = new Set(keywords.flatMap((keyword) => keyword.parts));
      seen.forEach((hash, at) => {
        const row = index.rowOf(hash);
        if (row === 0) return;
        if (at < words) isWord[row] = 1;
        fold[row + SEEN]++;
        if (!parts.has(hash)) return;
        fold[row + PART]++;
        if (chosen.has(hash)) fold[row + CHOSEN]++;
      });
      for (const { hash, isPlural } of keywords) {
        fold[index.rowOf(hash) + ASSIGNED]++;
        if (isPlural) fold[index.rowOf(hash) + PLURAL]++;
      }
    });

    const totals = new Int32Array(rows);
    for (const fold of counts) for (let at = 0; at < rows; at++) totals[at] += fold[at];
    const documents = this.observations.length;
    return counts.map((leftOut, fold) => {
      const kept: number[] = [];
      const levels = new Uint8Array(rows);
      for (let row = COLUMNS; row < rows; row += COLUMNS) {
        const count = (column: number) => totals[row + column] - leftOut[row + column];
        if (count(SEEN) < (isWord[row] ? least.word : least.phrase) && count(ASSIGNED) < least.assigned) continue;
        const at = kept.push(hashes[row / COLUMNS - 1]) * COLUMNS;
        for (let column = 0; column < COLUMNS; column++) levels[at + column] = toLevel(count(column));
      }
      const size = fold < FOLDS ? Math.round((documents * (FOLDS - 1)) / FOLDS) : documents;
      return new Memory(size, Int32Array.from(kept), levels.slice(0, (kept.length + 1) * COLUMNS));
    });
  }
}
