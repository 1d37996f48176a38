import { z } from 'zod';
import { pageOf } from '../db/search.js';
import { Refusal } from '../errors.js';
import { route } from '../http/route.js';
import { Page, PageQuery, text } from '../http/schemas.js';
import { getVisibleOpportunity, presentSummary, selectSummaries, stateOf } from '../opportunities/visibility.js';
import { getEditableProfile } from '../researchers/visibility.js';
import { timestamp } from '../values.js';
import { FittingCall, Involvement, TopQuery } from './schemas.js';

/** The researcher's side of matching. */
export const fittingCallRoutes = [
  route(
    {
      endpoint: 'GET /api/researchers/:id/matches',
      access: 'account',
      summary: 'The open calls that fit a researcher best, with reasons',
      query: TopQuery,
      returns: z.object({ items: z.array(FittingCall) }),
    },
    async ({ portal: { db, matching }, user, params, query }) => {
      const { id } = await getEditableProfile(db, params.id, user);
      const matches = await matching.ask('opportunitiesFor', { id, top: query.top });
      if (matches.length === 0) return { items: [] };
      const ids = matches.map((match) => match.id);
      const calls = await selectSummaries(db, user).where('id', 'in', ids).execute();
      const items = matches.flatMap((match) =>
        calls
          .filter((call) => call.id === match.id)
          .map((call) => ({ ...match, opportunity: presentSummary(call, user) })),
      );
      return { items };
    },
  ),
  route(
    {
      endpoint: 'GET /api/me/opportunities',
      access: 'researcher',
      summary: 'The calls that the caller was invited to or declared interest in',
      query: PageQuery,
      returns: Page(Involvement),
    },
    ({ portal: { db }, user, query }) => {
      const own = (table: 'decisions' | 'responses') =>
        db.selectFrom(table).select('opportunityId').where('researcherId', '=', user.researcherId);
      const invited = own('decisions').where('decision', '=', 'invited');
      const calls = selectSummaries(db, user)
        .select((eb) => [eb('id', 'in', invited).as('isInvited'), eb('id', 'in', own('responses')).as('isInterested')])
        .where((eb) => eb('id', 'in', invited).or('id', 'in', own('responses')));
      return pageOf(calls.orderBy('createdAt', 'desc').orderBy('id'), query, (call) => ({
        opportunity: presentSummary(call, user),
        isInvited: Boolean(call.isInvited),
        isInterested: Boolean(call.isInterested),
      }));
    },
  ),
  route(
    {
      endpoint: 'PUT /api/opportunities/:id/interest',
      access: 'researcher',
      summary: 'Declare interest in an open call',
      body: z.strictObject({ note: text(2000).default('') }),
    },
    async ({ portal: { db }, user, params, body: { note } }) => {
      const call = await getVisibleOpportunity(db, params.id, user);
      if (stateOf(call) !== 'open') throw new Refusal('conflict', 'This call is not open.');
      await db
        .insertInto('responses')
        .values({ opportunityId: call.id, researcherId: user.researcherId, note, createdAt: timestamp() })
        .onConflict((conflict) => conflict.columns(['opportunityId', 'researcherId']).doUpdateSet({ note }))
        .execute();
    },
  ),
  route(
    { endpoint: 'DELETE /api/opportunities/:id/interest', access: 'researcher', summary: 'Withdraw one’s interest' },
    ({ portal: { db }, user, params }) =>
      db
        .deleteFrom('responses')
        .where('opportunityId', '=', params.id)
        .where('researcherId', '=', user.researcherId)
        .execute(),
  ),
];
