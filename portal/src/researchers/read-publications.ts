import { InputError, messageOf } from 'keysift';
import {
  type ArchiveName,
  assignRoles,
  type FileBytes,
  findColumn,
  harvest,
  publicationOf,
  readTable,
  YEAR_COLUMNS,
} from 'keysift/node';
import type { Config } from '../config.js';
import { Refusal } from '../errors.js';
import { validate } from '../http/body.js';
import type { ImportReport } from '../http/schemas.js';
import { emptyReport, skip } from '../import-report.js';
import { MAX_PUBLICATIONS, NewPublication } from './schemas.js';

export type Cells = Record<string, unknown>;

/** Rows that make no publication go into the report. */
export function publicationsOf(
  columns: readonly string[],
  rows: readonly Cells[],
  report: ImportReport,
  label = 'Entry',
) {
  const roles = Object.entries({ ...assignRoles(columns, {}), year: findColumn(columns, YEAR_COLUMNS) });
  return rows.flatMap((row, index) => {
    try {
      const cells = Object.fromEntries(roles.map(([role, column]) => [role, column && row[column]]));
      return [validate(NewPublication, publicationOf(cells))];
    } catch (error) {
      skip(report, `${label} ${index + 1}`, messageOf(error));
      return [];
    }
  });
}

export async function readPublications(file: FileBytes) {
  const { columns, rows } = await readTable(file, { headerNames: YEAR_COLUMNS });
  if (rows.length === 0) throw new InputError(`${file.name} holds no publications.`);
  if (rows.length > MAX_PUBLICATIONS) throw new InputError(`A profile holds at most ${MAX_PUBLICATIONS} publications.`);
  if (!assignRoles(columns, {}).title) {
    throw new InputError(`No column is named like a title. The columns are: ${columns.join(', ')}.`);
  }
  const report = emptyReport();
  return { publications: publicationsOf(columns, rows, report), report };
}

/** The archive's address is the operator's setting. The user's words go only into its query. */
export async function harvestPublications(
  config: Config,
  { archive, author }: { archive: ArchiveName; author: string },
) {
  const baseUrl = archive === 'hal' ? config.HAL_URL : config.OPENALEX_URL;
  const options = { author, baseUrl, limit: MAX_PUBLICATIONS, keepIncomplete: true, retries: 1, timeout: 20 };
  const { works } = await harvest(archive, options).catch((error) => {
    throw error instanceof InputError ? new Refusal('upstream_failed', error.message) : error;
  });
  if (works.length === 0) throw new Refusal('not_found', 'The archive lists no publications for this author.');
  const report = emptyReport();
  const rows = works.map((work) => ({ ...work }));
  return { publications: publicationsOf(['title', 'text', 'year', 'keywords'], rows, report), report };
}
