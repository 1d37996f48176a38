import type { Settings } from '../read-options.js';
import { peek } from '../source.js';
import { type CsvRow, CsvRows } from './csv-rows.js';
import { type Line, splitLines } from './lines.js';
import { findHeader, HEADER_SEARCH_ROWS, isBlank, nameColumns, type Row, rowOf, type Table } from './table.js';

/** Of two that do equally well, the first wins. */
const DELIMITERS = [',', ';', '\t', '|'];
const SAMPLE_LINES = 200;

export async function readCsv(text: AsyncIterable<string>, settings: Settings): Promise<Table> {
  const lines = await peek(splitLines(text, settings.limits.document), SAMPLE_LINES);
  const { delimiter, isSpaced } = chooseDelimiter(lines.head.flat().slice(0, SAMPLE_LINES), settings);
  async function* parse() {
    const rows = new CsvRows(delimiter, settings.limits.document, isSpaced);
    for await (const batch of lines.all) yield rows.add(batch);
    yield rows.end();
  }
  const { head, all } = await peek(parse(), HEADER_SEARCH_ROWS);
  const top = head.flat().map((row) => row.cells);
  const headerIndex = findHeader(top, settings).index;
  const columns = headerIndex < 0 ? undefined : nameColumns(top[headerIndex]);

  async function* batches() {
    let toSkip = headerIndex + 1;
    for await (const rows of all) {
      yield rows.slice(toSkip).map((row) => fitToHeader(row, columns ?? [], delimiter));
      toSkip = Math.max(0, toSkip - rows.length);
    }
  }
  return { columns, header: top[headerIndex], delimiter, batches: batches() };
}

function fitToHeader({ line, cells, isGuessed, error }: CsvRow, columns: string[], delimiter: string): Row {
  if (error) return { error };
  if (isGuessed && cells.length < columns.length) return { error: `Line ${line} has a stray quotation mark.` };
  if (cells.slice(columns.length).every(isBlank)) return rowOf(columns, cells);
  const hint = `Put quotation marks around cells that hold ${JSON.stringify(delimiter)}.`;
  return { error: `Line ${line} has ${cells.length} cells, and the header ${columns.length}. ${hint}` };
}

/** Papa's own guess counts the cells of the first rows, so titles above the header and commas in prose mislead it. */
function chooseDelimiter(sample: Line[], settings: Settings): { delimiter: string; isSpaced: boolean } {
  const trials = DELIMITERS.map((delimiter) => {
    const parser = new CsvRows(delimiter, settings.limits.document);
    const rows = parser.end(parser.add(sample)).map((row) => row.cells);
    const { index, knownNames } = findHeader(rows, settings);
    const width = rows[index]?.length ?? 0;
    const evenShare = rows.filter((cells) => cells.length === width).length / (rows.length || 1);
    const isSpaced = rows[index]?.slice(1).some((cell) => cell.startsWith(' ')) ?? false;
    return { delimiter, isSpaced, knownNames, isSplit: Number(width > 1), evenShare };
  });
  trials.sort((a, b) => b.knownNames - a.knownNames || b.isSplit - a.isSplit || b.evenShare - a.evenShare);
  return trials[0];
}
