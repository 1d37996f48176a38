// What Sentencer knows of each word in each sentence.
import { floats, ints } from '../text/arrays.js';
import type { Document } from '../text/document.js';
import { isContent, isWord } from '../text/flags.js';
import type { TermLevel } from '../text/terms.js';
import { booleanParam, choiceParam, type ParamValues } from './params.js';

/** Each is a point that the paper leaves open. docs/sentencer.md has the measurements behind the defaults. */
export const params = {
  aggregate: choiceParam(['sum', 'mean'], "How a word's occurrences add up. The paper's mean cancels frequency."),
  isf: choiceParam(['smoothed', 'plain'], 'Inverse sentence frequency: ln(1 + N/n), or ln(N/n).'),
  preceding: choiceParam(
    ['word', 'occurrence'],
    "V1's b: the content word before, or the same word's last occurrence.",
  ),
  deviation: choiceParam(['sentence', 'document'], "V1's c: the distance from the sentence's mean, or the document's."),
  clamp: booleanParam(true, 'Keep V1 between -1 and 1, as a cosine is.'),
  length: choiceParam(['longest', 'mean'], "V2: the sentence's length over the longest sentence's, or over the mean."),
  position: choiceParam(['ends', 'start'], 'V4 is highest at both ends of the text, or only at its start.'),
  cohesion: booleanParam(true, 'Scale a phrase down where its words mostly stand apart.'),
};

export type SentencerParams = ParamValues<typeof params>;

export const SENTENCER_FEATURES = ['V1 context', 'V2 sentence length', 'V3 share of sentence', 'V4 position'] as const;

/** All arrays but `firsts` go by content word. */
export interface SentencerValues extends Pick<ContentWords, 'tokens' | 'terms' | 'firsts'> {
  tfIsf: Float64Array;
  /** In the order of `SENTENCER_FEATURES`. */
  features: Float64Array[];
}

const IS_CONTENT = Uint8Array.from({ length: 256 }, (_, flags) => Number(isContent(flags)));
const IS_WORD = Uint8Array.from({ length: 256 }, (_, flags) => Number(isWord(flags)));

/** A document's content words in a row, so that the loops over them need no branch to skip the rest. */
class ContentWords {
  /** By content word. */
  readonly tokens: Int32Array;
  readonly terms: Int32Array;
  /** By sentence: its first content word, and how many words it has of any kind. */
  readonly firsts: Int32Array;
  readonly lengths: Int32Array;
  readonly termCount: number;

  constructor(document: Document, level: TermLevel) {
    const { flags, length, sentenceStarts, sentenceCount } = document;
    const { ids, size } = document.terms(level);
    const [tokens, terms] = [ints(length + 1), ints(length + 1)];
    this.firsts = ints(sentenceCount + 1);
    this.lengths = ints(sentenceCount);
    let count = 0;
    for (let sentence = 0; sentence < sentenceCount; sentence++) {
      let words = 0;
      for (let token = sentenceStarts[sentence], end = sentenceStarts[sentence + 1]; token < end; token++) {
        tokens[count] = token;
        terms[count] = ids[token];
        count += IS_CONTENT[flags[token]];
        words += IS_WORD[flags[token]];
      }
      this.firsts[sentence + 1] = count;
      this.lengths[sentence] = words;
    }
    this.tokens = tokens.subarray(0, count);
    this.terms = terms.subarray(0, count);
    this.termCount = size;
  }
}

/** By content word: its count in its sentence, times the log of sentences over sentences that hold it. */
function tfIsfOf({ terms, firsts, lengths, termCount }: ContentWords, kind: SentencerParams['isf']): Float64Array {
  const sentencesWith = ints(termCount);
  const inSentence = ints(termCount);
  const values = floats(terms.length);
  for (let sentence = 0; sentence < lengths.length; sentence++) {
    const [start, end] = [firsts[sentence], firsts[sentence + 1]];
    for (let word = start; word < end; word++) if (inSentence[terms[word]]++ === 0) sentencesWith[terms[word]]++;
    for (let word = start; word < end; word++) values[word] = inSentence[terms[word]];
    for (let word = start; word < end; word++) inSentence[terms[word]] = 0;
  }
  const smoothing = kind === 'smoothed' ? 1 : 0;
  const isf = floats(lengths.length + 1);
  for (let word = 0; word < values.length; word++) {
    const holding = sentencesWith[terms[word]];
    isf[holding] ||= Math.log(smoothing + lengths.length / holding);
    values[word] *= isf[holding];
  }
  return values;
}

function sumOf(values: Float64Array, start: number, end: number): number {
  let sum = 0;
  for (let at = start; at < end; at++) sum += values[at];
  return sum;
}

/** The paper's V1 to V4 for every content word in every sentence. */
export function sentencerValues(
  document: Document,
  reading: Partial<SentencerParams>,
  level: TermLevel = 'lemma',
): SentencerValues {
  const words = new ContentWords(document, level);
  const { tokens, terms, firsts, lengths } = words;
  const tfIsf = tfIsfOf(words, reading.isf ?? params.isf.default);
  const usualLength =
    reading.length === 'mean'
      ? lengths.reduce((sum, length) => sum + length, 0) / lengths.length
      : lengths.reduce((longest, length) => Math.max(longest, length), 1);
  const documentMean = reading.deviation === 'document' ? sumOf(tfIsf, 0, tfIsf.length) / tfIsf.length : undefined;
  const followsOccurrence = reading.preceding === 'occurrence';
  const limit = reading.clamp === false ? Infinity : 1;

  const features = [floats(terms.length), floats(terms.length), floats(terms.length), floats(terms.length)];
  const [context, sentenceLength, share, position] = features;
  const lastWeights = floats(words.termCount);
  for (let sentence = 0; sentence < lengths.length; sentence++) {
    const [start, end] = [firsts[sentence], firsts[sentence + 1]];
    const progress = sentence / Math.max(1, lengths.length - 1);
    const place = reading.position === 'start' ? 1 - progress : Math.abs(1 - 2 * progress);
    const relativeLength = lengths[sentence] / usualLength;
    const total = sumOf(tfIsf, start, end);
    const mean = documentMean ?? total / (end - start);
    let wordBefore = 0;
    for (let word = start; word < end; word++) {
      const a = tfIsf[word];
      const b = followsOccurrence ? lastWeights[terms[word]] : wordBefore;
      const c = a - mean;
      if (a * b > 0) context[word] = Math.max(-limit, Math.min(limit, (a * a + b * b - c * c) / (2 * a * b)));
      sentenceLength[word] = relativeLength;
      if (a > 0) share[word] = a / total;
      position[word] = place;
      wordBefore = lastWeights[terms[word]] = a;
    }
  }
  return { tokens, terms, firsts, tfIsf, features };
}
