import { KeyFinder } from '../candidates/occurrences.js';
import type { Document } from '../text/document.js';
import { BARRIER } from '../text/flags.js';
import type { Language } from '../text/language.js';

/**
 * The user's banned phrases in one language, in any letter case, singular or plural. A banned word is dropped where
 * it stands alone, so that banning "model" keeps "language model". A longer phrase is cut out wherever it stands.
 */
export class Bans {
  private readonly keys: ReadonlySet<string>;
  private readonly longer: KeyFinder | undefined;

  constructor(phrases: readonly string[], language: Language) {
    this.keys = new Set(phrases.map((phrase) => language.keyOf(phrase).toLowerCase()));
    const longer = phrases.filter((phrase) => language.analyze(phrase).length > 1);
    this.longer = longer.length > 0 ? new KeyFinder(longer.map((phrase) => language.keyOf(phrase))) : undefined;
  }

  has(key: string): boolean {
    return this.keys.size > 0 && this.keys.has(key.toLowerCase());
  }

  cutOut(document: Document): void {
    const spans = this.longer?.find(document);
    // Acronyms are found on first use. A banned long form has to be seen before it is cut, or its acronym would stay.
    if (spans?.size) void document.acronyms;
    for (let span = 0; spans && span < spans.size; span++) {
      const start = spans.starts[span];
      for (let token = start; token < start + spans.lengths[span]; token++) document.flags[token] |= BARRIER;
    }
  }
}
