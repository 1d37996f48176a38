import type { Evaluation, Result } from '../evaluation/evaluation.js';
import { htmlReport, markdownReport } from '../evaluation/report/reports.js';
import { fourPlaces, reportTables } from '../evaluation/report/tables.js';
import { formatTable, printable } from '../io/terminal-table.js';
import { formatResults, OUTPUT_FORMATS, type Results } from './output.js';

export const REPORT_FORMATS = [...OUTPUT_FORMATS, 'markdown', 'md', 'html'] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

/** A result as one row of a spreadsheet. */
function flatten({ interval, perDocument, pooled, versus, ...figures }: Result): Record<string, unknown> {
  const { run, match, top, by, group, precision, recall, f1, map, documents, ...rest } = figures;
  return {
    ...{ run, match, top, by, group, precision, recall, f1, f1Low: interval[0], f1High: interval[1], map, documents },
    ...{ meanPrecision: perDocument.precision, meanRecall: perDocument.recall, meanF1: perDocument.f1 },
    ...{ pooledPrecision: pooled.precision, pooledRecall: pooled.recall, pooledF1: pooled.f1 },
    ...{ versus: versus?.run, difference: versus?.difference, p: versus?.p, holmP: versus?.holmP },
    ...rest,
  };
}

function overall({ results }: Evaluation): Results {
  const flat = results.map(flatten);
  const header = [...new Set(flat.flatMap(Object.keys))].filter((name) => flat.some((row) => row[name] !== undefined));
  return { items: results, header, rows: flat.map((row) => header.map((name) => row[name])) };
}

/** A line for each document, run, rule and cutoff. */
export function formatDocuments(evaluation: Evaluation, format: (typeof OUTPUT_FORMATS)[number]): string {
  const { corpus, scoring } = evaluation;
  const items = corpus.documents.flatMap((_, index) =>
    scoring.match.flatMap((match) => scoring.top.flatMap((top) => evaluation.inspect(index, match, top))),
  );
  const header = ['id', 'run', 'match', 'top', 'precision', 'recall', 'f1', 'hits', 'missed'];
  const rows = items.map(({ id, run, match, top, precision, recall, f1, phrases, missed }) => [
    ...[id, run, match, top],
    ...[precision, recall, f1].map((value) => (format === 'table' ? fourPlaces(value) : value)),
    phrases.filter(({ hit }) => hit).map(({ phrase }) => phrase),
    missed,
  ]);
  return formatResults(format, { items, header, rows });
}

export async function formatReport(evaluation: Evaluation, format: ReportFormat, corpusName: string): Promise<string> {
  if (format === 'html') return htmlReport(evaluation, corpusName);
  if (format === 'markdown' || format === 'md') return markdownReport(evaluation);
  if (format !== 'table') return formatResults(format, overall(evaluation));
  return reportTables(evaluation)
    .map(
      ({ title, header, rows, note }) =>
        `${printable(title)}\n${formatTable(header, rows)}${note ? `${printable(note)}\n` : ''}`,
    )
    .join('\n');
}
