import { InputError, messageOf } from 'keysift';
import {
  assignRoles,
  cellText,
  type FileBytes,
  findColumn,
  papersIn,
  readTable,
  splitList,
  YEAR_COLUMNS,
} from 'keysift/node';
import { validate } from '../http/body.js';
import { Email } from '../http/schemas.js';
import { emptyReport, note, skip } from '../import-report.js';
import { digestOf, fold, uniqueBy } from '../values.js';
import type { ImportedResearcher } from './bulk-import.js';
import { type Cells, publicationsOf } from './read-publications.js';
import { MAX_INTERESTS, MAX_PUBLICATIONS, ProfileChanges } from './schemas.js';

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

/** Reads a row for each person, with any publications nested in it, or a row for each of their publications. */
export async function readResearchers(file: FileBytes) {
  const { columns, rows } = await readTable(file, { headerNames: Object.values(PERSON_COLUMNS).flat() });
  // Beside a name, a lone "Title" is more likely "Professor" than a paper.
  const roles = assignRoles(columns, {});
  const rowIsPaper = roles.title && (roles.text || findColumn(columns, YEAR_COLUMNS));
  // A paper's row has the paper's keywords, and its id unless that repeats.
  const bareId = findColumn(columns, ['id']);
  const idRepeats = new Set(rows.map((row) => textAt(row, bareId))).size < rows.length;
  const ofPaper = rowIsPaper ? [roles.keywords, idRepeats ? undefined : bareId] : [];
  const ofPerson = columns.filter((name) => !ofPaper.includes(name));
  const column = (role: keyof typeof PERSON_COLUMNS) => findColumn(ofPerson, PERSON_COLUMNS[role]);
  const [id, email, affiliation, bio, interests, nested] = (
    ['id', 'email', 'affiliation', 'bio', 'interests', 'publications'] as const
  ).map(column);
  const nameColumns =
    column('givenName') && column('familyName') ? [column('givenName'), column('familyName')] : [column('name')];
  if (!nameColumns[0]) throw new InputError(`No column is named like a name. The columns are: ${columns.join(', ')}.`);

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
      const person = people.get(sourceKey) ?? { ...fields, sourceKey, interests: [], publications: [] };
      people.set(sourceKey, person);
      person.interests.push(...fields.interests);
      const papers = rowIsPaper && textAt(row, roles.title) ? [row] : papersIn(nested && row[nested]);
      const paperColumns = [...new Set(papers.flatMap(Object.keys))];
      person.publications.push(...publicationsOf(paperColumns, papers, report, `${name}, publication`));
    } catch (error) {
      skip(report, `Row ${index + 1}${name ? ` (${name})` : ''}`, messageOf(error));
    }
  }
  for (const person of people.values()) {
    person.interests = uniqueBy(person.interests, fold);
    const { name, publications, interests } = person;
    if (publications.splice(MAX_PUBLICATIONS).length + interests.splice(MAX_INTERESTS).length > 0) {
      note(report, `${name}: only ${MAX_PUBLICATIONS} publications and ${MAX_INTERESTS} interests are kept.`);
    }
  }
  return { people: [...people.values()], report };
}
