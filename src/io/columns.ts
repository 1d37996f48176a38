import type { ReadOptions } from './read-options.js';

const ROLES = ['id', 'title', 'text', 'keywords', 'lang'] as const;
type Role = (typeof ROLES)[number];

/** The column that plays each role, as the file spells it. */
export type Columns = Partial<Record<Role, string>>;

/** The names used by Scopus, Web of Science, HAL, NSF, Zotero, PubMed and people, the likeliest first. */
const USUAL_NAMES: Record<Role, string[]> = {
  id: names(`id, doc id, document id, record id, paper id, article id, identifier, identifiant, halId_s, hal id, eid, ut,
    UT (Unique WOS ID), Award Number, Opportunity Number, NSF/PD Num, Program ID, key, doi, di, pmid, uid, uuid`),
  title: names(`title, document title, article title, paper title, ti, title_s, en_title_s, fr_title_s, award title,
    project title, opportunity title, headline, titre, titel, titulo, titolo`),
  text: names(`text, abstract, ab, abstract_s, en_abstract_s, fr_abstract_s, abstract note, abstract text,
    abstract narration, synopsis, full text, body, content, contents, summary, description, texte, resume, resumen,
    resumo, texto, zusammenfassung`),
  keywords: names(`keywords, author keywords, de, keyword_s, en_keyword_s, fr_keyword_s, keyphrases, keyword, mots cles,
    manual tags, index keywords, tags, palabras clave, palavras chave, schlagworter`),
  lang: names('lang, language, language_s, la, language of original document, langue, idioma, sprache'),
};
const KNOWN_NAMES = new Set(Object.values(USUAL_NAMES).flat());

/** Two of these in one table leave no way to tell which is wanted. */
const RIVAL_TEXT_NAMES = names('body, content, contents, summary, description');

function names(list: string): string[] {
  return list.split(',').map(normalName);
}

/** A column's name without its letter case, accents, spaces and punctuation. */
function normalName(name: string): string {
  return name
    .normalize('NFD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** The first of `wanted` that is among `columns`, however it is spelt there. */
export function findColumn(columns: readonly string[], wanted: readonly string[]): string | undefined {
  const normalColumns = columns.map(normalName);
  for (const name of wanted) {
    const index = columns.includes(name) ? columns.indexOf(name) : normalColumns.indexOf(normalName(name));
    if (index >= 0) return columns[index];
  }
  return undefined;
}

function givenNames(options: ReadOptions): string[] {
  return [...ROLES.flatMap((role) => options[`${role}Column`] ?? []), ...(options.requiredColumns ?? [])];
}

export function isProse(cell: unknown): boolean {
  return typeof cell === 'string' && cell.trim().split(' ', 3).length === 3;
}

/** How much a row looks like a header. */
export function countKnownNames(cells: readonly unknown[], options: ReadOptions): number {
  const given = [...givenNames(options), ...(options.headerNames ?? [])];
  const expected = new Set(given.map(normalName));
  const short = cells.filter((cell): cell is string => typeof cell === 'string' && cell.length < 100);
  return [...new Set(short.map(normalName))].filter((name) => KNOWN_NAMES.has(name) || expected.has(name)).length;
}

export function assignRoles(columns: readonly string[], options: ReadOptions): Columns {
  const roles: Columns = {};
  for (const role of ROLES) {
    const given = options[`${role}Column`];
    if (given !== undefined) roles[role] = findColumn(columns, [given]);
  }
  const free = columns.filter((column) => !Object.values(roles).includes(column));
  for (const role of ROLES) {
    if (options[`${role}Column`] === undefined) roles[role] = findColumn(free, USUAL_NAMES[role]);
  }
  // In a Web of Science export, ID holds the Keywords Plus.
  if (options.idColumn === undefined && roles.id === 'ID' && roles.title === 'TI') {
    roles.id = findColumn(columns, ['UT', 'DI']);
  }
  return roles;
}

/** Says what is unclear about a table's columns, and lists them. Returns nothing if all is clear. */
export function columnProblem(
  columns: readonly string[],
  rows: readonly Record<string, unknown>[],
  options: ReadOptions,
): string | undefined {
  const stop = (problem: string) => {
    const listed = columns.map((column) => JSON.stringify(column.slice(0, 60)));
    return `${problem} The columns are: ${listed.join(', ')}.`;
  };
  const roles = assignRoles(columns, options);
  const missing = givenNames(options).find((name) => findColumn(columns, [name]) === undefined);
  if (missing !== undefined) return stop(`There is no column "${missing}".`);
  if (options.textColumn !== undefined) return undefined;
  if (roles.text === undefined && roles.title !== undefined) {
    // Titles alone will do, unless another column might be the text.
    const others = columns.filter((column) => !Object.values(roles).includes(column));
    if (!rows.some((row) => others.some((column) => isProse(row[column])))) return undefined;
  }
  if (roles.text === undefined)
    return stop('No column is named like a text or an abstract; name one with --text-column.');
  const chosen = normalName(roles.text);
  const rivalNames = RIVAL_TEXT_NAMES.includes(chosen) ? RIVAL_TEXT_NAMES : [chosen];
  const rivals = columns.filter((column) => rivalNames.includes(normalName(column.replace(/ \(\d+\)$/, ''))));
  if (rivals.length > 1) return stop(`"${rivals.join('" or "')}" could be the text; name one with --text-column.`);
  return undefined;
}
