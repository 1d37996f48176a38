import { readdir } from 'node:fs/promises';
import { join, parse } from 'node:path';
import type { CorpusRecord } from '../types.js';
import type { ReadOptions } from './read-options.js';
import { loadRecords } from './records.js';
import { readTextFile } from './source.js';

export interface LabelledCorpus {
  records: CorpusRecord[];
  /** The files under keys/ that have no document. */
  strayKeys: string[];
}

/** The paths of a folder's files by their names without extension; undefined where there is no such folder. */
async function filesById(folder: string): Promise<Map<string, string> | undefined> {
  const names = await readdir(folder).catch(() => undefined);
  const visible = names?.filter((name) => !name.startsWith('.')).sort();
  return visible && new Map(visible.map((name) => [parse(name).name, join(folder, name)]));
}

/** The layout of the public benchmarks: docsutf8/ID.txt, and keys/ID.key with a keyword on each line. */
async function readBenchmark(folder: string): Promise<LabelledCorpus | undefined> {
  const [texts, keys] = await Promise.all(['docsutf8', 'keys'].map((name) => filesById(join(folder, name))));
  if (!texts || !keys) return undefined;
  const records: CorpusRecord[] = [];
  for (const [id, path] of texts) {
    const keyPath = keys.get(id);
    const lines = keyPath === undefined ? [] : (await readTextFile(keyPath)).split(/[\r\n;]/);
    const keywords = lines.map((line) => line.trim()).filter((line) => line !== '');
    records.push({ id, text: await readTextFile(path), keywords });
  }
  return { records, strayKeys: [...keys].filter(([id]) => !texts.has(id)).map(([, path]) => path) };
}

/** Reads documents with their known keywords, from any table or from folders in the docsutf8/keys layout. */
export async function loadLabelledCorpus(paths: readonly string[], options?: ReadOptions): Promise<LabelledCorpus> {
  const benchmarks = await Promise.all(paths.map(readBenchmark));
  const files = paths.filter((_, index) => !benchmarks[index]);
  const parts = benchmarks.filter((benchmark) => benchmark !== undefined);
  if (files.length > 0) parts.unshift({ records: await loadRecords(files, options), strayKeys: [] });
  return { records: parts.flatMap((part) => part.records), strayKeys: parts.flatMap((part) => part.strayKeys) };
}
