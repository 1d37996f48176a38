import { oneOf } from '../errors.js';
import { buildEngine } from '../extractor.js';
import { checkNumber } from '../methods/params.js';
import { OPTION_NAMES } from '../options.js';
import type { Document } from '../text/document.js';
import type { LanguageSource } from '../text/language-source.js';
import type { Keyphrase, Occurrence } from '../types.js';
import { type Budget, chooseSentences } from './choose.js';
import { sentencePriors } from './priors.js';
import { sentencesOf, spell } from './sentences.js';
import type { SummarizeOptions, Summarizer } from './types.js';

const DEFAULT_SENTENCES = 3;
const DEFAULT_TOP = 100;
/** The weight of a word that is in no keyphrase: enough to order the sentences that hold none. */
const LEAST_WEIGHT = 1e-3;

function budgetOf(sentences: number | undefined, words: number | undefined): Budget {
  const limit = (name: string, value: number | undefined) =>
    value === undefined ? Infinity : checkNumber(name, value, { min: 1, integer: true });
  return {
    sentences: limit('sentences', sentences ?? (words === undefined ? DEFAULT_SENTENCES : undefined)),
    words: limit('words', words),
  };
}

/** The token that holds the character at `offset`. */
function tokenAt({ ends, titleLength, length }: Document, field: Occurrence['field'], offset: number): number {
  let low = field === 'title' ? 0 : titleLength;
  let high = (field === 'title' ? titleLength : length) - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ends[middle] <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** By stem: the weight of the best keyphrase that holds it. Ranks serve for scores, whose scales differ among methods. */
function stemWeights(document: Document, keywords: readonly Keyphrase[]): Float64Array {
  const { ids, size: termCount } = document.terms('stem');
  const weights = new Float64Array(termCount).fill(LEAST_WEIGHT);
  keywords.forEach(({ occurrences: [place] }, rank) => {
    if (!place) return;
    const weight = (1 + rank / 10) ** -0.3;
    const last = tokenAt(document, place.field, place.end - 1);
    for (let token = tokenAt(document, place.field, place.start); token <= last; token++) {
      weights[ids[token]] = Math.max(weights[ids[token]], weight);
    }
  });
  return weights;
}

export async function buildSummarizer(languages: LanguageSource, options: SummarizeOptions): Promise<Summarizer> {
  for (const option in options) oneOf('option', option, ['sentences', 'words', ...OPTION_NAMES]);
  const { sentences: sentenceLimit, words: wordLimit, method = 'sentencer', ...rest } = options;
  const budget = budgetOf(sentenceLimit, wordLimit);
  const maxWords = rest.maxWords ?? (method === 'sentencer' ? (rest.minWords ?? 1) : undefined);
  const engine = await buildEngine(languages, { ...rest, method, maxWords, top: rest.top ?? DEFAULT_TOP });
  return {
    async summarize(input) {
      const { document, extraction } = await engine.inspect(input, false);
      const { keywords, ...facts } = extraction;
      const all = sentencesOf(document);
      const chosen = chooseSentences(all, stemWeights(document, keywords), sentencePriors(document, all), budget);
      const sentences = chosen
        .toSorted((a, b) => a.index - b.index)
        .map(({ index, gain }) => {
          const { start, end } = document.occurrence(all[index].first, all[index].end - all[index].first);
          return { text: spell(document, all[index]), start, end, score: gain / chosen[0].gain };
        });
      const text = sentences
        .map((sentence) => sentence.text.replace(/[^。！？]$/, '$& '))
        .join('')
        .trimEnd();
      return { ...facts, text, sentences };
    },
  };
}
