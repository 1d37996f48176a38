import type { DocumentExplanation, SentenceValues, WordValues } from './types.js';

/** What the heat map and the plots can show of a word. */
export const MEASURES = [
  { key: 'weight', name: 'Weight', meaning: 'V1 + V2 + V3 + V4' },
  { key: 'v1', name: 'V1 context', meaning: "The cosine rule over the word's tf-isf, the one before it, and the mean" },
  { key: 'v2', name: 'V2 sentence length', meaning: 'Words in longer sentences get more' },
  { key: 'v3', name: 'V3 share of sentence', meaning: "The word's part of its sentence's tf-isf" },
  { key: 'v4', name: 'V4 position', meaning: "From the sentence's place in the document" },
] as const;

export type Measure = (typeof MEASURES)[number]['key'];

export interface HeatScale {
  low: number;
  high: number;
  /** From 0 to 1. */
  heatOf(word: WordValues): number;
}

/** The 2% at each end get the end's colour, or the one word of a heading would leave all others pale. */
export function heatScale(sentences: readonly SentenceValues[], measure: Measure): HeatScale {
  const values = Float64Array.from(sentences.flatMap(({ words }) => words.map((word) => word[measure]))).sort();
  const margin = Math.floor(values.length * 0.02);
  const [low, high] = [values[margin] ?? 0, values[values.length - 1 - margin] ?? 0];
  const heatOf = (word: WordValues) => (high > low ? (word[measure] - low) / (high - low) : 0.5);
  return { low, high, heatOf: (word) => Math.min(1, Math.max(0, heatOf(word))) };
}

/** A field's text, with `paint` applied to each content word and `plain` to what lies between. */
export function paintWords(
  explanation: DocumentExplanation,
  field: SentenceValues['field'],
  plain: (text: string) => string,
  paint: (text: string, word: WordValues) => string,
): string {
  const text = explanation[field] ?? '';
  let painted = '';
  let done = 0;
  for (const sentence of explanation.sentences ?? []) {
    for (const word of sentence.field === field ? sentence.words : []) {
      painted += plain(text.slice(done, word.start)) + paint(plain(text.slice(word.start, word.end)), word);
      done = word.end;
    }
  }
  return painted + plain(text.slice(done));
}
