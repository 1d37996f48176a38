import Papa from 'papaparse';
import { tooLarge } from '../limits.js';
import { type Line, OVERLONG_LINE } from './lines.js';
import { isBlank } from './table.js';

/** It comes along with a table that was copied from a chat or a README. */
const CODE_FENCE = /^```\w*$/;

export interface CsvRow {
  /** The line that the row starts on. */
  line: number;
  cells: string[];
  /** Set where quotation marks broke the rules, so that the cells are a guess. */
  isGuessed?: boolean;
  error?: string;
}

/**
 * Groups lines into rows, and leaves out the empty ones. Papa's own streaming lets one stray quotation mark swallow
 * the rest of the file; here it spoils one row.
 */
export class CsvRows {
  private readonly parser: Papa.Parser;
  private lineNumber = 0;
  /** The lines of a row whose quoted cell is still open. */
  private open: string[] = [];
  private openLength = 0;

  constructor(
    private readonly delimiter: string,
    private readonly limit: number,
  ) {
    this.parser = new Papa.Parser({ delimiter, newline: '\n' });
  }

  add(lines: readonly Line[], rows: CsvRow[] = []): CsvRow[] {
    for (const line of lines) {
      if (line === OVERLONG_LINE) {
        this.end(rows);
        const error = tooLarge(`Line ${++this.lineNumber}`, this.limit).message;
        rows.push({ line: this.lineNumber, cells: [], error });
        continue;
      }
      this.lineNumber++;
      this.open.push(line);
      this.openLength += line.length + 1;
      // Inside a cell quotation marks come in pairs, so only an odd number of them can close it.
      if (this.open.length === 1 || line.split('"').length % 2 === 0) this.tryToClose(rows);
      if (this.open.length > 1 && this.openLength > this.limit) this.giveUpOpenRow(rows);
    }
    return rows;
  }

  end(rows: CsvRow[] = []): CsvRow[] {
    while (this.open.length > 0) this.giveUpOpenRow(rows);
    return rows;
  }

  private tryToClose(rows: CsvRow[]): void {
    const { data, errors }: Papa.ParseResult<string[]> = this.parser.parse(this.open.join('\n'), 0, false);
    const isGuessed = errors.some((error) => error.code === 'InvalidQuotes');
    const isUnclosed = errors.some((error) => error.code === 'MissingQuotes');
    if (isUnclosed && !isGuessed) return;
    if (isGuessed && this.open.length > 1) {
      this.giveUpOpenRow(rows);
      return;
    }
    // Tab-separated exports quote nothing, so a title may well start with a quotation.
    const isLiteral = isGuessed && (isUnclosed || this.delimiter === '\t');
    const cells = isLiteral ? this.open[0].split(this.delimiter) : (data[0] ?? []);
    if (!cells.every(isBlank) && !CODE_FENCE.test(this.open[0]))
      rows.push({ line: this.lineNumber - this.open.length + 1, cells, isGuessed });
    this.open = [];
    this.openLength = 0;
  }

  private giveUpOpenRow(rows: CsvRow[]): void {
    const [first, ...rest] = this.open;
    this.lineNumber -= rest.length;
    this.open = [];
    this.openLength = 0;
    const error = `Line ${this.lineNumber} has a quotation mark that is never closed.`;
    rows.push({ line: this.lineNumber, cells: first.split(this.delimiter), error });
    this.add(rest, rows);
  }
}
