import { createInvitation } from '../accounts/invitations.js';
import { OpportunityFields } from '../opportunities/schemas.js';
import { newOpportunity, saveOpportunities } from '../opportunities/store.js';
import type { Portal } from '../portal.js';
import { insertResearchers } from '../researchers/bulk-import.js';
import { NewPublication } from '../researchers/schemas.js';
import { DAY_MS, timestamp } from '../values.js';
import fictional from './fictional.json' with { type: 'json' };

/**
 * Loads the fictional set into a portal that has no calls and no researchers, so that it never mixes with real ones.
 * Returns invitation links, by who they make one, since the set comes with no account and no password.
 */
export async function loadDemo(portal: Portal): Promise<Record<string, string>> {
  const { config, db } = portal;
  for (const table of ['researchers', 'opportunities'] as const) {
    if (await db.selectFrom(table).select('id').executeTakeFirst()) {
      portal.log.info('the demonstration set was not loaded, because the portal already holds data');
      return {};
    }
  }
  const people = fictional.researchers.map(({ publications, ...person }) => ({
    ...person,
    sourceKey: `fictional:${person.name}`,
    email: null,
    publications: publications.map((paper) => NewPublication.parse(paper)),
  }));
  const [researcherId] = await db.transaction().execute(async (transaction) => {
    const ids = await insertResearchers(transaction, people);
    await transaction.updateTable('researchers').set({ isFictional: 1, isPublic: 1 }).where('id', 'in', ids).execute();
    return ids;
  });
  const { agency } = fictional.calls[0];
  const calls = fictional.calls.map(({ daysLeft, ...call }) => {
    const deadline = daysLeft === null ? null : timestamp(daysLeft * DAY_MS).slice(0, 10);
    const fields = OpportunityFields.parse({ ...call, deadline, url: null });
    return { ...newOpportunity(fields), ownerAgency: call.agency, isFictional: 1 as const };
  });
  await saveOpportunities(portal, calls);
  return {
    [`staff of the ${agency}`]: await createInvitation(db, config, { role: 'staff', agency }),
    [`the researcher ${people[0].name}`]: await createInvitation(db, config, { role: 'researcher', researcherId }),
  };
}
