import { buildExtractor, type Extractor } from './extractor.js';
import type { ExtractOptions } from './options.js';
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
