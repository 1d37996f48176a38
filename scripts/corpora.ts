import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

/** The parsed lines of a JSON Lines file in the corpus folder. */
export function readLines<Line>(folder: string, name: string): Line[] {
  const bytes = readFileSync(join(folder, name));
  const text = (name.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString();
  return text.split('\n').flatMap((line) => (line ? [JSON.parse(line) as Line] : []));
}

export function writeModel(name: string, model: object): void {
  const json = `${JSON.stringify(model)}\n`;
  writeFileSync(new URL(`../models/${name}.json`, import.meta.url), json);
  console.error(`models/${name}.json: ${(json.length / 1e6).toFixed(2)} MB`);
}
