import { InputError, messageOf } from 'keysift';
import { cellText, findColumn, type RawTable } from 'keysift/node';
import type { State } from '../db/tables.js';
import { validate } from '../http/body.js';
import { emptyReport, note, skip } from '../import-report.js';
import { fold } from '../values.js';
import { dateOrderOf, readDates } from './dates.js';
import { sourceKeyOf } from './identity.js';
import { type ImportOptions, OpportunityFields } from './schemas.js';

export interface ImportedCall {
  sourceKey: string;
  fields: OpportunityFields & { earlierDates: string };
}

const MAX_ROWS = 20_000;

const COLUMNS = {
  id: ['id', 'reference', 'opportunity number', 'opportunity id', 'call id', 'identifier', 'program id'],
  title: ['title', 'opportunity title', 'call title', 'titre', 'titel', 'titulo', 'name', 'opportunity', 'call'],
  text: ['text', 'synopsis', 'description', 'abstract', 'summary', 'details', 'body', 'resume', 'texte'],
  agency: ['agency', 'agency name', 'funder', 'sponsor', 'department', 'organisation', 'organization', 'financeur'],
  url: ['url', 'link', 'website', 'lien'],
  deadline: ['deadline', 'due date', 'next due date', 'close date', 'closing date', 'closes', 'due', 'date limite'],
  state: ['status', 'state', 'opportunity status', 'statut'],
  anytime: ['proposals accepted anytime'],
};

export const CALL_HEADERS = Object.values(COLUMNS).flat();

const STATUSES: [RegExp, State][] = [
  [/no longer|^(closed|archived|expired|cancell?ed|withdrawn|inactive|awarded|clos|cloture|ferme)$/, 'closed'],
  [/^(waiting|draft|forecast|forthcoming|upcoming|pending|planned|unpublished|brouillon)/, 'draft'],
  [/^(open|cleared|posted|published|active|current|ouvert)$/, 'open'],
];

/** Turns a funder's table into calls. A row that cannot be used is reported, and the others still count. */
export function callsOfTable({ columns, rows }: RawTable, options: ImportOptions) {
  if (rows.length > MAX_ROWS) throw new InputError(`A table holds at most ${MAX_ROWS} calls. Split it.`);
  const found = findColumns(columns);
  if (!found.title) throw new InputError(`No column is named like a title. The columns are: ${columns.join(', ')}.`);
  if (!found.agency && !options.agency) throw new InputError('The table has no agency column. Name the agency.');

  const report = emptyReport();
  if (!found.text) note(report, 'No column is named like a description, so the calls are matched by title.');
  if (!found.deadline) note(report, 'No column is named like a deadline, so the calls have none.');
  const cell = (row: RawTable['rows'][number], role: keyof typeof COLUMNS) => cellText(row[found[role] ?? '']).trim();
  const dateOrder = options.dateOrder ?? dateOrderOf(rows.map((row) => cell(row, 'deadline')));

  const calls = new Map<string, ImportedCall>();
  for (const [index, row] of rows.entries()) {
    const title = cell(row, 'title');
    const label = `Row ${index + 1}${title ? ` (${title.slice(0, 60)})` : ''}`;
    try {
      const dates = readDates(cell(row, 'deadline'), dateOrder);
      // A call stays open until its last date, or for good if it takes proposals at any time.
      const deadline = /^(1|y|yes|true)$/i.test(cell(row, 'anytime')) ? null : (dates.pop() ?? null);
      const status = fold(cell(row, 'state')).replace(/\.$/, '');
      const state = status
        ? STATUSES.find(([pattern]) => pattern.test(status))?.[1]
        : (options.state ?? (found.state ? 'open' : 'draft'));
      if (!state) note(report, `${label}: the status "${cell(row, 'state')}" is unknown, so it is a draft.`);
      const link = cell(row, 'url').replace(/^www\./, 'https://www.');
      const url = OpportunityFields.shape.url.safeParse(link).data ?? null;
      if (link && !url) note(report, `${label}: its link is not a web address, and is left out.`);
      const agency = cell(row, 'agency') || options.agency;
      const text = cell(row, 'text');
      const fields = validate(OpportunityFields, { title, text, agency, url, deadline, state: state ?? 'draft' });

      const sourceKey = sourceKeyOf(cell(row, 'id'), fields);
      if (calls.has(sourceKey)) skip(report, label, 'it repeats an earlier row.');
      else calls.set(sourceKey, { sourceKey, fields: { ...fields, earlierDates: JSON.stringify(dates) } });
    } catch (error) {
      skip(report, label, messageOf(error));
    }
  }
  // What the table says nothing about, importing it again must not erase.
  const stated: (keyof ImportedCall['fields'])[] = ['title', 'agency'];
  stated.push(...(['text', 'url', 'deadline'] as const).filter((role) => found[role]));
  if (found.deadline) stated.push('earlierDates');
  if (found.state || options.state) stated.push('state');
  return { calls: [...calls.values()], stated, report };
}

/** Headers often end in a hint, such as "(Y-m-d)". */
function findColumns(columns: readonly string[]): Partial<Record<keyof typeof COLUMNS, string>> {
  const bare = columns.map((column) => column.replace(/\([^()]*\)\s*$/, ''));
  const find = (names: string[]) => columns[bare.indexOf(findColumn(bare, names) ?? '\0')];
  return Object.fromEntries(Object.entries(COLUMNS).map(([role, names]) => [role, find(names)]));
}
