import { UsageError } from '../errors.js';
import type { ByLanguage, Concept, Vocabulary } from './types.js';

export const ANY_LANGUAGE = 'und';

/** A concept as one language knows it. */
export interface LocalConcept {
  id: string;
  label: string;
  synonyms: readonly string[];
}

const isLabel = (value: unknown) => typeof value === 'string' && value.trim() !== '';
const isList = (value: unknown) => Array.isArray(value) && value.every((item) => typeof item === 'string');

function fits(value: unknown, test: (value: unknown) => boolean): boolean {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return test(value);
  return Object.values(value).every(test);
}

function isConcept(entry: Concept): boolean {
  if (!fits(entry?.label, isLabel) || (typeof entry.label !== 'string' && Object.keys(entry.label).length === 0))
    return false;
  return fits(entry.synonyms ?? [], isList) && typeof (entry.id ?? '') === 'string';
}

/** Checks a caller's vocabulary, which may come from untyped code. */
export function checkVocabulary(vocabulary: unknown): Vocabulary {
  if (!Array.isArray(vocabulary) || vocabulary.length === 0) {
    throw new UsageError(
      'vocabulary must be an array with at least one label or concept. `readVocabulary` reads a file.',
    );
  }
  const wrong = vocabulary.findIndex((entry) => !isLabel(entry) && !isConcept(entry));
  if (wrong >= 0) {
    const entry = JSON.stringify(vocabulary[wrong])?.slice(0, 100);
    throw new UsageError(
      `vocabulary[${wrong}] is ${entry}. Give a label, or { id?, label, synonyms? } made of strings.`,
    );
  }
  return vocabulary;
}

/** "en-GB" and "EN" count as "en". */
function valuesIn<Value extends string | readonly string[]>(values: ByLanguage<Value>, code: string): Value[] {
  if (typeof values === 'string' || Array.isArray(values)) return code === ANY_LANGUAGE ? [values as Value] : [];
  const byCode = values as Record<string, Value>;
  const tags = Object.keys(byCode).filter((tag) => tag.toLowerCase().split(/[-_]/)[0] === code);
  return tags.sort((a, b) => a.length - b.length).map((tag) => byCode[tag]);
}

function localConcept({ id, label, synonyms = [] }: Concept, code: string): LocalConcept {
  const namesIn = (wanted: string) => [...valuesIn(label, wanted), ...valuesIn(synonyms, wanted).flat()];
  const preferred = [...valuesIn(label, code), ...valuesIn(label, ANY_LANGUAGE)];
  const names = [...preferred, ...namesIn(code), ...namesIn(ANY_LANGUAGE)];
  // Names and loanwords are often the same in a language that the vocabulary lacks.
  if (preferred.length === 0) names.unshift(...namesIn('en'), Object.values(label)[0]);
  const [first, ...others] = new Set(names.map((name) => name.trim()));
  // Without an id, one label has to name the concept in every language.
  return { id: id ?? (typeof label === 'string' ? first : Object.values(label)[0]), label: first, synonyms: others };
}

export function conceptsIn(vocabulary: Vocabulary, code: string): LocalConcept[] {
  return vocabulary.map((entry) =>
    typeof entry === 'string' ? { id: entry.trim(), label: entry.trim(), synonyms: [] } : localConcept(entry, code),
  );
}
