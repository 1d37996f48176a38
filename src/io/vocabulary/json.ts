import { InputError, messageOf } from '../../errors.js';
import type { Vocabulary } from '../../vocabulary/types.js';
import { isObject } from '../readers/table.js';
import { readJsonLd } from './json-ld.js';
import { conceptsOfRows } from './table.js';
import { Thesaurus } from './thesaurus.js';

/** One JSON value, or one on each line. */
function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    try {
      return text.split(/[\r\n]+/).flatMap((line) => (line.trim() ? [JSON.parse(line)] : []));
    } catch {
      throw new InputError(`It is not valid JSON: ${messageOf(error)}`);
    }
  }
}

const isLinkedData = (value: unknown) => isObject(value) && ['@context', '@graph', '@id'].some((key) => key in value);

/** Reads JSON-LD, an array of labels or of concepts, or an object from each label to its synonyms. */
export function readJsonVocabulary(text: string): Vocabulary {
  const json = parse(text);
  if ([json].flat().some(isLinkedData)) {
    const thesaurus = new Thesaurus();
    readJsonLd(json, thesaurus);
    return thesaurus.concepts();
  }
  const toRows = (items: unknown[]) => items.map((item) => (isObject(item) ? item : { label: item }));
  if (!isObject(json)) return conceptsOfRows(toRows([json].flat()));
  const entries = Object.entries(json);
  const lists = entries.filter(([, value]) => Array.isArray(value));
  // Among other lists, such a name is a label with its synonyms.
  const isWrapper = (key: string) => lists.length === 1 && /^(?:vocabulary|concepts|labels|terms|keywords)$/i.test(key);
  const wrapped = lists.find(([key, value]) => (value as unknown[]).some(isObject) || isWrapper(key));
  if (wrapped) return conceptsOfRows(toRows(wrapped[1] as unknown[]));
  if (entries.every(([, value]) => Array.isArray(value)))
    return conceptsOfRows(entries.map(([label, synonyms]) => ({ label, synonyms })));
  if (entries.every(([, value]) => isObject(value)))
    return conceptsOfRows(entries.map(([id, concept]) => ({ id, ...(concept as object) })));
  return conceptsOfRows([json]);
}
