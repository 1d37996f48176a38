import { readFileSync, writeFileSync } from 'node:fs';
import { markdownGrid, type Table } from '../../src/evaluation/report/table.js';

/** Replaces the table, and its note, that follow `<!-- table: TITLE -->` in a page under docs/. */
export function replaceTable(page: string, table: Table): void {
  const path = new URL(`../../docs/${page}`, import.meta.url);
  const marker = `<!-- table: ${table.title} -->\n`;
  const [before, after] = readFileSync(path, 'utf8').split(marker);
  if (after === undefined) throw new Error(`docs/${page} has no line ${marker}`);
  const note = table.note ? `\n> ${table.note}\n` : '';
  writeFileSync(
    path,
    `${before}${marker}\n${markdownGrid(table)}${note}${after.replace(/^\n(\|.*\n)+(\n> .*\n)?/, '')}`,
  );
}
