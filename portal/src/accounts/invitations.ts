import { type Config, siteUrl } from '../config.js';
import type { Database } from '../db/database.js';
import { ROLES, type Row } from '../db/tables.js';
import { Refusal } from '../errors.js';
import { claimProfile } from '../researchers/claim.js';
import { ensureProfile } from '../researchers/profiles.js';
import { DAY_MS, digestOf, newId, newSecret, timestamp } from '../values.js';
import { getUser } from './users.js';

export const INVITATION_DAYS = 14;

type Terms = Pick<Row<'invitations'>, 'role'> & Partial<Pick<Row<'invitations'>, 'email' | 'agency' | 'researcherId'>>;

/** Returns the link, which cannot be had again: only its digest is stored. */
export async function createInvitation(db: Database, config: Config, terms: Terms): Promise<string> {
  const token = newSecret();
  await db
    .insertInto('invitations')
    .values({ ...terms, id: newId(), digest: digestOf(token), expiresAt: timestamp(INVITATION_DAYS * DAY_MS) })
    .execute();
  return `${siteUrl(config)}/invitation#${token}`;
}

export function pendingInvitations(db: Database) {
  return db.selectFrom('invitations').selectAll('invitations').where('expiresAt', '>', timestamp());
}

const spent = () => new Refusal('not_found', 'This invitation has expired or been used. Ask for a new one.');

export async function findInvitation(db: Database, token: string) {
  const invitation = await pendingInvitations(db)
    .leftJoin('researchers', 'researchers.id', 'invitations.researcherId')
    .select('researchers.name as profileName')
    .where('digest', '=', digestOf(token))
    .executeTakeFirst();
  if (!invitation) throw spent();
  return invitation;
}

/** Gives an account what the invitation offers, once. It never lowers a role. */
export function redeemInvitation(db: Database, invitation: Row<'invitations'>, userId: string): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    const used = await transaction.deleteFrom('invitations').where('id', '=', invitation.id).executeTakeFirstOrThrow();
    if (used.numDeletedRows === 0n) throw spent();
    const user = await getUser(transaction, userId);
    const role = ROLES[Math.max(ROLES.indexOf(user.role), ROLES.indexOf(invitation.role))];
    const agency = invitation.agency ?? user.agency;
    await transaction.updateTable('user').set({ role, agency }).where('id', '=', userId).execute();
    if (invitation.researcherId) await claimProfile(transaction, invitation.researcherId, user);
    else if (invitation.role === 'researcher') await ensureProfile(transaction, user);
  });
}

/** While there is no administrator, each start offers a new link to become one, and the earlier ones lapse. */
export async function firstAdministratorLink(db: Database, config: Config): Promise<string | undefined> {
  if (await db.selectFrom('user').select('id').where('role', '=', 'admin').executeTakeFirst()) return undefined;
  await db.deleteFrom('invitations').where('role', '=', 'admin').where('email', 'is', null).execute();
  return createInvitation(db, config, { role: 'admin' });
}
