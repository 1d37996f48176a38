import type { Updateable } from 'kysely';
import type { User } from '../accounts/schemas.js';
import { recordChanges } from '../db/changes.js';
import type { Database } from '../db/database.js';
import { listOf, type Row, type Tables } from '../db/tables.js';
import { notFound } from '../errors.js';
import { fold, newId, uniqueBy } from '../values.js';

export type ProfileRow = Row<'researchers'>;
type Described = Pick<ProfileRow, 'name' | 'affiliation' | 'bio' | 'interests'>;

export async function getProfile(db: Database, id: string): Promise<ProfileRow> {
  const profile = await db.selectFrom('researchers').selectAll().where('id', '=', id).executeTakeFirst();
  if (!profile) throw notFound('researcher');
  return profile;
}

export function publicationsOf(db: Database, researcherId: string) {
  return db
    .selectFrom('publications')
    .select(['id', 'title', 'text', 'year', 'keywords'])
    .where('researcherId', '=', researcherId)
    .orderBy('year', (order) => order.desc().nullsLast())
    .orderBy('titleKey');
}

export function toPublication<Stored extends { keywords: string }>(row: Stored) {
  return { ...row, keywords: listOf(row.keywords) };
}

export const phraseList = (phrases: readonly string[]) => JSON.stringify(uniqueBy(phrases, fold));

export function searchColumns({ name, affiliation, bio, interests }: Described, titles: readonly string[]) {
  return { heading: fold(name), search: fold([name, affiliation, bio, ...listOf(interests), ...titles].join(' ')) };
}

/** Gives an account an empty, private profile, unless it has one. */
export async function ensureProfile(db: Database, { id: userId, name, email, researcherId }: User): Promise<void> {
  if (researcherId) return;
  const profile = { id: newId(), userId, name, email, affiliation: '', bio: '', interests: '[]' };
  await db
    .insertInto('researchers')
    .values({ ...profile, ...searchColumns(profile, []) })
    .execute();
}

type Edit = (current: ProfileRow) => Promise<Updateable<Tables['researchers']>>;

/** The way to change a profile or its publications, inside a transaction. It keeps the matching index in step. */
export async function editProfile(transaction: Database, id: string, edit: Edit): Promise<ProfileRow> {
  const edited = await editUnrecorded(transaction, id, edit);
  await recordChanges(transaction, 'researcher', [id]);
  return edited;
}

/** Locks the row, lets `edit` work and return the columns to set, and renews the search columns. The caller records the change. */
export async function editUnrecorded(transaction: Database, id: string, edit: Edit): Promise<ProfileRow> {
  const update = transaction.updateTable('researchers').where('id', '=', id).returningAll();
  const current = await update.set(({ ref }) => ({ name: ref('name') })).executeTakeFirst();
  if (!current) throw notFound('researcher');
  const changes = await edit(current);
  const papers = await transaction.selectFrom('publications').select('title').where('researcherId', '=', id).execute();
  const titles = papers.map(({ title }) => title);
  return update.set({ ...changes, ...searchColumns({ ...current, ...changes }, titles) }).executeTakeFirstOrThrow();
}

/** `editProfile` in a transaction of its own. */
export function saveProfile(
  db: Database,
  id: string,
  edit: (current: ProfileRow, transaction: Database) => Promise<Updateable<Tables['researchers']>>,
): Promise<ProfileRow> {
  return db.transaction().execute((transaction) => editProfile(transaction, id, (row) => edit(row, transaction)));
}

export async function deleteProfile(transaction: Database, id: string): Promise<void> {
  await transaction.deleteFrom('researchers').where('id', '=', id).execute();
  await recordChanges(transaction, 'researcher', [id]);
}
