import { floats, ints } from '../text/arrays.js';
import type { Document } from '../text/document.js';
import { BARRIER, CAPITALIZED, continuesPhrase, isContent, NUMBER, SENTENCE_START, UPPERCASE } from '../text/flags.js';
import type { Terms } from '../text/terms.js';
import type { Contribution } from '../types.js';

interface TermFeatures {
  casing: number;
  position: number;
  frequency: number;
  relatedness: number;
  spread: number;
}

const logLog = (sentence: number) => Math.log(Math.log(3 + sentence));
/** By twice the median sentence. */
const POSITIONS = Float64Array.from({ length: 512 }, (_, twice) => logLog(twice / 2));

function positionOf(medianSentence: number): number {
  return 2 * medianSentence < POSITIONS.length ? POSITIONS[2 * medianSentence] : logLog(medianSentence);
}

function isCounted(flags: number): boolean {
  return (flags & (BARRIER | NUMBER)) === 0;
}

/** YAKE's statistics of single words. */
export class YakeTerms {
  private readonly terms: Terms;
  private readonly sentenceOf: Int32Array;
  private readonly scores: Float64Array;
  /** By term: the last term, plus one, that had it as a neighbour on the left and on the right. */
  private readonly seenLeft: Int32Array;
  private readonly seenRight: Int32Array;
  private readonly sentences: Int32Array;
  private readonly usualCount: number;
  private readonly highestCount: number;
  /** By token: how often its word is followed by the next token's. Filled in on demand. */
  private readonly pairCounts: Int32Array;
  private readonly followers: Int32Array;
  /** Reused for every term, since allocating it would cost more than filling it. */
  private readonly features: TermFeatures = {
    casing: 0.5,
    position: 0.5,
    frequency: 0.5,
    relatedness: 0.5,
    spread: 0.5,
  };
  private visit = 0;

  constructor(
    private readonly document: Document,
    private readonly window: number,
  ) {
    const { flags, length } = document;
    this.terms = document.terms('lemma');
    const { counts, firstTokens } = this.terms;
    this.sentenceOf = ints(length);
    for (let token = 1; token < length; token++) {
      this.sentenceOf[token] = this.sentenceOf[token - 1] + (flags[token] & SENTENCE_START ? 1 : 0);
    }
    let highest = 0;
    let words = 0;
    let sum = 0;
    let squares = 0;
    for (let id = 0; id < counts.length; id++) {
      if (flags[firstTokens[id]] & BARRIER) continue;
      highest = Math.max(highest, counts[id]);
      if (this.isMinor(firstTokens[id]) && !(flags[firstTokens[id]] & NUMBER)) continue;
      words++;
      sum += counts[id];
      squares += counts[id] * counts[id];
    }
    this.highestCount = highest;
    this.usualCount = words === 0 ? 1 : sum / words + Math.sqrt(Math.max(0, squares / words - (sum / words) ** 2));
    this.scores = floats(counts.length);
    this.seenLeft = ints(counts.length);
    this.seenRight = ints(counts.length);
    this.followers = ints(counts.length);
    this.sentences = ints(length);
    this.pairCounts = ints(length);
  }

  /** A stop word, or a word too short to say anything unless it is an acronym or opens an expression. */
  isMinor(token: number): boolean {
    const flags = this.document.flags[token];
    if (!isContent(flags)) return true;
    const { starts, ends, expressionStarts } = this.document;
    if (ends[token] - starts[token] >= 3 || flags & UPPERCASE) return false;
    return !expressionStarts.has(token) && this.document.form(token).text < '\u0900';
  }

  /** The paper's S(t), where lower is better. */
  scoreAt(token: number): number {
    const id = this.terms.ids[token];
    if (this.scores[id] === 0) {
      const { casing, position, frequency, relatedness, spread } = this.measure(id);
      this.scores[id] = (position * relatedness) / (casing + (frequency + spread) / relatedness);
    }
    return this.scores[id];
  }

