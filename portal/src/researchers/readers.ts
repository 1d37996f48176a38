import { InputError, messageOf } from 'keysift';
import {
  type ArchiveName,
  assignRoles,
  cellText,
  type FileBytes,
  findColumn,
  harvest,
  readTable,
  splitList,
} from 'keysift/node';
import type { Config } from '../config.js';
import { Refusal } from '../errors.js';
import { validate } from '../http/body.js';
import { Email, type ImportReport } from '../http/schemas.js';
import { emptyReport, note, skip } from '../import-report.js';
import { digestOf, fold, uniqueBy } from '../values.js';
import type { ImportedResearcher } from './bulk-import.js';
import { MAX_INTERESTS, MAX_PUBLICATIONS, NewPublication, ProfileChanges } from './schemas.js';

type Cells = Record<string, unknown>;

const YEAR_COLUMNS = ['year', 'publication year', 'py', 'annee', 'producedDateY_i', 'date', 'publication date'];
const PERSON_COLUMNS = {
  id: ['researcher id', 'id', 'orcid', 'staff id', 'employee id'],
  name: ['name', 'full name', 'researcher', 'researcher name', 'display name', 'nom complet', 'nom'],
  givenName: ['first name', 'given name', 'forename', 'prenom'],
  familyName: ['last name', 'family name', 'surname', 'nom'],
  email: ['email', 'email address', 'mail', 'courriel'],
  affiliation: ['affiliation', 'institution', 'university', 'organisation', 'organization', 'department'],
  bio: ['bio', 'biography', 'about'],
  interests: ['interests', 'research interests', 'expertise', 'research areas', 'topics', 'keywords'],
  publications: ['publications', 'papers'],
};

const Person = ProfileChanges.pick({ name: true, affiliation: true, bio: true, interests: true })
  .required()
  .extend({ email: Email.nullable() });

const textAt = (row: Cells, column: string | undefined) => (column === undefined ? '' : cellText(row[column]).trim());

function publicationMapper(columns: readonly string[]) {
  const roles = assignRoles(columns, {});
  const yearColumn = findColumn(columns, YEAR_COLUMNS);
  const toPublication = (row: Cells): NewPublication => {
    const text = textAt(row, roles.text).replace('[No abstract available]', '');
    const year = /\b(1[5-9]|2[01])\d\d\b/.exec(textAt(row, yearColumn).replace(/(?<=^\d)[,. ](?=\d{3}$)/, ''));
    const keywords = roles.keywords === undefined ? [] : splitList(row[roles.keywords]);
    return validate(NewPublication, { title: textAt(row, roles.title), text, year: year && Number(year[0]), keywords });
  };
  return { roles, toPublication };
}

function publicationsOf(columns: readonly string[], rows: readonly Cells[], report: ImportReport, label = 'Entry') {
  const { toPublication } = publicationMapper(columns);
  return rows.flatMap((row, index) => {
    try {
      return [toPublication(row)];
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

/** Reads a row for each person, with any publications nested in it, or a row for each of their publications. */
export async function readResearchers(file: FileBytes) {
  const { columns, rows } = await readTable(file, { headerNames: Object.values(PERSON_COLUMNS).flat() });
  const column = (role: keyof typeof PERSON_COLUMNS) => findColumn(columns, PERSON_COLUMNS[role]);
  const [id, email, affiliation, bio, interests, nested] = (
    ['id', 'email', 'affiliation', 'bio', 'interests', 'publications'] as const
  ).map(column);
  const nameColumns =
    column('givenName') && column('familyName') ? [column('givenName'), column('familyName')] : [column('name')];
  if (!nameColumns[0]) throw new InputError(`No column is named like a name. The columns are: ${columns.join(', ')}.`);
  // Beside a name, a lone "Title" is more likely "Professor" than a paper.
  const { roles } = publicationMapper(columns);
  const rowIsPaper = roles.title && (roles.text || findColumn(columns, YEAR_COLUMNS));

  const report = emptyReport();
  const people = new Map<string, ImportedResearcher>();
  for (const [index, row] of rows.entries()) {
    const name = nameColumns
      .map((part) => textAt(row, part))
      .join(' ')
      .trim();
    try {
      const fields = validate(Person, {
        name,
        email: textAt(row, email) || null,
        affiliation: textAt(row, affiliation),
        bio: textAt(row, bio),
        interests: interests === undefined ? [] : splitList(row[interests]),
      });
      // An id may be only a row number, so the name is part of it.
      const sourceKey = digestOf(fields.email ?? fold(`${name} ${textAt(row, id) || fields.affiliation}`));
      const person = people.get(sourceKey) ?? { ...fields, sourceKey, publications: [] };
      people.set(sourceKey, person);
      person.interests = uniqueBy([...person.interests, ...fields.interests], fold);
      const papers = rowIsPaper && textAt(row, roles.title) ? [row] : papersIn(nested && row[nested]);
      const paperColumns = [...new Set(papers.flatMap(Object.keys))];
      person.publications.push(...publicationsOf(paperColumns, papers, report, `${name}, publication`));
    } catch (error) {
      skip(report, `Row ${index + 1}${name ? ` (${name})` : ''}`, messageOf(error));
    }
  }
  for (const { name, publications, interests } of people.values()) {
    if (publications.splice(MAX_PUBLICATIONS).length + interests.splice(MAX_INTERESTS).length > 0) {
      note(report, `${name}: only ${MAX_PUBLICATIONS} publications and ${MAX_INTERESTS} interests are kept.`);
    }
  }
  return { people: [...people.values()], report };
}

/** A list of records or of titles, or a cell of titles split by semicolons or lines. A count of papers is none. */
function papersIn(cell: unknown): Cells[] {
  const items = Array.isArray(cell)
    ? cell
    : cellText(cell)
        .split(/[;\n|]/)
        .filter((title) => /\p{L}/u.test(title));
  return items.map((item) => (typeof item === 'object' && item !== null ? item : { title: item }));
}
