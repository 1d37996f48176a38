import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { LabelledRecord } from '../src/training/labels.js';

/** The parsed lines of a JSON Lines file in the corpus folder. */
export function readLines<Line>(folder: string, name: string): Line[] {
  const bytes = readFileSync(join(folder, name));
  const text = (name.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString();
  return text.split('\n').flatMap((line) => (line ? [JSON.parse(line) as Line] : []));
}

/** Reads a corpus's training part, with its dev part where it has one. */
export function trainingCorpora(folder: string): (name: string) => LabelledRecord[] {
  return (name) =>
    [`${name}.train.jsonl`, `${name}.train.jsonl.gz`, `${name}.dev.jsonl`]
      .filter((file) => existsSync(join(folder, file)))
      .flatMap((file) => readLines<LabelledRecord>(folder, file));
}

export function writeModel(name: string, model: object): void {
  const json = `${JSON.stringify(model)}\n`;
  writeFileSync(new URL(`../models/${name}.json`, import.meta.url), json);
  console.error(`models/${name}.json: ${(json.length / 1e6).toFixed(2)} MB`);
}
