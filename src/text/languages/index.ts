import { UsageError } from '../../errors.js';
import type { DocumentInput, TextRecord } from '../../types.js';
import { detectLanguage, obviousLanguage } from '../detect.js';
import type { Document } from '../document.js';
import { type Language, toRecord } from '../language.js';
import type { LanguageSource } from '../language-source.js';

const PACKS = new Map<string, () => Promise<{ default: Language }>>([
  ['en', () => import('./en.js')],
  ['fr', () => import('./fr.js')],
  ['es', () => import('./es.js')],
  ['de', () => import('./de.js')],
  ['pt', () => import('./pt.js')],
]);

let names: Intl.DisplayNames | undefined;

/** Reads "fr", "FR", "fr-CA", "fr_FR", "fra" and "French" alike; undefined for what names no language. */
export function languageCode(name: string): string | undefined {
  if (PACKS.has(name)) return name;
  const tag = String(name).trim().toLowerCase().split(/[-_]/)[0];
  names ??= new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
  if (/^[a-z]{2,3}$/.test(tag) && tag !== 'und' && tag !== 'mul' && names.of(tag)) return new Intl.Locale(tag).language;
  return codesByName(names).get(tag);
}

let knownCodes: Map<string, string> | undefined;

function codesByName(displayNames: Intl.DisplayNames): Map<string, string> {
  if (!knownCodes) {
    const letters = [...'abcdefghijklmnopqrstuvwxyz'];
    const codes = letters.flatMap((first) => letters.map((second) => first + second));
    const named = codes.filter((code) => displayNames.of(code));
    knownCodes = new Map(
      named.map((code) => [displayNames.of(code)?.toLowerCase() ?? '', new Intl.Locale(code).language]),
    );
  }
  return knownCodes;
}

const loaded = new Map<string, Promise<Language>>();

export async function loadLanguage(name: string): Promise<Language> {
  const code = languageCode(name);
  if (!code) {
    throw new UsageError(
      `Unknown language ${JSON.stringify(name)}. Give an ISO 639-1 code, such as en, fr, es, de, pt or zh.`,
    );
  }
  let language = loaded.get(code);
  if (!language) {
    language =
      PACKS.get(code)?.().then((pack) => pack.default) ??
      import('./other.js').then((other) => other.otherLanguage(code));
    loaded.set(code, language);
  }
  return language;
}

/** A short text says little, so its title is read with it. */
const ENOUGH_TEXT = 200;

function codeOf({ title, text, lang }: TextRecord): string | Promise<string> {
  const stated = lang && languageCode(lang);
  if (stated) return stated;
  const sample = title && text.length < ENOUGH_TEXT ? `${title}. ${text}` : text;
  return obviousLanguage(sample) ?? detectLanguage(sample);
}

export const allLanguages: LanguageSource = { load: loadLanguage, codeOf };

/** Tokens, sentences and stems of a document, in the language that is given, stated in the record, or detected. */
export async function analyze(input: DocumentInput, { lang }: { lang?: string } = {}): Promise<Document> {
  const record = toRecord(input);
  return (await loadLanguage(lang ?? (await codeOf(record)))).analyze(record);
}
