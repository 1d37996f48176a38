import Papa from 'papaparse';
import { tooLarge } from '../limits.js';
import { type Line, OVERLONG_LINE } from './lines.js';
import { isBlank } from './table.js';

/** It comes along with a table that was copied from a chat or a README. */
const CODE_FENCE = /^```\w*$/;

/** A row is parsed again at each line that might close it. A sound row has few such lines. */
const MAX_ATTEMPTS = 50;

const QUOTED_OR_SPACED = /"[^"]*"?|([,;\t|]) +/g;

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
  private attempts = 0;

  constructor(
    private readonly delimiter: string,
    private readonly limit: number,
    /** Whether a space may follow a delimiter, as in a typed table. */
    private readonly isSpaced = false,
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
      if (line === '' && this.open.length === 0) continue;
      this.open.push(line);
      this.openLength += line.length + 1;
      // Inside a cell quotation marks come in pairs, so only an odd number of them can close it.
      if (this.open.length === 1 || line.split('"').length % 2 === 0) this.tryToClose(rows);
      if (this.open.length > 1 && (this.openLength > this.limit || this.attempts > MAX_ATTEMPTS))
        this.giveUpOpenRow(rows);
    }
    return rows;
  }

  end(rows: CsvRow[] = []): CsvRow[] {
    while (this.open.length > 0) this.giveUpOpenRow(rows);
    return rows;
  }

  private tryToClose(rows: CsvRow[]): void {
    this.attempts++;
    const typed = this.open.join('\n');
    const text = this.isSpaced
      ? typed.replace(QUOTED_OR_SPACED, (match, mark) => (mark === this.delimiter ? mark : match))
      : typed;
    const { data, errors }: Papa.ParseResult<string[]> = this.parser.parse(text, 0, false);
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
    this.reset();
  }

  /** Fails the open row's first line, and reads its other lines again as rows of their own. */
  private giveUpOpenRow(rows: CsvRow[]): void {
    const [first, ...rest] = this.open;
    this.lineNumber -= rest.length;
    this.reset();
    const error = `Line ${this.lineNumber} has a quotation mark that is never closed.`;
    rows.push({ line: this.lineNumber, cells: first.split(this.delimiter), error });
    for (const line of rest) {
      // Only the last may start a row of several lines, so no line is read more than twice.
      this.end(rows);
      this.add([line], rows);
    }
  }

  private reset(): void {
    this.open = [];
    this.openLength = 0;
    this.attempts = 0;
  }
}
