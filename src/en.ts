import { UsageError } from './errors.js';
import { buildExtractor, type Extractor } from './extractor.js';
import type { ExtractOptions } from './options.js';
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
