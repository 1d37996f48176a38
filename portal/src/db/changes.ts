import type { Database } from './database.js';
import type { Row } from './tables.js';

/**
 * Tells every server's matching index to read these again. Call it last in the transaction that changed them:
 * the counter's row lock makes revisions commit in order, so a reader that has seen one has seen all before it.
 */
export async function recordChanges(transaction: Database, kind: Row<'changes'>['kind'], ids: readonly string[]) {
  if (ids.length === 0) return;
  const { latest } = await transaction
    .updateTable('revision')
    .set((column) => ({ latest: column('latest', '+', ids.length) }))
    .returning('latest')
    .executeTakeFirstOrThrow();
  await transaction
    .insertInto('changes')
    .values(ids.map((id, index) => ({ kind, id, revision: latest - ids.length + index + 1 })))
    .onConflict((conflict) =>
      conflict.columns(['kind', 'id']).doUpdateSet(({ ref }) => ({ revision: ref('excluded.revision') })),
    )
    .execute();
}
