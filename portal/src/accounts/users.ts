import { recordChanges } from '../db/changes.js';
import type { Database } from '../db/database.js';
import { notFound, Refusal } from '../errors.js';
import type { User } from './schemas.js';

export function selectUsers(db: Database) {
  return db
    .selectFrom('user')
    .leftJoin('researchers', 'researchers.userId', 'user.id')
    .select(['user.id', 'user.name', 'user.email', 'user.role', 'user.agency', 'researchers.id as researcherId']);
}

export function findUser(db: Database, column: 'id' | 'email', value: string): Promise<User | undefined> {
  return selectUsers(db).where(`user.${column}`, '=', value).executeTakeFirst();
}

export async function getUser(db: Database, id: string): Promise<User> {
  const user = await findUser(db, 'id', id);
  if (!user) throw notFound('account');
  return user;
}

/** Refuses to let the last administrator go. The update locks their rows, so two cannot remove each other at once. */
export async function keepAnAdministrator(transaction: Database, leavingId: string): Promise<void> {
  const admins = await transaction
    .updateTable('user')
    .set({ role: 'admin' })
    .where('role', '=', 'admin')
    .returning('id')
    .execute();
  if (admins.length === 1 && admins[0].id === leavingId) {
    throw new Refusal('conflict', 'This is the only administrator. Make someone else one first.');
  }
}

/** Removes an account with its profile, publications, keys and jobs. The calls that it posted stay with their agency. */
export function deleteUser(db: Database, user: User): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    await keepAnAdministrator(transaction, user.id);
    await transaction.deleteFrom('invitations').where('email', '=', user.email).execute();
    await transaction.deleteFrom('verification').where('value', '=', user.id).execute();
    await transaction.deleteFrom('user').where('id', '=', user.id).execute();
    if (user.researcherId) await recordChanges(transaction, 'researcher', [user.researcherId]);
  });
}
