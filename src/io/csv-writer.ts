const FORMULA_START = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
const NUMBER = /^\s*[+-]?(?:\d[\d.,  \u202f]*|[.,]\d+)(?:e[+-]?\d+)?%?$/i;
const NEEDS_QUOTES = /[",;\t\r\n]|^ | $/;

/** A value as one cell's text. A list of plain values is joined with semicolons. */
export function cellText(value: unknown): string {
  if (value === null || value === undefined) return '';
  if (typeof value !== 'object') return String(value);
  const isPlainList = Array.isArray(value) && value.every((item) => typeof item !== 'object');
  return isPlainList ? value.join('; ') : JSON.stringify(value);
}

/** One CSV row with its line end. Text that a spreadsheet would run as a formula gets a leading apostrophe. */
export function csvLine(cells: readonly unknown[], delimiter = ','): string {
  return `${cells.map(csvCell).join(delimiter)}\n`;
}

function csvCell(value: unknown): string {
  const text = cellText(value);
  const safe = FORMULA_START.test(text) && !NUMBER.test(text) ? `'${text}` : text;
  return NEEDS_QUOTES.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

export function toCsv(header: readonly string[], rows: readonly (readonly unknown[])[]): string {
  return [header, ...rows].map((cells) => csvLine(cells)).join('');
}
