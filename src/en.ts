import { UsageError } from './errors.js';
import { buildExtractor, type Extractor } from './extractor.js';
import type { ExtractOptions } from './options.js';
import type { DocumentExplanation, Explainer, SummarizeOptions, Summarizer, Summary } from './summary/types.js';
import type { LanguageSource } from './text/language-source.js';
import english from './text/languages/en.js';
import type { DocumentInput, Keyphrase } from './types.js';

export * from './api.js';

const englishOnly: LanguageSource = {
  codeOf: (record) => record.lang || 'en',
  async load(name) {
    if (/^(?:en|eng|english)\b/i.test(name.replace('_', '-'))) return english;
    throw new UsageError(`"keysift/en" holds English alone. For ${JSON.stringify(name)}, import "keysift".`);
  },
};

/** As `keysift`'s, with no other language and no detector in the bundle. */
export function createExtractor(options: ExtractOptions = {}): Promise<Extractor> {
  return buildExtractor(englishOnly, options);
}

/** The keyphrases of one English document, best first. */
export async function extract(document: DocumentInput, options?: ExtractOptions): Promise<Keyphrase[]> {
  return (await createExtractor(options)).extract(document);
}

/** As `summarize`, loaded once for any number of documents. */
export async function createSummarizer(options: SummarizeOptions = {}): Promise<Summarizer> {
  return (await import('./summary/summarize.js')).buildSummarizer(englishOnly, options);
}

/** The sentences that best cover a document's keyphrases, in the text's order. */
export async function summarize(document: DocumentInput, options?: SummarizeOptions): Promise<Summary> {
  return (await createSummarizer(options)).summarize(document);
}

/** As `explain`, loaded once for any number of documents. */
export async function createExplainer(options: ExtractOptions = {}): Promise<Explainer> {
  return (await import('./summary/explain.js')).buildExplainer(englishOnly, options);
}

/** A document's keyphrases, with what each feature gave to each score. */
export async function explain(document: DocumentInput, options?: ExtractOptions): Promise<DocumentExplanation> {
  return (await createExplainer(options)).explain(document);
}
