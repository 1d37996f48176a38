import { Candidates, Spans } from '../../candidates/candidates.js';
import { bytes, ints } from '../../text/arrays.js';
import type { Document } from '../../text/document.js';
import { continuesPhrase, isContent, NUMBER, STOPWORD } from '../../text/flags.js';
import { appendTerm, scramble } from '../../text/hash.js';
import type { Term } from '../../text/lexicon.js';
import { ADJ, ADV, hasTag, isNoun, tagSet, VERB } from '../../text/tags.js';
import type { TermLevel, Terms } from '../../text/terms.js';
import { Echoes } from './echoes.js';
import { findLayout, type Layout } from './layout.js';
import type { Memory } from './memory.js';

/** The longest phrase that the shipped models were trained on. */
export const LONGEST_PHRASE = 6;
const MOST_STOPWORDS = 2;
/** The stop words that may stand inside a phrase. */
const LINKS = tagSet(['ADP', 'DET', 'CCONJ', 'PART', 'NOUN', 'PROPN', 'ADJ', 'NUM']);
/** Further into a text than this, a word must recur to be part of a candidate. It spares a paper most of its n-grams. */
const OPENING = 800;

function addSpans(
  document: Document,
  from: number,
  to: number,
  { bodyStart }: Layout,
  longest: number,
  spans: Spans,
): void {
  const { flags, tags } = document;
  const { ids, counts } = document.terms('lemma');
  for (let start = from; start < to; start++) {
    const isLate = start > bodyStart + OPENING;
    if (!isContent(flags[start]) || (isLate && counts[ids[start]] === 1)) continue;
    spans.add(start, 1);
    const last = Math.min(to, start + (isLate ? Math.min(4, longest) : longest)) - 1;
    let stopwords = 0;
    for (let end = start + 1; end <= last && continuesPhrase(flags[end]); end++) {
      if (flags[end] & STOPWORD) {
        if (++stopwords > MOST_STOPWORDS || (tags && !hasTag(LINKS, tags[end]))) break;
        continue;
      }
      if (isLate && counts[ids[end]] === 1) break;
      // A number may end a name ("Industry 4.0"), but not a longer phrase.
      if (end === start + 1) spans.add(start, 2);
      else if (!(flags[end] & NUMBER) && (!tags || isPlausible(document, tags, start, end, stopwords)))
        spans.add(start, end - start + 1);
    }
  }
}

/** Whether three words or more could be a term. The tagger takes some nouns for verbs, so the rule is lenient. */
function isPlausible({ language }: Document, tags: Uint8Array, start: number, end: number, stopwords: number): boolean {
  const endsWell = isNoun(tags[end]) || (tags[end] === ADJ && language.pack.trailingAdjectives === true);
  if (stopwords === 0 && end === start + 2) return endsWell || tags[end] === VERB || tags[end] > ADV;
  return endsWell && (stopwords === 0 || (tags[start] !== VERB && tags[start] !== ADV));
}

/** The n-grams of a document's heading and body. */
export function siftSpans(document: Document, layout: Layout, longest = LONGEST_PHRASE): Spans {
  const spans = new Spans(document.length * 1.6);
  addSpans(document, 0, layout.headingEnd, layout, longest, spans);
  addSpans(document, layout.bodyStart, layout.bodyEnd, layout, longest, spans);
  return spans;
}

/** Where a memory keeps what it knows of this document's words and candidates. */
export interface Recall {
  memory: Memory;
  /** By lemma number, and by candidate. */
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
    const { starts, lengths, counts, size } = this.candidates;
    const { ids } = this.lemmas;
    const list = document.termList('lemma');
    this.lemmaList = list;

    const hashes = ints(size);
    const live = ints(size);
    let liveCount = 0;
    for (let candidate = 0; candidate < size; candidate++) {
      if (counts[candidate] === 1 && starts[candidate] > this.layout.bodyStart + OPENING && liveCount > OPENING / 8)
        continue;
      // As `Candidates.hash`, but from the short list, which is in the processor's cache.
      let hash = 0;
      for (let token = starts[candidate], end = token + lengths[candidate]; token < end; token++)
        hash = appendTerm(hash, list[ids[token]]);
      hashes[candidate] = scramble(hash);
      live[liveCount++] = candidate;
    }
    this.hashes = hashes;
    this.live = live.subarray(0, liveCount);

    this.recalls = memories.map((memory) => {
      const wordRows = ints(list.length);
      const phraseRows = ints(size);
      if (memory.documents > 0) {
        for (let id = 0; id < list.length; id++) wordRows[id] = memory.rowOf(scramble(list[id].hash));
        for (let at = 0; at < liveCount; at++) {
          const candidate = live[at];
          phraseRows[candidate] =
            lengths[candidate] === 1 ? wordRows[ids[starts[candidate]]] : memory.rowOf(hashes[candidate]);
        }
      }
      return { memory, wordRows, phraseRows };
    });

    this.echoes = new Echoes(this.candidates, hashes, this.live, list, this.layout.headingEnd);
    this.wordCounts = ints(list.length);
    this.inHeading = bytes(list.length);
    this.countWords();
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
