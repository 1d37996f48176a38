// Babajide, Oyekunle and Ayoade, "New term weighting algorithm for single document summarization".
import type { Candidates } from '../candidates/candidates.js';
import { rankByWords } from '../ranking/word-sums.js';
import { floats, ints } from '../text/arrays.js';
import type { Document } from '../text/document.js';
import { isContent, isWord } from '../text/flags.js';
import type { TermLevel } from '../text/terms.js';
import { defineMethod, findCandidates } from './method.js';
import { booleanParam, choiceParam, type ParamValues } from './params.js';

/** Each is a point that the paper leaves open. docs/sentencer.md has the measurements behind the defaults. */
const params = {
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

const SENTENCER_FEATURES = ['V1 context', 'V2 sentence length', 'V3 share of sentence', 'V4 position'] as const;

/** By token, in the order of `SENTENCER_FEATURES`. They are 0 for what is no content word. */
export type SentencerValues = [Float64Array, Float64Array, Float64Array, Float64Array];

/** By token: the word's count in its sentence, times the log of sentences over sentences that hold it. */
export function tfIsf(document: Document, level: TermLevel, kind: SentencerParams['isf']): Float64Array {
  const { flags, sentenceStarts, sentenceCount } = document;
  const { ids, size: termCount } = document.terms(level);
  const sentencesWith = ints(termCount);
  const inSentence = ints(termCount);
  const values = floats(document.length);
  for (let sentence = 0; sentence < sentenceCount; sentence++) {
    const start = sentenceStarts[sentence];
    const end = sentenceStarts[sentence + 1];
    for (let token = start; token < end; token++) {
      if (isContent(flags[token]) && inSentence[ids[token]]++ === 0) sentencesWith[ids[token]]++;
    }
    for (let token = start; token < end; token++) if (isContent(flags[token])) values[token] = inSentence[ids[token]];
    for (let token = start; token < end; token++) inSentence[ids[token]] = 0;
  }
  const smoothing = kind === 'smoothed' ? 1 : 0;
  const isf = floats(sentenceCount + 1);
  for (let token = 0; token < values.length; token++) {
    if (values[token] === 0) continue;
    const holding = sentencesWith[ids[token]];
    isf[holding] ||= Math.log(smoothing + sentenceCount / holding);
    values[token] *= isf[holding];
  }
  return values;
}

/** By sentence: its words, its content words and the sum of their weights. */
function measureSentences({ flags, sentenceStarts, sentenceCount }: Document, weights: Float64Array) {
  const words = ints(sentenceCount);
  const contentWords = ints(sentenceCount);
  const totals = floats(sentenceCount);
  const whole = { longest: 1, words: 0, contentWords: 0, total: 0 };
  for (let sentence = 0; sentence < sentenceCount; sentence++) {
    for (let token = sentenceStarts[sentence]; token < sentenceStarts[sentence + 1]; token++) {
      if (isWord(flags[token])) words[sentence]++;
      if (isContent(flags[token])) contentWords[sentence]++;
      totals[sentence] += weights[token];
    }
    whole.longest = Math.max(whole.longest, words[sentence]);
    whole.words += words[sentence];
    whole.contentWords += contentWords[sentence];
    whole.total += totals[sentence];
  }
  return { words, contentWords, totals, whole };
}

/** The paper's V1 to V4 for every word in every sentence. */
export function sentencerValues(
  document: Document,
  reading: Partial<SentencerParams>,
  level: TermLevel = 'lemma',
): SentencerValues {
  const { flags, length, sentenceStarts, sentenceCount } = document;
  const { ids, size: termCount } = document.terms(level);
  const weights = tfIsf(document, level, reading.isf ?? params.isf.default);
  const { words, contentWords, totals, whole } = measureSentences(document, weights);
  const usualLength = reading.length === 'mean' ? whole.words / sentenceCount : whole.longest;
  const followsOccurrence = reading.preceding === 'occurrence';
  const limit = reading.clamp === false ? Infinity : 1;

  const values: SentencerValues = [floats(length), floats(length), floats(length), floats(length)];
  const [context, sentenceLength, share, position] = values;
  const lastWeights = floats(termCount);
  for (let sentence = 0; sentence < sentenceCount; sentence++) {
    const progress = sentence / Math.max(1, sentenceCount - 1);
    const place = reading.position === 'start' ? 1 - progress : Math.abs(1 - 2 * progress);
    const mean =
      reading.deviation === 'document' ? whole.total / whole.contentWords : totals[sentence] / contentWords[sentence];
    let wordBefore = 0;
    for (let token = sentenceStarts[sentence]; token < sentenceStarts[sentence + 1]; token++) {
      if (!isContent(flags[token])) continue;
      const a = weights[token];
      const b = followsOccurrence ? lastWeights[ids[token]] : wordBefore;
      const c = a - mean;
      if (a * b > 0) context[token] = Math.max(-limit, Math.min(limit, (a * a + b * b - c * c) / (2 * a * b)));
      sentenceLength[token] = words[sentence] / usualLength;
      if (a > 0) share[token] = a / totals[sentence];
      position[token] = place;
      wordBefore = lastWeights[ids[token]] = a;
    }
  }
  return values;
}

/** By candidate: the sum of the features over the occurrences of each of its words, or their mean. */
function sumWords(candidates: Candidates, features: readonly Float64Array[], level: TermLevel, isMean: boolean) {
  const { ids, counts, size: termCount } = candidates.document.terms(level);
  const weights = floats(termCount);
  for (const feature of features)
    for (let token = 0; token < ids.length; token++) weights[ids[token]] += feature[token];
  if (isMean) for (let id = 0; id < termCount; id++) weights[id] /= counts[id];
  return rankByWords(candidates, { ids, weights, meaning: 'weight' }).scores;
}

/** The root of the share of its words' occurrences that stand in the phrase. Frequent words alone make no phrase. */
function cohesion({ document, starts, lengths, counts }: Candidates, candidate: number, level: TermLevel): number {
  const terms = document.terms(level);
  let occurrences = 0;
  for (let token = starts[candidate]; token < starts[candidate] + lengths[candidate]; token++) {
    occurrences += terms.counts[terms.ids[token]];
  }
  return Math.sqrt((counts[candidate] * lengths[candidate]) / occurrences);
}

export default defineMethod({
  summary:
    "Weighs words by their sentences' context, length and position. With one word at most, it is the paper's method.",
  params,
  defaults: { candidates: 'chunks', maxWords: 3 },
  create: (settings) => () => ({
    rank(document) {
      const { aggregate } = settings.params;
      const level = settings.merge ? 'lemma' : 'word';
      const values = sentencerValues(document, settings.params, level);
      const candidates = findCandidates(document, settings);
      const needsCohesion = settings.params.cohesion && settings.maxWords > 1;
      const factor = (candidate: number) => (needsCohesion ? cohesion(candidates, candidate, level) : 1);
      const scores = sumWords(candidates, values, level, aggregate === 'mean');
      for (let candidate = 0; candidate < scores.length; candidate++) scores[candidate] *= factor(candidate);
      let parts: Float64Array[] | undefined;
      return {
        candidates,
        scores,
        explain(candidate) {
          parts ??= values.map((feature) => sumWords(candidates, [feature], level, aggregate === 'mean'));
          const contributions = parts.map((part, index) => ({
            feature: SENTENCER_FEATURES[index],
            value: part[candidate],
            effect: part[candidate] * factor(candidate),
          }));
          const scaling = needsCohesion ? ", scaled by how often the phrase's words stand together" : '';
          const formula = `The sum of the effects: V1 to V4, each the ${aggregate} over a word's occurrences${scaling}.`;
          return { rawScore: scores[candidate], formula, contributions };
        },
      };
    },
  }),
});
