import { basename, dirname, resolve } from 'node:path';
import { InputError } from '../errors.js';
import type { Prediction, RecordedRun } from '../evaluation/runs.js';
import type { Usage } from '../types.js';
import { assignRoles, findColumn } from './columns.js';
import { splitList } from './record-mapper.js';
import { readTable } from './records.js';
import { findSources } from './source.js';

/** A string, a `Keyphrase`, or a pair of a phrase and its score, as Python's tools return them. */
function phraseIn(item: unknown): unknown {
  if (Array.isArray(item)) return item.find((part) => typeof part === 'string');
  if (typeof item === 'object' && item !== null) return 'phrase' in item ? item.phrase : undefined;
  return typeof item === 'number' ? String(item) : item;
}

function isUsage(value: unknown): value is Usage {
  const { inputTokens, outputTokens, cost = 0 } = (value ?? {}) as Partial<Usage>;
  return [inputTokens, outputTokens, cost].every(Number.isFinite);
}

async function readPredictions(path: string): Promise<Prediction[]> {
  const { columns, rows } = await readTable(path, { headerNames: ['phrase'] });
  if (rows.length === 0) return [];
  const { id: idColumn, keywords: listColumn } = assignRoles(columns, {});
  const phraseColumn = findColumn(columns, ['phrase']);
  if (idColumn === undefined || (listColumn === undefined && phraseColumn === undefined)) {
    throw new InputError(`${path}: a run needs the fields "id" and "keywords". It has: ${columns.join(', ')}.`);
  }
  // A table that `extract --add-column` wrote also holds the known keywords, which would score perfectly.
  const rival = assignRoles(
    columns.filter((column) => column !== listColumn),
    {},
  ).keywords;
  if (rival !== undefined) {
    throw new InputError(`${path}: "${listColumn}" or "${rival}" could be the run's phrases. Keep one of them.`);
  }

  const predictions = rows.map((row, index) => {
    const id = String(row[idColumn] ?? '').trim();
    if (id === '') throw new InputError(`${path}: record ${index + 1} has no id.`);
    const cell = listColumn === undefined ? [row[phraseColumn ?? '']].filter(Boolean) : row[listColumn];
    // A list's phrases are left exactly as they are, because protocol `hal` counts even their spaces.
    const keywords = Array.isArray(cell) ? cell.map(phraseIn) : splitList(cell);
    const isList = Array.isArray(cell) || typeof cell === 'string' || cell === null || cell === undefined;
    if (!isList || !keywords.every((phrase) => typeof phrase === 'string')) {
      throw new InputError(`${path}: the keywords of "${id}" must be strings, or objects with a "phrase".`);
    }
    const error = row.error ? String(row.error) : undefined;
    return { id, keywords, error, usage: isUsage(row.usage) ? row.usage : undefined };
  });
  if (listColumn !== undefined) return predictions;

  // A table with a row for each phrase, as `keysift extract --format csv` writes.
  const byId = new Map<string, (typeof predictions)[number]>();
  for (const prediction of predictions) {
    if (!byId.get(prediction.id)?.keywords.push(...prediction.keywords)) byId.set(prediction.id, prediction);
  }
  return [...byId.values()];
}

/** Ever longer names for a file: its stem, its folder and stem, its path. */
function namesOf(path: string): string[] {
  const stem = basename(path).replace(/\.\w+(\.gz)?$/i, '');
  return [stem, `${basename(dirname(resolve(path)))}/${stem}`, path];
}

/** Reads a run from each file. Each is named after its file's stem, with its folder if another run has that name. */
export async function loadRuns(inputs: readonly string[], takenNames: readonly string[] = []): Promise<RecordedRun[]> {
  const paths = [...new Set((await findSources(inputs)).map((source) => source.name))];
  const choices = paths.map(namesOf);
  const runs: RecordedRun[] = [];
  for (const [index, path] of paths.entries()) {
    const isFree = (name: string, level: number) =>
      !takenNames.includes(name) && choices.filter((names) => names[level] === name).length === 1;
    runs.push({ name: choices[index].find(isFree) ?? path, predictions: await readPredictions(path) });
  }
  return runs;
}
