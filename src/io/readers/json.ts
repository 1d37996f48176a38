import { InputError, messageOf } from '../../errors.js';
import { tooLarge } from '../limits.js';
import type { Settings } from '../read-options.js';
import { gather, peek } from '../source.js';
import { OVERLONG_LINE, splitLines } from './lines.js';
import type { Row, Table } from './table.js';

const SAMPLE_CHARACTERS = 1 << 18;

/** Where APIs keep their list of records. HAL's is `response.docs`. */
const LIST_KEYS = ['response', 'docs', 'documents', 'records', 'results', 'items', 'data', 'rows'];

/** Reads JSON or JSON Lines, told apart by their layout because each often goes by the other's name. */
export async function readJson(text: AsyncIterable<string>, settings: Settings, expectLines: boolean): Promise<Table> {
  const { head, all } = await peek(text, SAMPLE_CHARACTERS);
  const sample = head.join('').trimStart();
  const isSpread = /^(\[\s*["{\]]|\{\s*[\r\n]\s*")/.test(sample);
  const hasLines = /\}\s*[\r\n]\s*\{/.test(sample) || /^\{.*[\r\n]+\{/.test(sample);
  const isOneValue = isSpread ? !(expectLines && /^\[.*\]\s*[\r\n]\s*\{/.test(sample)) : !expectLines && !hasLines;
  if (!isOneValue) return { batches: readLines(all, settings.limits.document) };

  const whole = (await gather(all, 'A JSON file (JSON Lines has no such limit)', settings.limits.file)).join('');
  if (whole.trim() === '') return { batches: [] };
  try {
    return { batches: [listIn(parse(whole)).map((value, index) => toRow(value, `Item ${index + 1}`))] };
  } catch (error) {
    if (!isSpread && /^\s*\{.*\}\s*[\r\n]\s*\S/.test(whole)) {
      return { batches: readLines(once(whole), settings.limits.document) };
    }
    throw new InputError(`It is not valid JSON: ${messageOf(error)}`);
  }
}

async function* once(text: string) {
  yield text;
}

async function* readLines(text: AsyncIterable<string>, limit: number): AsyncGenerator<Row[]> {
  let number = 0;
  for await (const lines of splitLines(text, limit)) {
    const rows: Row[] = [];
    for (const line of lines) {
      number++;
      if (line === OVERLONG_LINE) rows.push({ error: tooLarge(`Line ${number}`, limit).message });
      else if (line.trim() !== '') rows.push(parseLine(line, number));
    }
    yield rows;
  }
}

function parseLine(line: string, number: number): Row {
  try {
    // Trimming drops the byte-order marks that joined files leave inside.
    return toRow(parse(line.trim()), `Line ${number}`);
  } catch (error) {
    return { error: `Line ${number} is not valid JSON: ${messageOf(error)}` };
  }
}

/** An id of 16 digits or more would lose its last ones as a number, so it is read as a string. */
function parse(json: string): unknown {
  const value: unknown = JSON.parse(json);
  const first: unknown = Array.isArray(value) ? value[0] : value;
  const isRounded = isObject(first) && typeof first.id === 'number' && first.id > Number.MAX_SAFE_INTEGER;
  return isRounded ? JSON.parse(json.replace(/(?<=[{,]\s*"id"\s*:\s*)\d{16,}(?=\s*[,}])/g, '"$&"')) : value;
}

function listIn(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  if (!isObject(value) || 'text' in value || 'abstract' in value) return [value];
  const key = LIST_KEYS.find((name) => Array.isArray(value[name]) || isObject(value[name]));
  if (key) return listIn(value[key]);
  const [only, ...others] = Object.values(value);
  return others.length === 0 && Array.isArray(only) ? only : [value];
}

function toRow(value: unknown, place: string): Row {
  if (typeof value === 'string') return { values: { text: value } };
  return isObject(value) ? { values: value } : { error: `${place} is not an object.` };
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
