import { InputError } from '../../errors.js';
import { languageCode } from '../../text/languages/index.js';
import type { Concept } from '../../vocabulary/types.js';
import { countKnownNames, findColumn } from '../columns.js';
import { cellText } from '../csv-writer.js';
import type { FileBytes, InputFormat } from '../read-options.js';
import { isObject } from '../readers/table.js';
import { splitList } from '../record-mapper.js';
import { readTable } from '../records.js';
import { Names } from './names.js';

const names = (list: string) => list.split(/,\s+/);

/** The likeliest first. */
const USUAL_NAMES = {
  id: names('id, uri, iri, concept uri, concept id, class id, term id, identifier, code, notation, url'),
  label: names(`preferred label, pref label, skos:prefLabel, preferred term, preferred name, preferred, label, labels,
    descriptor, term, terms, canonical, name, concept, keyword, keywords, subject, heading, topic, tag, terme, libellé`),
  synonyms: names(`synonyms, synonym, alt labels, alt label, skos:altLabel, alternative labels, alternative label,
    alternative terms, alternative names, hidden labels, hidden label, skos:hiddenLabel, aliases, alias, variants,
    variant, entry terms, used for, use for, uf, non-preferred terms, acronym, abbreviation, synonymes, synonyme`),
  lang: names('lang, language'),
};
type Role = keyof typeof USUAL_NAMES;
const ROLES = Object.keys(USUAL_NAMES) as Role[];

interface Column {
  name: string;
  role: Role;
  /** Where its name stands among the role's usual ones. */
  rank: number;
  lang?: string;
}

/** Reads "label", and also "label_fr", "prefLabel@fr", "Synonyms (French)" and "synonym 2". */
export function describeColumn(name: string): Column | undefined {
  const unnumbered = name.trim().replace(/[\s_]*\(?\d+\)?$/, '');
  const [, stem, suffix] = /^(.+?)[\s_@.(-]+([a-z]{2}-[a-z]{2}|[a-z]+)\)?$/i.exec(unnumbered) ?? [];
  const lang = suffix && suffix.toLowerCase() !== 'id' ? languageCode(suffix) : undefined;
  for (const [bare, code] of lang ? [[unnumbered], [stem, lang]] : [[unnumbered]]) {
    for (const role of ROLES) {
      const usual = findColumn(USUAL_NAMES[role], [bare]);
      if (usual) return { name, role, rank: USUAL_NAMES[role].indexOf(usual), lang: code };
    }
  }
  return undefined;
}

/** Of the columns that could hold the id, the language or one language's label, the likeliest; and all synonyms. */
function chooseColumns(all: readonly string[]): Column[] {
  const known = all.flatMap((name) => describeColumn(name) ?? []).sort((a, b) => a.rank - b.rank);
  if (!known.some(({ role }) => role === 'label')) {
    const listed = all.slice(0, 20).map((name) => JSON.stringify(name.slice(0, 60)));
    throw new InputError(
      `No column is named like a label. Name one "label", and any others "id" and "synonyms". The columns are: ${listed.join(', ')}.`,
    );
  }
  return known.filter(
    (column) =>
      column.role === 'synonyms' ||
      column === known.find(({ role, lang }) => role === column.role && lang === column.lang),
  );
}

/** Rows with one id, or without ids with one label, are one concept. */
export function conceptsOfRows(rows: readonly Record<string, unknown>[], header?: readonly string[]): Concept[] {
  if (rows.length === 0) return [];
  const columns = chooseColumns(header ?? [...new Set(rows.flatMap((row) => Object.keys(row)))]);
  const concepts = new Map<string, { id?: string; names: Names }>();
  for (const row of rows) {
    const cellsOf = (wanted: Role) =>
      columns.filter(({ role }) => role === wanted).map(({ name }) => cellText(row[name]).trim());
    const [[id], [rowLang]] = [cellsOf('id'), cellsOf('lang')];
    const identity = id ? `id ${id}` : `label ${cellsOf('label').join('\n')}`;
    const concept = concepts.get(identity) ?? { id, names: new Names() };
    concepts.set(identity, concept);
    for (const { name, role, lang = rowLang && languageCode(rowLang) } of columns) {
      if (role !== 'label' && role !== 'synonyms') continue;
      const cell = row[name];
      for (const [code, value] of isObject(cell) ? Object.entries(cell) : [[lang, cell] as const]) {
        const texts = role === 'label' ? [value].flat().map((item) => cellText(item)) : splitList(value);
        for (const text of texts) concept.names.add(text, code, role === 'label');
      }
    }
  }
  const unlabelled = [...concepts.values()].find(({ names }) => names.first !== undefined && !names.hasPreferred);
  if (unlabelled)
    throw new InputError(`The synonym ${JSON.stringify(unlabelled.names.first)} has no label in its row.`);
  return [...concepts.values()].filter(({ names }) => names.hasPreferred).map(({ id, names }) => names.toConcept(id));
}

export async function readLabelTable(
  file: FileBytes,
  inputFormat?: InputFormat,
  header: readonly string[] = [],
): Promise<Concept[]> {
  const headerNames = [...Object.values(USUAL_NAMES).flat(), ...header];
  const { columns, rows } = await readTable(file, { inputFormat, headerNames }).catch((error: Error) => {
    throw new InputError(error.message.replace(`${file.name}: `, ''));
  });
  const [only] = columns;
  const isBareList = columns.length === 1 && countKnownNames(columns, { headerNames }) === 0 && !describeColumn(only);
  return isBareList
    ? conceptsOfRows([only, ...rows.map((row) => row[only])].map((label) => ({ label })))
    : conceptsOfRows(rows, columns);
}
