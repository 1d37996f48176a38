import { highlight } from '../index.js';
import { escapeHtml } from '../text/escape.js';
import type { CorpusRecord, Extraction, Keyphrase } from '../types.js';
import { findColumn } from './columns.js';
import { cellText, csvLine } from './csv-writer.js';
import { type Entry, isFailure, type ReadFailure } from './record-mapper.js';
import { formatTable, printable } from './terminal-table.js';

/** One document's line of `--format jsonl`. */
export type ExtractResult = { id: string; lang: string; keywords: Keyphrase[] } | ReadFailure;

export const VIEW_FORMATS = ['table', 'json', 'jsonl', 'csv', 'tsv', 'highlight', 'html'] as const;

/** How results become text. It is plain data, so worker threads can do the printing too. */
export interface View {
  format: (typeof VIEW_FORMATS)[number] | 'tally';
  /** Gives the input's rows back, with the keyphrases in one more column of this name. */
  addColumn?: string;
  /** For `addColumn` in CSV: the input's columns, their header as it was written, and the delimiter to keep. */
  layout?: { columns: string[]; header: unknown[]; delimiter?: string };
  /** Adds a column for the ids of a vocabulary's concepts. */
  hasConcepts?: boolean;
  /** For `tally`: the field that groups the documents. */
  groupBy?: string;
}

/** What a collection's summary needs to know of one document. */
export interface Tally {
  groups: string[];
  keywords: Pick<Keyphrase, 'key' | 'phrase' | 'score'>[];
}

export interface Printer {
  opening: string;
  /** Stands between two documents. */
  separator: string;
  closing: string;
  print(result: ExtractResult, entry: Entry): string;
}

const CSV_HEADER = ['id', 'lang', 'rank', 'phrase', 'key', 'score', 'count', 'error'];
const PAGE_OPENING = `<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Keyphrases</title>
<style>
body { font: 1rem/1.6 system-ui, sans-serif; max-width: 46rem; margin: 2rem auto; padding: 0 1rem }
article { border-bottom: 1px solid #ccc; padding: 1rem 0 }
p { white-space: pre-wrap }
</style>
`;

export function toResult(id: string, outcome: Extraction | Error): ExtractResult {
  return outcome instanceof Error
    ? { id, error: outcome.message }
    : { id, lang: outcome.lang, keywords: outcome.keywords };
}

export function createPrinter(view: View): Printer {
  const plain = { opening: '', separator: '', closing: '' };
  const toJson = (result: ExtractResult, entry: Entry) =>
    JSON.stringify(view.addColumn === undefined ? result : rowWithColumn(view.addColumn, result, entry));
  switch (view.format) {
    case 'jsonl':
      return { ...plain, print: (result, entry) => `${toJson(result, entry)}\n` };
    case 'json':
      return { opening: '[', separator: ',', closing: '\n]\n', print: (result, entry) => `\n${toJson(result, entry)}` };
    case 'csv':
    case 'tsv':
      return { ...plain, ...delimitedPrinter(view) };
    case 'table':
      return { ...plain, separator: '\n', print: (result, { record }) => tableOf(result, record, view) };
    case 'highlight':
      return { ...plain, separator: '\n', print: (result, { record }) => markedText(result, record) };
    case 'html':
      return { ...plain, opening: PAGE_OPENING, print: (result, { record }) => markedArticle(result, record) };
    case 'tally':
      return { ...plain, print: (result, entry) => (isFailure(result) ? '' : tallyLine(result, entry, view.groupBy)) };
  }
}

function phrasesOf(result: ExtractResult): string[] {
  return isFailure(result) ? [] : result.keywords.map(({ phrase }) => phrase);
}

/** A document that came from no table is given a row of its id and title. */
function rowWithColumn(name: string, result: ExtractResult, { record, row }: Entry): Record<string, unknown> {
  return {
    ...(row ?? (isFailure(record) ? record : { id: record.id, title: record.title })),
    [name]: phrasesOf(result),
  };
}

