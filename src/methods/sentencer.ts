// Babajide, Oyekunle and Ayoade, "New term weighting algorithm for single document summarization".
import { rankByWords } from '../ranking/word-sums.js';
import { floats, ints } from '../text/arrays.js';
import type { Document } from '../text/document.js';
import { isContent, isWord } from '../text/flags.js';
import type { TermLevel } from '../text/terms.js';
import { defineMethod, findCandidates } from './method.js';
import { choiceParam, type ParamValues } from './params.js';

const params = {
  aggregate: choiceParam(
    ['sum', 'mean'],
    "How a word's occurrences add up. The paper prints the mean, which cancels frequency.",
  ),
  preceding: choiceParam(
    ['word', 'occurrence'],
    "V1's preceding value: the content word before, or the same word's last occurrence.",
  ),
  position: choiceParam(['ends', 'start'], 'V4 is highest at both ends of the text, or only at its start.'),
};

export type SentencerParams = ParamValues<typeof params>;

export const SENTENCER_FEATURES = ['V1 context', 'V2 sentence length', 'V3 share of sentence', 'V4 position'] as const;

/** By token, in the order of `SENTENCER_FEATURES`. They are 0 for what is no content word. */
export type SentencerValues = [Float64Array, Float64Array, Float64Array, Float64Array];

/** By token: the word's count in its sentence, times the smoothed log of sentences over sentences that hold it. */
function tfIsf(document: Document, level: TermLevel): Float64Array {
  const { flags, sentenceStarts, sentenceCount } = document;
  const { ids, list } = document.terms(level);
  const sentencesWith = ints(list.length);
  const inSentence = ints(list.length);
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
  const isf = floats(sentenceCount + 1);
  for (let token = 0; token < values.length; token++) {
    if (values[token] === 0) continue;
    const holding = sentencesWith[ids[token]];
    isf[holding] ||= Math.log(1 + sentenceCount / holding);
    values[token] *= isf[holding];
  }
  return values;
}

/** The paper's V1 to V4 for every word in every sentence. */
export function sentencerValues(
  document: Document,
  { preceding, position }: Omit<SentencerParams, 'aggregate'>,
  level: TermLevel = 'lemma',
): SentencerValues {
  const { flags, length, sentenceStarts, sentenceCount } = document;
  const { ids, list } = document.terms(level);
  const weights = tfIsf(document, level);
  const wordCounts = ints(sentenceCount);
  const totals = floats(sentenceCount);
  let longest = 1;
  let total = 0;
  let contentWords = 0;
  for (let sentence = 0; sentence < sentenceCount; sentence++) {
    for (let token = sentenceStarts[sentence]; token < sentenceStarts[sentence + 1]; token++) {
      if (isWord(flags[token])) wordCounts[sentence]++;
      if (weights[token] > 0) contentWords++;
      totals[sentence] += weights[token];
    }
    longest = Math.max(longest, wordCounts[sentence]);
    total += totals[sentence];
  }

  const mean = total / contentWords;
  const values: SentencerValues = [floats(length), floats(length), floats(length), floats(length)];
  const [context, sentenceLength, share, place] = values;
  const lastWeights = floats(list.length);
  for (let sentence = 0; sentence < sentenceCount; sentence++) {
    const progress = sentence / Math.max(1, sentenceCount - 1);
    const placeValue = position === 'ends' ? Math.abs(1 - 2 * progress) : 1 - progress;
    let wordBefore = 0;
    for (let token = sentenceStarts[sentence]; token < sentenceStarts[sentence + 1]; token++) {
      const a = weights[token];
      if (a === 0) continue;
      const b = preceding === 'word' ? wordBefore : lastWeights[ids[token]];
      const c = a - mean;
      context[token] = b === 0 ? 0 : Math.max(-1, Math.min(1, (a * a + b * b - c * c) / (2 * a * b)));
      sentenceLength[token] = wordCounts[sentence] / longest;
      share[token] = a / totals[sentence];
      place[token] = placeValue;
      wordBefore = lastWeights[ids[token]] = a;
    }
  }
  return values;
}

export default defineMethod({
  summary:
    "Weighs words by their sentences' context, length and position. With one word at most, it is the paper's method.",
  params,
  defaults: { candidates: 'chunks', maxWords: 3 },
  create: (settings) => () => ({
    rank(document) {
      const level = settings.merge ? 'lemma' : 'word';
      const { ids, counts, list } = document.terms(level);
      const values = sentencerValues(document, settings.params, level);
      const isMean = settings.params.aggregate === 'mean';
      const weigh = (features: readonly Float64Array[]) => {
        const weights = floats(list.length);
        for (const feature of features)
          for (let token = 0; token < ids.length; token++) weights[ids[token]] += feature[token];
        if (isMean) for (let id = 0; id < list.length; id++) weights[id] /= counts[id];
        return { ids, weights, meaning: 'weight' };
      };
      const candidates = findCandidates(document, settings);
      const { scores } = rankByWords(candidates, weigh(values));
      let parts: Float64Array[] | undefined;
      return {
        candidates,
        scores,
        explain(candidate) {
          parts ??= values.map((feature) => rankByWords(candidates, weigh([feature])).scores);
          const contributions = parts.map((part, index) => ({
            feature: SENTENCER_FEATURES[index],
            value: part[candidate] / candidates.lengths[candidate],
            effect: part[candidate],
          }));
          const formula = `The sum of V1 to V4 over the phrase's words, each the ${settings.params.aggregate} over the word's occurrences.`;
          return { rawScore: scores[candidate], formula, contributions };
        },
      };
    },
  }),
});
