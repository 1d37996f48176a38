import { defaultMethod } from 'keysift';
import type { User } from '../accounts/schemas.js';
import { recordChanges } from '../db/changes.js';
import type { Database } from '../db/database.js';
import { listOf } from '../db/tables.js';
import { Refusal } from '../errors.js';
import type { Portal } from '../portal.js';
import { fold, newId, timestamp } from '../values.js';
import type { OpportunityFields } from './schemas.js';
import type { OpportunityRow } from './visibility.js';

/** A call before its keyphrases and search columns are worked out. Version 0 has not been stored yet. */
export type Unsaved = Omit<OpportunityRow, 'keyphrases' | 'heading' | 'search'>;

export function newOpportunity(fields: OpportunityFields, owner?: User): Unsaved {
  return {
    ...fields,
    id: newId(),
    ownerId: owner?.id ?? null,
    ownerAgency: owner?.agency ?? null,
    sourceKey: null,
    imported: null,
    earlierDates: '[]',
    method: defaultMethod,
    addedPhrases: '[]',
    removedPhrases: '[]',
    isFictional: 0,
    version: 0,
    publishedAt: null,
    createdAt: timestamp(),
  };
}

export function editedMeanwhile(): Refusal {
  return new Refusal('conflict', 'Someone else changed this call meanwhile. Load it again, then redo your change.');
}

/** Extracts the calls' keyphrases, with the staff's edits on top, and stores all of the calls or none. */
export async function saveOpportunities(
  { db, analysis }: Portal,
  calls: readonly Unsaved[],
): Promise<OpportunityRow[]> {
  const texts = calls.map(({ title, text, method, addedPhrases, removedPhrases }) => ({
    title,
    text,
    method,
    added: listOf(addedPhrases),
    removed: listOf(removedPhrases),
  }));
  const keyphrases = await analysis.fitting(texts)('callKeyphrases', texts);
  return storeOpportunities(
    db,
    calls.map((call, index) => ({ ...call, keyphrases: JSON.stringify(keyphrases[index]) })),
  );
}

/** As `saveOpportunities`, for calls whose keyphrases stand. */
export async function storeOpportunities(
  db: Database,
  calls: readonly (Unsaved & { keyphrases: string })[],
): Promise<OpportunityRow[]> {
  const rows = calls.map((call) => ({
    ...call,
    heading: fold(call.title),
    search: fold([call.title, call.agency, ...listOf(call.addedPhrases), call.text].join(' ')),
    publishedAt: call.publishedAt ?? (call.state === 'open' ? timestamp() : null),
    version: call.version + 1,
  }));
  await db.transaction().execute(async (transaction) => {
    for (const row of rows) await write(transaction, row);
    await recordChanges(
      transaction,
      'opportunity',
      rows.map(({ id }) => id),
    );
  });
  return rows;
}

async function write(transaction: Database, row: OpportunityRow): Promise<void> {
  const statement =
    row.version === 1
      ? transaction
          .insertInto('opportunities')
          .values(row)
          .onConflict((conflict) => conflict.doNothing())
      : transaction
          .updateTable('opportunities')
          .set(row)
          .where('id', '=', row.id)
          .where('version', '=', row.version - 1);
  const { numAffectedRows } = await transaction.executeQuery(statement.compile());
  if (numAffectedRows === 0n) throw editedMeanwhile();
}

export function deleteOpportunity(db: Database, id: string): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    await transaction.deleteFrom('opportunities').where('id', '=', id).execute();
    await recordChanges(transaction, 'opportunity', [id]);
  });
}
