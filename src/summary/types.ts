import type { MethodName } from '../methods/registry.js';
import type { ExtractOptions } from '../options.js';
import type { DocumentInput, ExplainedKeyphrase, Extraction, Occurrence, Usage } from '../types.js';

export interface SummarizeOptions extends ExtractOptions {
  /** The most sentences. Without it or `words`, 3. */
  sentences?: number;
  /** The most words. Sentences are never cut, so a summary is empty where none is this short. */
  words?: number;
  /** The method whose keyphrases the summary is to cover. Without it, `sentencer` on single words. */
  method?: MethodName;
  /** How many of those keyphrases count. Without it, 100. */
  top?: number | 'auto';
}

export interface SummarySentence {
  /** On one line, with single spaces. */
  text: string;
  /** Where it stands in the document's `text`, in UTF-16 code units. */
  start: number;
  end: number;
  /** What it added to the sentences chosen before it. The first choice has 1. */
  score: number;
}

export interface Summary {
  lang: string;
  /** The sentences, joined. */
  text: string;
  /** In the document's order. */
  sentences: SummarySentence[];
  usage?: Usage;
}

export interface Summarizer {
  summarize(document: DocumentInput): Promise<Summary>;
}

/** Sentencer's values for one occurrence of a content word. */
export interface WordValues {
  word: string;
  /** Where it stands in its sentence's field. */
  start: number;
  end: number;
  tfIsf: number;
  /** Context, sentence length, share of the sentence, and position. */
  v1: number;
  v2: number;
  v3: number;
  v4: number;
  /** The sum of the four. */
  weight: number;
}

export interface SentenceValues extends Occurrence {
  words: WordValues[];
}

/** A document's keyphrases, with why each scored as it did. It is plain data, and survives JSON. */
export interface DocumentExplanation extends Extraction<ExplainedKeyphrase> {
  method: MethodName;
  title?: string;
  text: string;
  /** From `sentencer` alone: V1 to V4 for every content word in every sentence. */
  sentences?: SentenceValues[];
}

export interface Explainer {
  explain(document: DocumentInput): Promise<DocumentExplanation>;
}
