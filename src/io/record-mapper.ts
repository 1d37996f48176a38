import { languageCode } from '../text/languages/index.js';
import type { CorpusRecord } from '../types.js';
import { assignRoles, type Columns } from './columns.js';
import { tooLarge } from './limits.js';
import type { Settings } from './read-options.js';
import type { Row } from './readers/table.js';

/** A record, or a whole file, that could not be read. */
export interface ReadFailure {
  id: string;
  error: string;
}

/** A record beside the row that it was made from. */
export interface Entry {
  record: CorpusRecord | ReadFailure;
  row?: Record<string, unknown>;
}

export function isFailure<Other extends object>(item: Other | ReadFailure): item is ReadFailure {
  return 'error' in item;
}

export const SCOPUS_NO_ABSTRACT = '[No abstract available]';

/** Turns the rows of one table into records. Rows without an id get their number, after `idPrefix`. */
export function createRecordMapper(settings: Settings, idPrefix: string): (row: Row) => Entry {
  let count = 0;
  let keys: string[] = [];
  let roles: Columns = {};
  let otherKeys: string[] = [];

  return ({ values, error }) => {
    const number = idPrefix + ++count;
    if (!values) return { record: { id: number, error } };
    const rowKeys = Object.keys(values);
    if (rowKeys.length !== keys.length || rowKeys.some((key, index) => key !== keys[index])) {
      keys = rowKeys;
      roles = assignRoles(keys, settings);
      otherKeys = keys.filter((key) => !Object.values(roles).includes(key));
    }
    const cell = (column: string | undefined) => (column === undefined ? undefined : values[column]);
    const id = asText(cell(roles.id))?.trim() || number;
    const fail = (problem: string) => ({ record: { id, error: problem }, row: values });
    if (roles.text === undefined && roles.title === undefined) {
      return fail(`It has no text. Its fields are: ${keys.join(', ') || '(none)'}.`);
    }
    const title = asText(cell(roles.title));
    const text = asText(cell(roles.text));
    if (title === undefined || text === undefined || typeof cell(roles.text) === 'number') {
      return fail(`Its field "${title === undefined ? roles.title : roles.text}" is not text.`);
    }
    if (title.length + text.length > settings.limits.document) {
      return fail(tooLarge('The document', settings.limits.document).message);
    }

    const record: CorpusRecord = { id, text: text === SCOPUS_NO_ABSTRACT ? '' : text };
    if (title !== '') record.title = title;
    const stated = asText(cell(roles.lang));
    const lang = stated && languageCode(stated);
    if (lang) record.lang = lang;
    if (roles.keywords !== undefined) record.keywords = splitList(values[roles.keywords]);
    if (otherKeys.length > 0) record.fields = Object.fromEntries(otherKeys.map((key) => [key, values[key]]));
    return { record, row: values };
  };
}

/** A list of strings is its paragraphs (HAL gives every field so). Objects and flags are not text. */
function asText(value: unknown): string | undefined {
  if (typeof value === 'string') return value;
  if (value === undefined || value === null) return '';
  if (typeof value === 'number') return String(value);
  return Array.isArray(value) && value.every((item) => typeof item === 'string') ? value.join('\n\n') : undefined;
}

/** The items of a cell that holds a list: an array, its JSON or Python spelling, or text split by `;`, `|` or `,`. */
export function splitList(value: unknown): string[] {
  const items = Array.isArray(value) ? value.map((item) => asText(item) ?? '') : splitText(asText(value)?.trim() ?? '');
  return items.map((item) => item.trim()).filter((item) => item !== '');
}

function splitText(text: string): string[] {
  if (/^\[\s*(['"].*['"]\s*)?\]$/s.test(text)) {
    const quoted = text.matchAll(/"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'/g);
    return [...quoted].map(([, double, single]) => unescapeString(double ?? single));
  }
  return text.split(/[;|\n]/.test(text) ? /[;|\n]/ : ',');
}

function unescapeString(text: string): string {
  return text.replace(/\\(?:u([\da-f]{4})|([^nt])|.)/gi, (_, code?: string, character?: string) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : (character ?? ' '),
  );
}
