import { z } from 'zod';
import { createInvitation } from '../accounts/invitations.js';
import type { User } from '../accounts/schemas.js';
import { DECISIONS } from '../db/tables.js';
import { Refusal } from '../errors.js';
import { BYTE_ORDER_MARK, download, route } from '../http/route.js';
import { callInvitationMail } from '../mail/messages.js';
import { getManagedOpportunity, type OpportunityRow, stateOf } from '../opportunities/visibility.js';
import type { Portal } from '../portal.js';
import { getProfile, type ProfileRow } from '../researchers/profiles.js';
import { uniqueBy } from '../values.js';
import { candidatesCsv, candidatesOf } from './candidates.js';
import { Candidate, Matches, Team, TopQuery } from './schemas.js';

async function managedCandidates({
  portal,
  user,
  params,
}: {
  portal: Portal;
  user: User;
  params: Record<string, string>;
}) {
  const { id } = await getManagedOpportunity(portal.db, params.id, user);
  return candidatesOf(portal, id, user);
}

/** The link that claims a profile goes only to the researcher's own address, never to the staff. */
async function mailInvitation({ config, db, mailer }: Portal, call: OpportunityRow, profile: ProfileRow, sender: User) {
  const { id, email, userId } = profile;
  if (!config.SMTP_URL || !email) return false;
  const claimLink = userId
    ? undefined
    : await createInvitation(db, config, { role: 'researcher', email, researcherId: id });
  return mailer.send(email, callInvitationMail(config, call, sender.name, claimLink));
}

/** The staff's side of matching. */
export const matchRoutes = [
  route(
    {
      endpoint: 'GET /api/opportunities/:id/matches',
      access: 'staff',
      summary: 'The researchers who fit a call best, with reasons',
      query: TopQuery.extend({
        exhaustive: z.stringbool().optional().describe('Score everyone in full; slow, and for administrators only'),
      }),
      returns: Matches,
    },
    async (call) => {
      if (call.query.exhaustive && call.user.role !== 'admin') {
        throw new Refusal('forbidden', 'Only administrators may ask for an exhaustive search.');
      }
      const items = await (await managedCandidates(call)).ranked(call.query);
      return { items, nobodyFits: items.every(({ fit }) => fit === 'weak') };
    },
  ),
  route(
    {
      endpoint: 'GET /api/opportunities/:id/matches.csv',
      access: 'staff',
      summary: 'Export the shortlisted, invited and interested, then the best other matches',
      query: TopQuery,
      produces: 'text/csv',
    },
    async (call) => {
      const candidates = await managedCandidates(call);
      const all = [...(await candidates.involved()), ...(await candidates.ranked(call.query))];
      const listed = uniqueBy(all, ({ id }) => id).filter(({ decision }) => decision !== 'dismissed');
      return download('matches.csv', 'text/csv', BYTE_ORDER_MARK + candidatesCsv(listed));
    },
  ),
  route(
    {
      endpoint: 'GET /api/opportunities/:id/team',
      access: 'staff',
      summary: 'A small team that covers a call’s topics',
      query: z.object({ size: z.coerce.number().int().min(1).max(10).default(4) }),
      returns: Team,
    },
    async (call) => (await managedCandidates(call)).team(call.query.size),
  ),
  route(
    {
      endpoint: 'GET /api/opportunities/:id/candidates',
      access: 'staff',
      summary: 'Everyone who was shortlisted, invited or dismissed, or who declared interest',
      returns: z.object({ items: z.array(Candidate) }),
    },
    async (call) => ({ items: await (await managedCandidates(call)).involved() }),
  ),
  route(
    {
      endpoint: 'PUT /api/opportunities/:id/candidates/:researcherId',
      access: 'staff',
      summary: 'Shortlist, dismiss or invite a researcher, or undo that with null',
      body: z.strictObject({ decision: z.enum(DECISIONS).nullable() }),
      returns: z.object({ mailed: z.boolean() }),
    },
    async ({ portal, user, params, body: { decision } }) => {
      const { db } = portal;
      const call = await getManagedOpportunity(db, params.id, user);
      const profile = await getProfile(db, params.researcherId);
      const pair = { opportunityId: call.id, researcherId: profile.id };
      if (decision === null) {
        await db
          .deleteFrom('decisions')
          .where((eb) => eb.and(pair))
          .execute();
        return { mailed: false };
      }
      if (decision === 'invited' && stateOf(call) !== 'open') {
        throw new Refusal('conflict', 'Researchers can be invited only while the call is open.');
      }
      const isNew = await db
        .insertInto('decisions')
        .values({ ...pair, decision })
        .onConflict((conflict) =>
          conflict
            .columns(['opportunityId', 'researcherId'])
            .doUpdateSet({ decision })
            .where('decisions.decision', '!=', decision),
        )
        .returning('decision')
        .executeTakeFirst();
      return { mailed: isNew?.decision === 'invited' && (await mailInvitation(portal, call, profile, user)) };
    },
  ),
];