function delimitedPrinter({ format, addColumn, layout, hasConcepts }: View): Pick<Printer, 'opening' | 'print'> {
  const delimiter = format === 'tsv' ? '\t' : layout?.delimiter === ';' ? ';' : ',';
  if (addColumn !== undefined && layout) {
    const print = (result: ExtractResult, entry: Entry) => {
      // Its id is only its number, which in the user's table may be another row's id.
      if (isFailure(entry.record) && !entry.row) return '';
      const row = rowWithColumn(addColumn, result, entry);
      const cells = [...layout.columns, addColumn].map((column) => (Object.hasOwn(row, column) ? row[column] : ''));
      return csvLine(cells, delimiter);
    };
    return { opening: csvLine([...layout.header, addColumn], delimiter), print };
  }
  const header = hasConcepts ? [...CSV_HEADER, 'concept'] : CSV_HEADER;
  const line = (cells: unknown[]) =>
    csvLine(
      header.map((_, column) => cells[column]),
      delimiter,
    );
  const print = (result: ExtractResult) => {
    if (isFailure(result)) return line([result.id, '', '', '', '', '', '', result.error]);
    const { id, lang, keywords } = result;
    const lines = keywords.map(({ phrase, key, score, occurrences, concept }, index) =>
      line([id, lang, index + 1, phrase, key, score, occurrences.length, '', concept]),
    );
    return lines.join('') || line([id, lang]);
  };
  return { opening: line(header), print };
}

function tableOf(result: ExtractResult, record: Entry['record'], { hasConcepts }: View): string {
  if (isFailure(result) || isFailure(record)) return '';
  const heading = printable(`${result.id} (${result.lang})${record.title ? `: ${record.title}` : ''}`);
  const header = ['#', 'phrase', 'score', 'count', ...(hasConcepts ? ['concept'] : [])];
  const rows = result.keywords.map(({ phrase, score, occurrences, concept }, index) => {
    return [index + 1, phrase, score.toFixed(3), occurrences.length, concept];
  });
  return `${heading}\n${rows.length > 0 ? formatTable(header, rows) : 'No keyphrases.\n'}`;
}

function marked(record: CorpusRecord, keywords: Keyphrase[], format: 'html' | 'ansi'): [title: string, text: string] {
  // Each control character gives way to one space, which keeps the offsets true.
  const safe = (text: string) => (format === 'ansi' ? text.replace(/(?![\n\t]|\r\n)\p{Cc}/gu, ' ') : text);
  return [
    highlight(safe(record.title ?? ''), keywords, { format, field: 'title' }),
    highlight(safe(record.text), keywords, { format, field: 'text' }),
  ];
}

function markedText(result: ExtractResult, record: Entry['record']): string {
  if (isFailure(result) || isFailure(record)) return '';
  return `${marked(record, result.keywords, 'ansi').filter(Boolean).join('\n\n').trimEnd()}\n`;
}

function markedArticle(result: ExtractResult, record: Entry['record']): string {
  const id = `<small>${escapeHtml(result.id)}</small>`;
  if (isFailure(result)) return `<article>${id}<p>${escapeHtml(result.error)}</p></article>\n`;
  if (isFailure(record)) return '';
  const [title, text] = marked(record, result.keywords, 'html');
  const list = `<p><b>Keyphrases:</b> ${escapeHtml(phrasesOf(result).join('; '))}</p>`;
  return `<article lang="${escapeHtml(result.lang)}" dir="auto">${id}${title && `<h2>${title}</h2>`}${list}<p>${text}</p></article>\n`;
}

function tallyLine({ lang, keywords }: Extraction, { row = {} }: Entry, groupBy?: string): string {
  const column = groupBy && findColumn(Object.keys(row), [groupBy]);
  const value = groupBy === 'lang' ? lang : column && row[column];
  const groups = [...new Set([value].flat().map((item) => cellText(item).trim()))];
  const tally: Tally = {
    groups: groups.length > 0 ? groups : [''],
    keywords: keywords.map(({ key, phrase, score }) => ({ key, phrase, score })),
  };
  return `${JSON.stringify(tally)}\n`;
}
