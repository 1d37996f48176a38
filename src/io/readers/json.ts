import { InputError, messageOf } from '../../errors.js';
import { assignRoles, countKnownNames } from '../columns.js';
import { tooLarge } from '../limits.js';
import type { Settings } from '../read-options.js';
import { gather, peek } from '../source.js';
import { OVERLONG_LINE, splitLines } from './lines.js';
import { isObject, type Row, type Table } from './table.js';

const SAMPLE_CHARACTERS = 1 << 18;

/** Where APIs keep their list of records. HAL's is `response.docs`. */
const LIST_KEYS = ['response', 'docs', 'documents', 'records', 'results', 'items', 'data', 'rows'];

/** Reads JSON or JSON Lines, told apart by their layout because each often goes by the other's name. */
export async function readJson(text: AsyncIterable<string>, settings: Settings, expectLines: boolean): Promise<Table> {
  const { head, all } = await peek(text, SAMPLE_CHARACTERS, ([first]) => /^\{.*\}\r?\n/.test(first));
  const sample = head.join('').trimStart();
  const startsLongValue = /^(\[\s*["{\]]|\{[ \t]*[\r\n])/.test(sample);
  const hasObjectLine = /^(\{.*\}[ \t]*(?:[\r\n]|$)|.*[^[,\s]\s*[\r\n]\{)/.test(sample);
  if (hasObjectLine || (expectLines && !startsLongValue)) return { batches: readLines(all, settings) };

  const whole = (await gather(all, 'A JSON file (unlike JSON Lines)', settings.limits.file)).join('');
  try {
    return { batches: [whole.trim() === '' ? [] : rowsIn(parse(whole), settings)] };
  } catch (error) {
    // The first of several lines may be longer than the sample.
    if (/^\s*\{[^\r\n]*\}\s*[\r\n]\s*\S/.test(whole)) return { batches: readLines([whole], settings) };
    throw new InputError(`It is not valid JSON: ${messageOf(error)}`);
  }
}

async function* readLines(text: AsyncIterable<string> | string[], settings: Settings): AsyncGenerator<Row[]> {
  const limit = settings.limits.document;
  let number = 0;
  for await (const lines of splitLines(text, limit)) {
    const rows: Row[] = [];
    for (const line of lines) {
      number++;
      if (line === OVERLONG_LINE) rows.push({ error: tooLarge(`Line ${number}`, limit).message });
      else for (const row of parseLine(line, number, settings)) rows.push(row);
    }
    yield rows;
  }
}

function parseLine(line: string, number: number, settings: Settings): Row[] {
  const json = line.trim(); // This also drops the byte-order marks that joined files leave inside.
  try {
    return json === '' ? [] : rowsIn(parse(json), settings, number);
  } catch (error) {
    return [{ error: `Line ${number} is not valid JSON: ${messageOf(error)}` }];
  }
}

/** An id of 16 digits or more would lose its last ones as a number, so it is read as a string. */
function parse(json: string): unknown {
  return JSON.parse(json.replace(/("id"\s*:\s*)(\d{16,})(?=\s*[,}])/g, '$1"$2"'));
}

/** A record's row, or the rows of a list of records, bare or inside an API's reply. */
function rowsIn(value: unknown, settings: Settings, line?: number): Row[] {
  if (isObject(value)) {
    const list = 'text' in value ? undefined : wrappedList(value, settings);
    return list ? rowsIn(list, settings, line) : [{ values: value }];
  }
  const isList = Array.isArray(value) && (line === undefined || value.some(isObject));
  if (!isList) return [{ error: `${line ? `Line ${line}` : 'It'} is not a JSON object.` }];
  return value.map((item, index) => {
    if (typeof item === 'string') return { values: { text: item } };
    return isObject(item) ? { values: item } : { error: `Item ${index + 1} is not a JSON object.` };
  });
}

function wrappedList(value: Record<string, unknown>, settings: Settings): unknown[] | undefined {
  const keys = Object.keys(value);
  for (const key of keys.length === 1 ? keys : LIST_KEYS) {
    const inner = value[key];
    const list = Array.isArray(inner) ? inner : isObject(inner) ? wrappedList(inner, settings) : undefined;
    if (list?.every(isObject) && !assignRoles(keys, settings).text && countKnownNames(keys, settings) < 2) return list;
  }
  return undefined;
}
