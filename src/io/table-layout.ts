import { UsageError } from '../errors.js';
import { openSource } from './open.js';
import type { ReadOptions } from './read-options.js';
import { settingsOf } from './records.js';
import { gather, type Source } from './source.js';
import type { View } from './views.js';

/**
 * All the columns of some sources, which a header must list before the first row is written. Where rows can differ,
 * as in JSON Lines, that takes a pass over them all.
 */
export async function findLayout(sources: Source[], options: ReadOptions, newColumn: string): Promise<View['layout']> {
  const settings = settingsOf(options);
  const headers = new Map<string, unknown>();
  let delimiter: string | undefined;
  for (const source of sources) {
    if (!source.stats) {
      // A pipe can be read only once.
      const chunks = await gather(source.open(), `With --add-column, ${source.name}`, settings.limits.file);
      source.open = () => chunks;
    }
    try {
      const { table } = await openSource({ ...source }, settings);
      delimiter ??= table?.delimiter;
      for (const [index, column] of (table ? (table.columns ?? []) : ['id', 'title']).entries()) {
        headers.set(column, table?.header?.[index] ?? column);
      }
      for await (const rows of table?.batches ?? []) {
        if (table?.columns) break;
        for (const { values } of rows) for (const key of Object.keys(values ?? {})) headers.set(key, key);
      }
    } catch {
      // The run itself reports a file that cannot be read, in its place among the others.
    }
  }
  if (headers.has(newColumn))
    throw new UsageError(`The input already has a column "${newColumn}". Choose another name.`);
  return { columns: [...headers.keys()], header: [...headers.values()], delimiter };
}
