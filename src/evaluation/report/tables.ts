import { type Evaluation, plural, type Result } from '../evaluation.js';
import type { Cutoff, MatchRule } from '../protocols.js';
import type { Table } from './table.js';

const SMALLEST_P = 0.0001;

export const fourPlaces = (value: number) => value.toFixed(4);
const significant = (value: number) =>
  value.toLocaleString('en', { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });
const optional = (value: number | undefined, print: (value: number) => string) =>
  value === undefined ? '' : print(value);
const dollars = (value: number) => `$${value > 0 && value < 0.01 ? significant(value) : value.toFixed(3)}`;

export const pValue = (p: number) => (p < SMALLEST_P ? `< ${SMALLEST_P}` : fourPlaces(p));

export const cutoffName = (top: Cutoff) => (top === 'all' ? 'whole list' : `top ${top}`);

const isByDistance = (rule: MatchRule) => rule === 'exact' || rule.startsWith('levenshtein');

/** The results under one rule and cutoff, best first: by default the first ones asked for, on the whole corpus. */
export function select(
  { results, scoring }: Pick<Evaluation, 'results' | 'scoring'>,
  { match = scoring.match[0], top = scoring.top[0], by, group }: Partial<Result> = {},
): Result[] {
  return results
    .filter((result) => result.match === match && result.top === top && result.by === by && result.group === group)
    .sort((first, second) => second.f1 - first.f1);
}

/** Leaves out the columns in which no row has a value. */
function withoutEmptyColumns(table: Table): Table {
  const isUsed = table.header.map((_, column) => table.rows.some((row) => row[column] !== ''));
  const used = (cells: string[]) => cells.filter((_, column) => isUsed[column]);
  return { ...table, header: used(table.header), rows: table.rows.map(used) };
}

function qualityTable({ scoring }: Evaluation, results: Result[], subject = 'Quality'): Table {
  const [{ match, top, documents }] = results;
  const isPooled = scoring.protocol.average === 'pooled';
  const baseline = results.find(({ versus }) => versus)?.versus?.run;
  const averaging = isPooled ? 'Counts pooled over' : 'Means over';
  const test = ` p tests each run against ${baseline} (Wilcoxon signed-rank test of per-document F1, Holm-corrected).`;
  return withoutEmptyColumns({
    title: `${subject}: match ${match}, ${cutoffName(top)}`,
    note: `${averaging} ${plural(documents, 'document')}.${baseline === undefined ? '' : test}`,
    header: ['run', 'precision', 'recall', 'F1', '95% interval', isPooled ? 'mean F1' : 'pooled F1', 'MAP', 'p'],
    rows: results.map((result) => [
      result.run,
      ...[result.precision, result.recall, result.f1].map(fourPlaces),
      result.interval.map(fourPlaces).join('–'),
      ...[(isPooled ? result.perDocument : result.pooled).f1, result.map].map(fourPlaces),
      optional(result.versus?.holmP, pValue),
    ]),
  });
}

/** F1 with a row for each run, in the order of the main table, and a column for each selection. */
function f1Grid(evaluation: Evaluation, columns: [string, Result[]][]): Pick<Table, 'header' | 'rows'> {
  return {
    header: ['run', ...columns.map(([name]) => name)],
    rows: select(evaluation).map(({ run }) => [
      run,
      ...columns.map(([, results]) => optional(results.find((result) => result.run === run)?.f1, fourPlaces)),
    ]),
  };
}

export function qualityTables(evaluation: Evaluation): Table[] {
  const { match: rules, top: cutoffs } = evaluation.scoring;
  const distances = rules.filter(isByDistance);
  const isFolded = (rule: MatchRule) => rule !== rules[0] && distances.length > 2 && isByDistance(rule);
  return cutoffs.flatMap((top) => {
    const tables = rules
      .filter((match) => !isFolded(match))
      .map((match) => qualityTable(evaluation, select(evaluation, { match, top })));
    if (!rules.some(isFolded)) return tables;
    const columns = distances.map((match): [string, Result[]] => [match, select(evaluation, { match, top })]);
    return [...tables, { title: `F1 by Levenshtein distance: ${cutoffName(top)}`, ...f1Grid(evaluation, columns) }];
  });
}

export function groupTables(evaluation: Evaluation): Table[] {
  const { by: fields, match, top } = evaluation.scoring;
  return fields.flatMap((by): Table[] => {
    const groups = new Map<string, Result[]>();
    for (const result of evaluation.results.filter((each) => each.by === by)) {
      if (!groups.get(result.group ?? '')?.push(result)) groups.set(result.group ?? '', [result]);
    }
    const columns = [...groups].map(([group, results]): [string, Result[]] => [
      group,
      select({ scoring: evaluation.scoring, results }, { by, group }),
    ]);
    if (by === 'presence') {
      const subjects: Record<string, string> = { present: 'Present keywords', absent: 'Absent keywords' };
      return columns.map(([group, results]) => qualityTable(evaluation, results, subjects[group]));
    }
    const title = `F1 by ${by}: match ${match[0]}, ${cutoffName(top[0])}`;
    const { header, rows } = f1Grid(evaluation, columns);
    const lines = [header, ['documents', ...columns.map(([, [first]]) => `${first.documents}`)], ...rows];
    if (columns.length <= rows.length) return [{ title, header, rows: lines.slice(1) }];
    const [turnedHeader, ...turned] = header.map((_, column) => lines.map((line) => line[column]));
    return [{ title, header: turnedHeader.with(0, by), rows: turned }];
  });
}

export function speedTables(evaluation: Evaluation): Table[] {
  const rows = select(evaluation)
    .sort((first, second) => (second.f1PerSecond ?? 0) - (first.f1PerSecond ?? 0))
    .flatMap(({ run, f1, secondsPerDocument: seconds }) =>
      seconds ? [[run, fourPlaces(f1), ...[1000 * seconds, 1 / seconds, f1 / seconds].map(significant)]] : [],
    )
    .map((row, place) => [...row, `${place + 1}`]);
  const header = ['run', 'F1', 'ms a document', 'documents a second', 'F1 over seconds', 'rank'];
  const note = 'Ranked by F1 over seconds per document. Offline methods are timed warm, on one thread.';
  return rows.length === 0 ? [] : [{ title: 'Speed', note, header, rows }];
}

export function costTables(evaluation: Evaluation): Table[] {
  const results = select(evaluation).filter((result) => result.tes !== undefined || result.inputTokens !== undefined);
  if (!results.some((result) => result.referenceCost || result.inputTokens)) return [];
  const whole = (count: number) => count.toLocaleString('en');
  const table = withoutEmptyColumns({
    title: 'Cost',
    note: `The reference cost is that of 1.2 million input and 0.2 million output tokens. TES is the Token Efficiency Score, in its ${evaluation.tesForm} form.`,
    header: ['run', 'F1', 'input tokens', 'output tokens', 'cost', 'reference cost', 'TES'],
    rows: results
      .sort((first, second) => (second.tes ?? -1) - (first.tes ?? -1))
      .map((result) => [
        result.run,
        fourPlaces(result.f1),
        ...[result.inputTokens, result.outputTokens].map((count) => optional(count, whole)),
        ...[result.cost, result.referenceCost].map((cost) => optional(cost, dollars)),
        optional(result.tes, fourPlaces),
      ]),
  });
  return [table];
}

/** Everything that the terminal and Markdown show. */
export function reportTables(evaluation: Evaluation): Table[] {
  return [qualityTables, groupTables, speedTables, costTables].flatMap((tablesOf) => tablesOf(evaluation));
}
