import type { Portal } from '../portal.js';
import { getProfile, publicationsOf, toPublication } from '../researchers/profiles.js';
import { presentProfile } from '../researchers/visibility.js';
import type { User } from './schemas.js';

export async function exportAccount({ db, keys }: Portal, user: User) {
  const account = {
    account: user,
    apiKeys: await keys.list(user.id),
    jobs: await db
      .selectFrom('jobs')
      .select(['id', 'name', 'state', 'createdAt'])
      .where('userId', '=', user.id)
      .execute(),
    postedOpportunities: await db
      .selectFrom('opportunities')
      .select(['id', 'title'])
      .where('ownerId', '=', user.id)
      .execute(),
  };
  if (!user.researcherId) return account;
  return {
    ...account,
    profile: presentProfile(await getProfile(db, user.researcherId), user),
    publications: (await publicationsOf(db, user.researcherId).execute()).map(toPublication),
    declaredInterest: await db
      .selectFrom('responses')
      .select(['opportunityId', 'note', 'createdAt'])
      .where('researcherId', '=', user.researcherId)
      .execute(),
    invitedTo: await db
      .selectFrom('decisions')
      .select('opportunityId')
      .where('researcherId', '=', user.researcherId)
      .where('decision', '=', 'invited')
      .execute(),
  };
}
