import { Candidates, type Spans } from '../../candidates/candidates.js';
import { bytes, ints } from '../../text/arrays.js';
import type { Document } from '../../text/document.js';
import type { Term } from '../../text/entry.js';
import { scramble } from '../../text/hash.js';
import type { TermLevel, Terms } from '../../text/terms.js';
import { Echoes } from './echoes.js';
import { findLayout, type Layout } from './layout.js';
import type { Memory } from './memory.js';
import { OPENING } from './spans.js';

/** What a memory knows of this document's words and candidates. */
export interface Recall {
  memory: Memory;
  /** An excerpt of the memory's. */
  levels: Uint8Array;
  /** By lemma number, and by candidate: where its levels begin. */
  wordRows: Int32Array;
  phraseRows: Int32Array;
}

export interface EvidenceOptions {
  /** The background memory, the style's, and perhaps a user's collection's. */
  memories: readonly Memory[];
  /** Whether the model knows this language's words. */
  knowsWords: boolean;
  level: TermLevel;
  findSpans(document: Document, layout: Layout): Spans;
}

/** All that both of sift's stages read about one document. */
export class Evidence {
  readonly layout: Layout;
  readonly candidates: Candidates;
  readonly lemmas: Terms;
  readonly lemmaList: readonly Term[];
  readonly knowsWords: boolean;
  readonly tags: Uint8Array | undefined;
  /** By candidate: its scrambled hash. */
  readonly hashes: Int32Array;
  /** The candidates that are worth a score: all but those that first turn up late, and only once. */
  readonly live: Int32Array;
  readonly recalls: Recall[];
  readonly echoes: Echoes;
  /** By lemma number: how often the word stands in any form, also at the front of a compound. */
  readonly wordCounts: Int32Array;
  /** By lemma number: whether the heading holds it in any such form. */
  readonly inHeading: Uint8Array;

  constructor(
    readonly document: Document,
    { memories, knowsWords, level, findSpans }: EvidenceOptions,
  ) {
    this.layout = findLayout(document);
    this.candidates = new Candidates(document, findSpans(document, this.layout), level);
    this.lemmas = document.terms('lemma');
    this.knowsWords = knowsWords;
    this.tags = document.tags;
    this.lemmaList = document.termList('lemma');
    this.live = this.findLive();
    this.hashes = ints(this.candidates.size);
    for (let at = 0; at < this.live.length; at++)
      this.hashes[this.live[at]] = scramble(this.candidates.hash(this.live[at]));
    this.recalls = this.recall(memories);
    this.echoes = new Echoes(this.candidates, this.hashes, this.live, this.lemmaList, this.layout.headingEnd);
    this.wordCounts = ints(this.lemmas.size);
    this.inHeading = bytes(this.lemmas.size);
    this.countWords();
  }

  private findLive(): Int32Array {
    const { starts, counts, size } = this.candidates;
    const late = this.layout.bodyStart + OPENING;
    const live = ints(size);
    let count = 0;
    for (let candidate = 0; candidate < size; candidate++) {
      if (count <= OPENING / 8 || counts[candidate] > 1 || starts[candidate] <= late) live[count++] = candidate;
    }
    return live.subarray(0, count);
  }

  private recall(memories: readonly Memory[]): Recall[] {
    const { live, lemmas, lemmaList } = this;
    const { starts, lengths, size } = this.candidates;
    // The words, and then the longer phrases. `places` has each live candidate's place among them.
    const sought = ints(lemmas.size + live.length);
    const places = ints(live.length);
    let count = 0;
    for (; count < lemmas.size; count++) sought[count] = scramble(lemmaList[count].hash);
    for (let at = 0; at < live.length; at++) {
      sought[count] = this.hashes[live[at]];
      places[at] = lengths[live[at]] === 1 ? lemmas.ids[starts[live[at]]] : count++;
    }
    const recalls: Recall[] = [];
    for (const memory of memories) {
      const { levels, rows } = memory.excerpt(sought.subarray(0, count));
      const phraseRows = ints(size);
      for (let at = 0; at < live.length; at++) phraseRows[live[at]] = rows[places[at]];
      recalls.push({ memory, levels, wordRows: rows, phraseRows });
    }
    return recalls;
  }

  private countWords(): void {
    const { wordCounts, inHeading, echoes, layout } = this;
    const { firstTokens } = this.lemmas;
    const list = this.lemmaList;
    const stems = this.document.terms('stem');
    for (let id = 0; id < list.length; id++) {
      const stem = stems.ids[firstTokens[id]];
      const candidate = echoes.find(scramble(list[id].hash));
      wordCounts[id] =
        Math.max(stems.counts[stem], this.lemmas.counts[id]) + (candidate < 0 ? 0 : echoes.counts[candidate]);
      if (stems.firstTokens[stem] < layout.headingEnd || (candidate >= 0 && echoes.inHeading[candidate]))
        inHeading[id] = 1;
    }
  }

  /** How many tokens of heading and body stand before this one. */
  position(token: number): number {
    const { headingEnd, bodyStart } = this.layout;
    return token < bodyStart ? token : token - bodyStart + headingEnd;
  }

  /** The number of tokens in heading and body. */
  get length(): number {
    return this.position(this.layout.bodyEnd);
  }
}
