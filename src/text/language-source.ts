import type { TextRecord } from '../types.js';
import type { Language } from './language.js';

/** The languages that an entry point offers. Passing them in keeps the others out of a `keysift/en` bundle. */
export interface LanguageSource {
  load(name: string): Promise<Language>;
  /** The record's stated language, or else its detected one. Synchronous where that is quick. */
  codeOf(record: TextRecord): string | Promise<string>;
}
