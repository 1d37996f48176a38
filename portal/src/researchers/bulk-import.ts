import { recordChanges } from '../db/changes.js';
import type { Database } from '../db/database.js';
import type { ImportReport } from '../http/schemas.js';
import { skip } from '../import-report.js';
import { chunksOf, newId, uniqueBy } from '../values.js';
import { editUnrecorded, phraseList, searchColumns } from './profiles.js';
import { addPublications, insertPublications, publicationRow } from './publications.js';
import type { NewPublication } from './schemas.js';

export interface ImportedResearcher {
  /** What makes a row the same person in a later import. */
  sourceKey: string;
  name: string;
  email: string | null;
  affiliation: string;
  bio: string;
  interests: string[];
  publications: NewPublication[];
}

/** Small, because other requests wait for SQLite while a transaction is open. */
const PER_TRANSACTION = 25;

/** Adds private, unclaimed profiles. A later import adds papers and replaces the other fields, until their owners take them over. */
export async function importResearchers(db: Database, people: readonly ImportedResearcher[], report: ImportReport) {
  for (const chunk of chunksOf(people, PER_TRANSACTION)) {
    await db.transaction().execute(async (transaction) => {
      const keys = chunk.map(({ sourceKey }) => sourceKey);
      const emails = chunk.map(({ email }) => email ?? '');
      const stored = await transaction
        .selectFrom('researchers')
        .select(['id', 'sourceKey', 'email', 'userId'])
        .where(({ eb, or }) => or([eb('sourceKey', 'in', keys), eb('email', 'in', emails)]))
        .execute();
      const fresh: ImportedResearcher[] = [];
      const updated: string[] = [];
      for (const person of chunk) {
        const twin =
          stored.find(({ sourceKey }) => sourceKey === person.sourceKey) ??
          stored.find(({ email }) => email !== null && email === person.email);
        if (!twin) fresh.push(person);
        else if (twin.userId) skip(report, person.name, 'has an account, and keeps their own profile.');
        else if (await updateImported(transaction, twin.id, person)) updated.push(twin.id);
        else report.unchanged++;
      }
      await insertResearchers(transaction, fresh);
      await recordChanges(transaction, 'researcher', [...new Set(updated)]);
      report.added += fresh.length;
      report.updated += updated.length;
    });
  }
  return report;
}

export async function insertResearchers(
  transaction: Database,
  people: readonly ImportedResearcher[],
): Promise<string[]> {
  if (people.length === 0) return [];
  const made = people.map(({ publications, interests, ...fields }) => {
    const profile = { ...fields, id: newId(), interests: phraseList(interests) };
    const rows = publications.map((publication) => publicationRow(profile.id, publication));
    const titles = publications.map(({ title }) => title);
    return { profile: { ...profile, ...searchColumns(profile, titles) }, rows: uniqueBy(rows, (row) => row.titleKey) };
  });
  const profiles = made.map(({ profile }) => profile);
  const ids = profiles.map(({ id }) => id);
  await transaction.insertInto('researchers').values(profiles).execute();
  await insertPublications(
    transaction,
    made.flatMap(({ rows }) => rows),
  );
  await recordChanges(transaction, 'researcher', ids);
  return ids;
}

/** Returns whether anything changed. An empty cell erases nothing. */
async function updateImported(transaction: Database, id: string, person: ImportedResearcher): Promise<boolean> {
  let isChanged = false;
  await editUnrecorded(transaction, id, async (current) => {
    const { added, updated } = await addPublications(transaction, id, person.publications);
    const changes = {
      name: person.name,
      email: person.email ?? current.email,
      affiliation: person.affiliation || current.affiliation,
      bio: person.bio || current.bio,
      interests: person.interests.length > 0 ? phraseList(person.interests) : current.interests,
    };
    isChanged = added + updated > 0 || JSON.stringify({ ...current, ...changes }) !== JSON.stringify(current);
    return changes;
  });
  return isChanged;
}
