import { buildEngine } from '../extractor.js';
import { type SentencerParams, sentencerValues } from '../methods/sentencer-values.js';
import type { ExtractOptions } from '../options.js';
import type { Document } from '../text/document.js';
import type { LanguageSource } from '../text/language-source.js';
import type { TermLevel } from '../text/terms.js';
import type { ExplainedKeyphrase } from '../types.js';
import type { Explainer, SentenceValues, WordValues } from './types.js';

/** The diagnostic of Sentencer's paper. */
function sentenceValues(document: Document, params: SentencerParams, level: TermLevel): SentenceValues[] {
  const { sentenceStarts, starts, ends } = document;
  const { tokens, firsts, tfIsf, features } = sentencerValues(document, params, level);
  return sentenceStarts.slice(0, -1).map((first, sentence) => {
    const next = sentenceStarts[sentence + 1];
    const words: WordValues[] = [];
    for (let at = firsts[sentence]; at < firsts[sentence + 1]; at++) {
      const token = tokens[at];
      const [v1, v2, v3, v4] = features.map((feature) => feature[at]);
      const word = document.form(token).text;
      const weight = v1 + v2 + v3 + v4;
      words.push({ word, start: starts[token], end: ends[token], tfIsf: tfIsf[at], v1, v2, v3, v4, weight });
    }
    return { ...document.occurrence(first, next - first), words };
  });
}

export async function buildExplainer(languages: LanguageSource, options: ExtractOptions): Promise<Explainer> {
  const { inspect, method, settings } = await buildEngine(languages, options);
  return {
    async explain(input) {
      const { document, extraction } = await inspect(input, true);
      const { title, text } = document;
      const keywords = extraction.keywords as ExplainedKeyphrase[];
      const explanation = { method, ...extraction, keywords, ...(title ? { title } : {}), text };
      if (method !== 'sentencer') return explanation;
      const level = settings.merge ? 'lemma' : 'word';
      return { ...explanation, sentences: sentenceValues(document, settings.params as SentencerParams, level) };
    },
  };
}
