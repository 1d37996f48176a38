import { oneOf } from '../errors.js';
import type { LabelledDocument } from './corpus.js';

const NO_VALUE = '(none)';

/** The corpus's own spelling of a field's name. */
export function fieldNamed(name: string, documents: readonly LabelledDocument[]): string {
  const fields = fieldsOf(documents);
  const wanted = name.toLowerCase() === 'language' ? 'lang' : name.toLowerCase();
  const found = fields.includes(name) ? name : fields.find((field) => field.toLowerCase() === wanted);
  return oneOf('field', found ?? name, fields);
}

export function fieldsOf(documents: readonly LabelledDocument[]): string[] {
  return [...new Set(['presence', 'lang', ...documents.flatMap(({ record }) => Object.keys(record.fields ?? {}))])];
}

/** A field that holds a list puts its document in a group for each item. */
export function valuesOf(document: LabelledDocument, field: string): string[] {
  const items = [field === 'lang' ? document.lexicon.code : document.record.fields?.[field]].flat();
  const values = items.map((item) =>
    typeof item === 'object' && item ? JSON.stringify(item) : `${item ?? ''}`.trim(),
  );
  const given = [...new Set(values)].filter((value) => value !== '');
  return given.length > 0 ? given : [NO_VALUE];
}

/** The indexes of the documents that have each value of a field, by value. */
export function groupBy(field: string, documents: readonly LabelledDocument[]): [string, number[]][] {
  const groups = new Map<string, number[]>();
  documents.forEach((document, index) => {
    for (const value of valuesOf(document, field)) {
      if (!groups.get(value)?.push(index)) groups.set(value, [index]);
    }
  });
  return [...groups].sort(([first], [second]) => first.localeCompare(second, 'en', { numeric: true }));
}
