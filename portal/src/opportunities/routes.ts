import { z } from 'zod';
import type { User } from '../accounts/schemas.js';
import type { Database } from '../db/database.js';
import { pageOf, searched } from '../db/search.js';
import { listOf, STATES } from '../db/tables.js';
import { Refusal } from '../errors.js';
import { checkMethod } from '../extraction/methods.js';
import { Method } from '../extraction/schemas.js';
import { readUpload, validate } from '../http/body.js';
import { route } from '../http/route.js';
import { ImportReport, Page, requiredText, SearchQuery, UploadQuery } from '../http/schemas.js';
import { phraseList } from '../researchers/profiles.js';
import { fold } from '../values.js';
import { importCalls } from './import.js';
import { ImportOptions, NewOpportunity, Opportunity, OpportunityFields, OpportunitySummary } from './schemas.js';
import { deleteOpportunity, editedMeanwhile, newOpportunity, saveOpportunities, storeOpportunities } from './store.js';
import {
  getManagedOpportunity,
  getVisibleOpportunity,
  hasPassed,
  inState,
  managedBy,
  presentOpportunity,
  presentSummary,
  selectSummaries,
} from './visibility.js';

const MAX_EDITED_PHRASES = 200;
const Phrases = z.array(requiredText(200)).max(MAX_EDITED_PHRASES).default([]);

function refuseOpeningLate({ state, deadline }: Pick<OpportunityFields, 'state' | 'deadline'>): void {
  if (state !== 'open' || !hasPassed(deadline)) return;
  const fields = [{ path: 'deadline', message: 'This day has passed' }];
  throw new Refusal('invalid_request', 'The deadline has passed. Move it or remove it to open the call.', { fields });
}

/** Where a researcher stands with a call. That staff shortlisted or dismissed them is not theirs to see. */
async function standingOf(db: Database, opportunityId: string, user: User | undefined) {
  if (!user?.researcherId) return {};
  const pair = { opportunityId, researcherId: user.researcherId };
  const [decision, interest] = await Promise.all([
    db
      .selectFrom('decisions')
      .select('decision')
      .where((eb) => eb.and(pair))
      .executeTakeFirst(),
    db
      .selectFrom('responses')
      .select('note')
      .where((eb) => eb.and(pair))
      .executeTakeFirst(),
  ]);
  return { isInvited: decision?.decision === 'invited', interest: interest ?? null };
}

export const opportunityRoutes = [
  route(
    {
      endpoint: 'GET /api/opportunities',
      access: 'anyone',
      summary: 'List or search the calls that the caller may see',
      query: SearchQuery.extend({
        state: z.enum(STATES).optional(),
        managed: z.stringbool().optional().describe('Only the calls that the caller manages'),
        sort: z.enum(['newest', 'deadline']).default('newest'),
      }),
      returns: Page(OpportunitySummary),
    },
    ({ portal: { db }, user, query }) => {
      const { state, managed, sort, q } = query;
      let calls = searched(selectSummaries(db, user), q);
      if (state) calls = calls.where((eb) => inState(eb, state));
      if (managed) calls = calls.where((eb) => managedBy(eb, user));
      if (sort === 'deadline') calls = calls.orderBy('deadline', (order) => order.asc().nullsLast());
      return pageOf(calls.orderBy('createdAt', 'desc').orderBy('id'), query, (row) => presentSummary(row, user));
    },
  ),
  route(
    {
      endpoint: 'POST /api/opportunities',
      access: 'staff',
      summary: 'Post a call, and extract its keyphrases',
      body: NewOpportunity,
      returns: Opportunity,
      status: 201,
    },
    async ({ portal, user, body }) => {
      const fields = validate(OpportunityFields, { ...body, agency: body.agency ?? user.agency ?? '' });
      refuseOpeningLate(fields);
      const unsaved = newOpportunity(fields, user);
      portal.matching.anticipate(unsaved);
      const [call] = await saveOpportunities(portal, [unsaved]);
      return presentOpportunity(call, user);
    },
  ),
  route(
    {
      endpoint: 'POST /api/opportunities/import',
      access: 'staff',
      summary: 'Import a table of calls; importing again updates them and keeps the staff’s edits',
      query: UploadQuery.extend(ImportOptions.shape),
      upload: true,
      returns: ImportReport,
    },
    async (call) => {
      const { portal, user, query } = call;
      const options = { ...query, agency: query.agency ?? user.agency ?? undefined };
      return importCalls(
        portal,
        user,
        await portal.analysis.slow('readCalls', { file: await readUpload(call), options }),
      );
    },
  ),
  route(
    { endpoint: 'GET /api/opportunities/:id', access: 'anyone', summary: 'Read a call', returns: Opportunity },
    async ({ portal: { db }, user, params }) => ({
      ...presentOpportunity(await getVisibleOpportunity(db, params.id, user), user),
      ...(await standingOf(db, params.id, user)),
    }),
  ),
  route(
    {
      endpoint: 'PATCH /api/opportunities/:id',
      access: 'staff',
      summary: 'Change a call, or its state',
      body: OpportunityFields.partial().extend({
        version: z.int().optional().describe('Refuse the change unless the call still has this version'),
      }),
      returns: Opportunity,
    },
    async ({ portal, user, params, body }) => {
      const current = await getManagedOpportunity(portal.db, params.id, user);
      const edited = { ...current, ...body };
      if (edited.version !== current.version) throw editedMeanwhile();
      if (body.state) refuseOpeningLate(edited);
      // Closing a call must not wait for a language model, or pay for one.
      const hasSameWords = edited.title === current.title && edited.text === current.text;
      const [call] = await (hasSameWords
        ? storeOpportunities(portal.db, [edited])
        : saveOpportunities(portal, [edited]));
      return presentOpportunity(call, user);
    },
  ),
  route(
    {
      endpoint: 'PATCH /api/opportunities/:id/keyphrases',
      access: 'staff',
      summary: 'Add or remove keyphrases, or extract them again; the edits outlast every extraction',
      body: z.strictObject({
        add: Phrases,
        remove: Phrases,
        restore: Phrases.describe('Undoes a removal'),
        method: Method.optional(),
      }),
      returns: Opportunity,
    },
    async ({ portal, user, params, body: { add, remove, restore, method } }) => {
      const current = await getManagedOpportunity(portal.db, params.id, user);
      if (method) checkMethod(portal.config, method, user);
      const edited = new Set([...add, ...remove, ...restore].map(fold));
      const untouched = (list: string) => listOf(list).filter((phrase) => !edited.has(fold(phrase)));
      const added = [...untouched(current.addedPhrases), ...add];
      const removed = [...untouched(current.removedPhrases), ...remove];
      if (Math.max(added.length, removed.length) > MAX_EDITED_PHRASES) {
        throw new Refusal('conflict', `A call holds at most ${MAX_EDITED_PHRASES} added and as many removed phrases.`);
      }
      const changes = { addedPhrases: phraseList(added), removedPhrases: phraseList(removed) };
      const [call] = await saveOpportunities(portal, [{ ...current, ...changes, method: method ?? current.method }]);
      return presentOpportunity(call, user);
    },
  ),
  route(
    { endpoint: 'DELETE /api/opportunities/:id', access: 'staff', summary: 'Delete a call with its shortlist' },
    async ({ portal: { db }, user, params }) =>
      deleteOpportunity(db, (await getManagedOpportunity(db, params.id, user)).id),
  ),
];
