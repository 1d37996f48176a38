/** A finished table. Every output format lays out the same cells. */
export interface Table {
  title: string;
  /** How to read it. */
  note?: string;
  header: string[];
  rows: string[][];
}

const FIGURE = /^[<+\-$]?\s?\d[\d.,–]*\s?(%|x|MB)?$/;

/** For each column, whether it holds figures, which line up on the right. */
export function figureColumns({ header, rows }: Table): boolean[] {
  return header.map((_, column) => rows.every((row) => !row[column] || FIGURE.test(row[column])));
}

/** Names of runs and groups come from users' files, and must stay text. */
export const escapeMarkdown = (text: string) =>
  text.replace(/[\\|*`[\]&]|<(?!\s)|\b_|_\b/g, '\\$&').replace(/\s+/g, ' ');

/** The rows alone, padded so that they also read well as plain text. */
export function markdownGrid(table: Table): string {
  const isFigure = figureColumns(table);
  const [header, ...rows] = [table.header, ...table.rows].map((row) => row.map(escapeMarkdown));
  const widths = header.map((name, column) =>
    rows.reduce((width, row) => Math.max(width, row[column].length), Math.max(3, name.length)),
  );
  const rule = widths.map((width, column) => `${'-'.repeat(width - 1)}${isFigure[column] ? ':' : '-'}`);
  const pad = (cell: string, column: number) => cell[isFigure[column] ? 'padStart' : 'padEnd'](widths[column]);
  return [header, rule, ...rows].map((row) => `| ${row.map(pad).join(' | ')} |\n`).join('');
}

export function markdownTable(table: Table): string {
  const note = table.note ? `\n${escapeMarkdown(table.note)}\n` : '';
  return `### ${escapeMarkdown(table.title)}\n\n${markdownGrid(table)}${note}`;
}
