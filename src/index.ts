import { buildExtractor, type Extractor } from './extractor.js';
import type { ExtractOptions } from './options.js';
import type { DocumentExplanation, Explainer, SummarizeOptions, Summarizer, Summary } from './summary/types.js';
import { allLanguages } from './text/languages/index.js';
import type { DocumentInput, Keyphrase } from './types.js';

export * from './api.js';
export { detectLanguage } from './text/detect.js';
export { analyze, loadLanguage } from './text/languages/index.js';

/** Checks the options and loads the method once, for any number of documents. */
export function createExtractor(options: ExtractOptions = {}): Promise<Extractor> {
  return buildExtractor(allLanguages, options);
}

/** The keyphrases of one document, best first. */
export async function extract(document: DocumentInput, options?: ExtractOptions): Promise<Keyphrase[]> {
  return (await createExtractor(options)).extract(document);
}

/** As `summarize`, loaded once for any number of documents. */
export async function createSummarizer(options: SummarizeOptions = {}): Promise<Summarizer> {
  return (await import('./summary/summarize.js')).buildSummarizer(allLanguages, options);
}

/** The sentences that best cover a document's keyphrases, in the text's order. */
export async function summarize(document: DocumentInput, options?: SummarizeOptions): Promise<Summary> {
  return (await createSummarizer(options)).summarize(document);
}

/** As `explain`, loaded once for any number of documents. */
export async function createExplainer(options: ExtractOptions = {}): Promise<Explainer> {
  return (await import('./summary/explain.js')).buildExplainer(allLanguages, options);
}

/** A document's keyphrases, with what each feature gave to each score. */
export async function explain(document: DocumentInput, options?: ExtractOptions): Promise<DocumentExplanation> {
  return (await createExplainer(options)).explain(document);
}

/** A self-contained HTML page of what `explain` returned. It runs no script and loads nothing. */
export async function explanationPage(
  explained: DocumentExplanation | readonly DocumentExplanation[],
): Promise<string> {
  return (await import('./summary/page.js')).renderPage([explained].flat());
}