  private measure(id: number): TermFeatures {
    const { flags, length } = this.document;
    const { ids, counts, firstTokens, nextTokens } = this.terms;
    const { window, seenLeft, seenRight, sentences, features } = this;
    const visit = ++this.visit;
    let acronyms = 0;
    let names = 0;
    let sentenceCount = 0;
    let left = 0;
    let distinctLeft = 0;
    let right = 0;
    let distinctRight = 0;
    let token = firstTokens[id];
    do {
      if (flags[token] & UPPERCASE) acronyms++;
      else if ((flags[token] & (CAPITALIZED | SENTENCE_START)) === CAPITALIZED) names++;
      const sentence = this.sentenceOf[token];
      if (sentenceCount === 0 || sentences[sentenceCount - 1] !== sentence) sentences[sentenceCount++] = sentence;
      for (let at = token - 1; at >= token - window && continuesPhrase(flags[at + 1]); at--) {
        if (!isCounted(flags[at])) continue;
        left++;
        if (seenLeft[ids[at]] !== visit) distinctLeft++;
        seenLeft[ids[at]] = visit;
      }
      for (let at = token + 1; at <= token + window && at < length && continuesPhrase(flags[at]); at++) {
        if (!isCounted(flags[at])) continue;
        right++;
        if (seenRight[ids[at]] !== visit) distinctRight++;
        seenRight[ids[at]] = visit;
      }
      token = nextTokens[token];
    } while (token !== 0);

    const count = counts[id];
    const medianSentence = (sentences[(sentenceCount - 1) >> 1] + sentences[sentenceCount >> 1]) / 2;
    const variety = (left > 0 ? distinctLeft / left : 0) + (right > 0 ? distinctRight / right : 0);
    const cased = Math.max(acronyms, names);
    features.casing = cased === 0 ? 0 : cased / (1 + Math.log(count));
    features.position = positionOf(medianSentence);
    features.frequency = count / this.usualCount;
    features.relatedness = 1 + (variety * count) / this.highestCount;
    features.spread = sentenceCount / (this.sentenceOf[length - 1] + 1);
    return features;
  }

  /** How firmly the stop word at `token` ties its two neighbours, from 0 to 1. */
  bond(token: number): number {
    const { ids, counts } = this.terms;
    return (this.pairCount(token - 1) / counts[ids[token - 1]]) * (this.pairCount(token) / counts[ids[token + 1]]);
  }

  /** Counts the followers of all of a word's occurrences at once, which keeps long texts linear. */
  private pairCount(token: number): number {
    const { pairCounts, followers } = this;
    if (pairCounts[token] > 0) return pairCounts[token];
    const { ids, firstTokens, nextTokens } = this.terms;
    const { flags, length } = this.document;
    for (let pass = 0; pass < 3; pass++) {
      let at = firstTokens[ids[token]];
      do {
        if (at + 1 < length && continuesPhrase(flags[at + 1])) {
          if (pass === 0) followers[ids[at + 1]]++;
          else if (pass === 1) pairCounts[at] = followers[ids[at + 1]];
          else followers[ids[at + 1]] = 0;
        }
        at = nextTokens[at];
      } while (at !== 0);
    }
    return pairCounts[token];
  }

  /** Factors whose product is the word's score. Case, frequency and spread share theirs by their parts of the denominator. */
  explain(token: number): Contribution[] {
    if (this.isMinor(token)) return [];
    const { casing, position, frequency, relatedness, spread } = this.measure(this.terms.ids[token]);
    const denominator = casing + (frequency + spread) / relatedness;
    const effectOf = (part: number) => denominator ** (-part / denominator);
    const { text } = this.document.form(token).word;
    return [
      { feature: `${text}: position`, value: position, effect: position },
      { feature: `${text}: relatedness`, value: relatedness, effect: relatedness },
      { feature: `${text}: case`, value: casing, effect: effectOf(casing) },
      { feature: `${text}: frequency`, value: frequency, effect: effectOf(frequency / relatedness) },
      { feature: `${text}: spread`, value: spread, effect: effectOf(spread / relatedness) },
    ];
  }
}
