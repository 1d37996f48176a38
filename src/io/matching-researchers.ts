import { parse } from 'node:path';
import { InputError, messageOf, UsageError } from '../errors.js';
import type { Publication, Researcher } from '../matching/types.js';
import { assignRoles, findColumn } from './columns.js';
import { itemsOf, papersIn, publicationOf, textOf, YEAR_COLUMNS } from './publication-cells.js';
import type { Input, ReadOptions } from './read-options.js';
import { splitList } from './record-mapper.js';
import { readTable } from './records.js';
import { findSources } from './source.js';

const names = (list: string) => list.split(/,\s+/);

const PERSON_IDS = names('researcher id, person id, staff id, employee id');
const USUAL_NAMES = {
  id: [...PERSON_IDS, 'id'],
  name: names('name, full name, researcher, researcher name, display name, person, nom complet, chercheur'),
  firstName: names('first name, given name, prenom, vorname, nombre'),
  lastName: names('last name, family name, surname, nom, nachname, apellidos'),
  email: names('email, email address, mail, courriel'),
  authors: names('author full names, authors, author, authFullName_s, af, au, auteurs'),
  interests: names(`interests, research interests, interest, expertise, areas of expertise, research areas, topics,
    interets, centres d'interet, themes, intereses, interessen`),
  biography: names('biography, bio, profile, about'),
  publications: names('publications, papers, works'),
  year: YEAR_COLUMNS,
};

type Row = Record<string, unknown>;

/** A row's cells by their roles. */
type Cells = Partial<Record<keyof typeof USUAL_NAMES | 'title' | 'text' | 'keywords' | 'lang', unknown>>;

/** Finds the roles once for each set of columns; the rows of a JSON file may each have their own. */
function cellReader(): (row: Row) => Cells {
  const known = new Map<string, [string, string | undefined][]>();
  return (row) => {
    const columns = Object.keys(row);
    const key = columns.join('\n');
    let roles = known.get(key);
    if (!roles) {
      const own = Object.entries(USUAL_NAMES).map(([role, wanted]) => [role, findColumn(columns, wanted)]);
      roles = Object.entries({ ...assignRoles(columns, {}), ...Object.fromEntries(own) });
      known.set(key, roles);
    }
    return Object.fromEntries(
      roles.flatMap(([role, column]) => (column === undefined ? [] : [[role, row[column] ?? '']])),
    );
  };
}

const nameIn = (cells: Cells) => textOf(cells.name) || `${textOf(cells.firstName)} ${textOf(cells.lastName)}`.trim();

class Roster {
  readonly people = new Map<string, Required<Researcher> & { interests: string[]; publications: Publication[] }>();
  private readonly emails = new Map<string, string>();
  private readonly cellsOf = cellReader();

  addTable(fileName: string, columns: string[], rows: Row[]): void {
    const table = this.cellsOf(Object.fromEntries(columns.map((column) => [column, ''])));
    const has = (...roles: (keyof Cells)[]) => roles.some((role) => role in table);
    // A bare "id" may be a paper's. It is a person's where it repeats, or where the rows have no titles.
    const hasPersonIds =
      findColumn(columns, PERSON_IDS) !== undefined ||
      (has('id') && (!has('title') || new Set(rows.map((row) => this.cellsOf(row).id)).size < rows.length));
    const isOfPeople =
      has('name', 'lastName') || (!has('authors') && (hasPersonIds || has('interests', 'publications', 'biography')));
    const listed = `The columns are: ${columns.map((column) => JSON.stringify(column.slice(0, 60))).join(', ')}.`;
    if (!has('interests', 'publications', 'biography', 'title', 'text', 'keywords')) {
      throw new UsageError(`No column is named like interests, publications, a title or an abstract. ${listed}`);
    }
    // In a staff directory, "title" is "Professor", and "keywords" are interests.
    const hasPapers = has('year') || has('text') || !has('interests', 'publications', 'biography', 'keywords');
    const namesRepeat = new Set(rows.map((row) => nameIn(this.cellsOf(row)))).size < rows.length;
    const hasPaperIds = hasPapers && !hasPersonIds && has('name', 'lastName') && namesRepeat;
    for (const [index, row] of rows.entries()) {
      const cells = this.cellsOf(row);
      try {
        if (isOfPeople) this.addPerson(hasPaperIds ? { ...cells, id: undefined } : cells, hasPapers);
        else this.addPaper(cells, has('authors') ? itemsOf(cells.authors, /;|\n|\s+and\s+/i) : [parse(fileName).name]);
      } catch (error) {
        throw new InputError(`Record ${index + 1}: ${messageOf(error)}`);
      }
    }
  }

  private addPerson(cells: Cells, hasPapers: boolean): void {
    const name = nameIn(cells);
    const email = textOf(cells.email).toLowerCase();
    if (email && !this.emails.has(name)) this.emails.set(name, email);
    const isNamesake = name && email && this.emails.get(name) !== email;
    const id = textOf(cells.id) || (isNamesake ? `${name} <${email}>` : name || email);
    if (!id) throw new InputError('It has no id, name or e-mail address. Repeat one on each row of a researcher.');
    const person = this.personOf(id, name);
    const paper = publicationOf(cells);
    const isPaper = hasPapers && (paper.title || paper.text);
    if (isPaper) person.publications.push(paper);
    person.interests.push(...splitList(cells.interests), ...(isPaper ? [] : splitList(cells.keywords)));
    if (textOf(cells.biography)) person.publications.push({ text: textOf(cells.biography) });
    for (const own of papersIn(cells.publications).map(this.cellsOf)) {
      person.publications.push({ id: textOf(own.id) || undefined, ...publicationOf(own) });
    }
  }

  private addPaper(cells: Cells, authors: unknown[]): void {
    const paper = { id: textOf(cells.id) || undefined, ...publicationOf(cells) };
    for (const name of authors.map(textOf))
      if (name && name !== 'others') this.personOf(name, name).publications.push(paper);
  }

  private personOf(id: string, name: string) {
    const person = this.people.get(id) ?? { id, name: name || id, interests: [], publications: [] };
    this.people.set(id, person);
    return person;
  }
}

/**
 * Reads researchers from tables of any format. A row is a person, or one paper of a person; rows of one person are
 * merged. In a bibliography each author is a researcher, and a list of papers without authors is one, named as its file.
 */
export async function readResearchers(
  inputs: Input | readonly Input[],
  options: Pick<ReadOptions, 'inputFormat' | 'encoding' | 'sheet' | 'limits'> = {},
): Promise<Required<Researcher>[]> {
  const roster = new Roster();
  const files = [inputs].flat();
  for (const input of files) {
    const found =
      typeof input === 'string' && input !== '-' ? (await findSources(input)).map(({ name }) => name) : [input];
    for (const file of found) {
      const name = typeof file === 'string' ? file : file.name;
      const { columns, rows } = await readTable(file, { ...options, headerNames: Object.values(USUAL_NAMES).flat() });
      try {
        if (rows.length > 0) roster.addTable(name, columns, rows);
      } catch (error) {
        throw new (error instanceof UsageError ? UsageError : InputError)(`${name}: ${messageOf(error)}`);
      }
    }
  }
  return [...roster.people.values()];
}
