import { z } from 'zod';
import { pageOf, searched } from '../db/search.js';
import { listOf } from '../db/tables.js';
import { Refusal } from '../errors.js';
import { readUpload } from '../http/body.js';
import { route } from '../http/route.js';
import { ImportReport, Page, SearchQuery, UploadQuery } from '../http/schemas.js';
import { fold } from '../values.js';
import { importResearchers } from './bulk-import.js';
import { deleteProfile, getProfile, phraseList, publicationsOf, saveProfile, toPublication } from './profiles.js';
import { Interest, MAX_INTERESTS, Profile, ProfileChanges, Suggestion } from './schemas.js';
import { getEditableProfile, getVisibleProfile, presentProfile, visibleProfiles } from './visibility.js';

const MAX_REJECTED = 1000;
const SUGGESTING_PUBLICATIONS = 200;

export const researcherRoutes = [
  route(
    {
      endpoint: 'GET /api/researchers',
      access: 'anyone',
      summary: 'List or search the profiles that the caller may see',
      query: SearchQuery.extend({ unclaimed: z.stringbool().optional().describe('Only profiles without an account') }),
      returns: Page(Profile),
    },
    ({ portal: { db }, user, query }) => {
      const visible = visibleProfiles(db, user);
      const profiles = searched(query.unclaimed ? visible.where('userId', 'is', null) : visible, query.q);
      return pageOf(profiles.orderBy('heading').orderBy('id'), query, (row) => presentProfile(row, user));
    },
  ),
  route(
    {
      endpoint: 'POST /api/researchers/import',
      access: 'admin',
      summary: 'Import researchers from a table or JSON lines, as private profiles',
      query: UploadQuery,
      upload: true,
      returns: ImportReport,
    },
    async (call) => {
      const { db, analysis } = call.portal;
      const { people, report } = await analysis.slow('readResearchers', await readUpload(call));
      return importResearchers(db, people, report);
    },
  ),
  route(
    { endpoint: 'GET /api/researchers/:id', access: 'anyone', summary: 'Read a profile', returns: Profile },
    async ({ portal, user, params }) => presentProfile(await getVisibleProfile(portal.db, params.id, user), user),
  ),
  route(
    {
      endpoint: 'PATCH /api/researchers/:id',
      access: 'account',
      summary: 'Change a profile',
      body: ProfileChanges,
      returns: Profile,
    },
    async ({ portal: { db }, user, params, body }) => {
      const { id, userId } = await getEditableProfile(db, params.id, user);
      const { interests, isPublic, wantsDigest, ...texts } = body;
      if ((isPublic || wantsDigest) && userId !== user.id) {
        throw new Refusal('forbidden', 'Only its owner can make a profile public or ask for the digest.');
      }
      const profile = await saveProfile(db, id, async (current, transaction) => {
        if (texts.name && userId) {
          await transaction.updateTable('user').set({ name: texts.name }).where('id', '=', userId).execute();
        }
        return {
          ...texts,
          interests: interests ? phraseList(interests) : current.interests,
          isPublic: (isPublic ?? current.isPublic) ? 1 : 0,
          wantsDigest: (wantsDigest ?? current.wantsDigest) ? 1 : 0,
        };
      });
      return presentProfile(profile, user);
    },
  ),
  route(
    { endpoint: 'DELETE /api/researchers/:id', access: 'admin', summary: 'Delete a profile that nobody has claimed' },
    async ({ portal: { db }, params }) => {
      const { id, userId } = await getProfile(db, params.id);
      if (userId) throw new Refusal('conflict', 'This profile belongs to an account. Delete the account instead.');
      await db.transaction().execute((transaction) => deleteProfile(transaction, id));
    },
  ),
  route(
    {
      endpoint: 'GET /api/researchers/:id/suggestions',
      access: 'account',
      summary: 'Interests suggested by a profile’s publications',
      returns: z.object({ items: z.array(Suggestion) }),
    },
    async ({ portal: { db, analysis }, user, params }) => {
      const { id, interests, rejectedInterests } = await getEditableProfile(db, params.id, user);
      const rows = await publicationsOf(db, id).limit(SUGGESTING_PUBLICATIONS).execute();
      if (rows.length === 0) return { items: [] };
      const publications = rows.map((row) => ({ ...toPublication(row), year: row.year ?? undefined }));
      const except = [...listOf(interests), ...listOf(rejectedInterests)];
      return { items: await analysis.slow('suggestInterests', { publications, except }) };
    },
  ),
  route(
    {
      endpoint: 'POST /api/researchers/:id/suggestions',
      access: 'account',
      summary: 'Accept a suggested interest, or reject it for good',
      body: z.strictObject({ phrase: Interest, accept: z.boolean() }),
      returns: Profile,
    },
    async ({ portal: { db }, user, params, body: { phrase, accept } }) => {
      const { id } = await getEditableProfile(db, params.id, user);
      const profile = await saveProfile(db, id, async (current) => {
        const others = (list: string) => listOf(list).filter((known) => fold(known) !== fold(phrase));
        const [interests, rejected] = [others(current.interests), others(current.rejectedInterests)];
        (accept ? interests : rejected).push(phrase);
        if (interests.length > MAX_INTERESTS) {
          throw new Refusal('conflict', `A profile holds at most ${MAX_INTERESTS} interests. Remove one first.`);
        }
        return { interests: phraseList(interests), rejectedInterests: phraseList(rejected.slice(-MAX_REJECTED)) };
      });
      return presentProfile(profile, user);
    },
  ),
];
