import type { User } from '../accounts/schemas.js';
import type { Database } from '../db/database.js';
import { listOf } from '../db/tables.js';
import { Refusal } from '../errors.js';
import { fold, uniqueBy } from '../values.js';
import { deleteProfile, editProfile, getProfile, publicationsOf, toPublication } from './profiles.js';
import { addPublications } from './publications.js';
import { MAX_INTERESTS } from './schemas.js';

/** Hands an imported profile to an account. If the account has a profile of its own, the two become one. */
export async function claimProfile(transaction: Database, id: string, user: User): Promise<void> {
  await editProfile(transaction, id, async (imported) => {
    if (imported.userId) throw new Refusal('conflict', 'This profile has been claimed already.');
    await transaction.deleteFrom('invitations').where('researcherId', '=', id).execute();
    const owner = { userId: user.id, email: user.email, name: user.name };
    if (!user.researcherId) return owner;
    const own = await getProfile(transaction, user.researcherId);
    await movePublications(transaction, own.id, id);
    await moveStandings(transaction, own.id, id);
    await deleteProfile(transaction, own.id);
    const interests = uniqueBy([...listOf(own.interests), ...listOf(imported.interests)], fold);
    // The merged profile stays private until its owner has looked at what the import added.
    return {
      ...owner,
      affiliation: own.affiliation || imported.affiliation,
      bio: own.bio || imported.bio,
      interests: JSON.stringify(interests.slice(0, MAX_INTERESTS)),
      rejectedInterests: own.rejectedInterests,
      wantsDigest: own.wantsDigest,
      digestSentAt: own.digestSentAt,
    };
  });
}

/** The owner's papers go in first, so that an imported twin only fills in what they lack. */
async function movePublications(transaction: Database, fromId: string, toId: string): Promise<void> {
  const rows = [
    ...(await publicationsOf(transaction, fromId).execute()),
    ...(await publicationsOf(transaction, toId).execute()),
  ];
  await transaction.deleteFrom('publications').where('researcherId', '=', toId).execute();
  await addPublications(transaction, toId, rows.map(toPublication));
}

/** Where both profiles have a standing with one call, an invitation outlasts any other decision. */
async function moveStandings(transaction: Database, fromId: string, toId: string): Promise<void> {
  const invited = transaction
    .selectFrom('decisions')
    .select('opportunityId')
    .where('researcherId', '=', fromId)
    .where('decision', '=', 'invited');
  await transaction
    .deleteFrom('decisions')
    .where('researcherId', '=', toId)
    .where('opportunityId', 'in', invited)
    .execute();
  for (const table of ['decisions', 'responses'] as const) {
    const taken = transaction.selectFrom(table).select('opportunityId').where('researcherId', '=', toId);
    await transaction
      .updateTable(table)
      .set({ researcherId: toId })
      .where('researcherId', '=', fromId)
      .where('opportunityId', 'not in', taken)
      .execute();
  }
}
