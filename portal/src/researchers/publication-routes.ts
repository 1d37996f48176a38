import { z } from 'zod';
import type { Database } from '../db/database.js';
import { pageOf } from '../db/search.js';
import { notFound } from '../errors.js';
import { readUpload } from '../http/body.js';
import { route } from '../http/route.js';
import { ImportReport, Page, PageQuery, requiredText, UploadQuery } from '../http/schemas.js';
import { emptyReport } from '../import-report.js';
import { publicationsOf, saveProfile, toPublication } from './profiles.js';
import { addPublications } from './publications.js';
import { NewPublication, Publication } from './schemas.js';
import { getEditableProfile, getVisibleProfile } from './visibility.js';

async function store(db: Database, id: string, found: { publications: NewPublication[]; report: ImportReport }) {
  await saveProfile(db, id, async (_, transaction) => {
    await addPublications(transaction, id, found.publications, found.report);
    return {};
  });
  return found.report;
}

export const publicationRoutes = [
  route(
    {
      endpoint: 'GET /api/researchers/:id/publications',
      access: 'anyone',
      summary: 'List a profile’s publications, newest first',
      query: PageQuery,
      returns: Page(Publication),
    },
    async ({ portal: { db }, user, params, query }) => {
      const { id } = await getVisibleProfile(db, params.id, user);
      return pageOf(publicationsOf(db, id), query, toPublication);
    },
  ),
  route(
    {
      endpoint: 'POST /api/researchers/:id/publications',
      access: 'account',
      summary: 'Add one publication',
      body: NewPublication,
      returns: ImportReport,
    },
    async ({ portal: { db }, user, params, body }) => {
      const { id } = await getEditableProfile(db, params.id, user);
      return store(db, id, { publications: [body], report: emptyReport() });
    },
  ),
  route(
    {
      endpoint: 'POST /api/researchers/:id/publications/import',
      access: 'account',
      summary: 'Import publications from BibTeX, RIS or a table',
      query: UploadQuery,
      upload: true,
      returns: ImportReport,
    },
    async (call) => {
      const { db, analysis } = call.portal;
      const { id } = await getEditableProfile(db, call.params.id, call.user);
      return store(db, id, await analysis.slow('readPublications', await readUpload(call)));
    },
  ),
  route(
    {
      endpoint: 'POST /api/researchers/:id/publications/harvest',
      access: 'account',
      summary: 'Import an author’s publications from HAL or OpenAlex',
      body: z.strictObject({
        archive: z.enum(['hal', 'openalex']),
        author: requiredText(200).describe('An ORCID; or an idHAL or full name for HAL, an author id for OpenAlex'),
      }),
      returns: ImportReport,
    },
    async ({ portal: { db, analysis, limits }, user, params, body }) => {
      const { id } = await getEditableProfile(db, params.id, user);
      if (user.role !== 'admin') await limits.harvests.spend(user.id);
      return store(db, id, await analysis.slow('harvestPublications', body));
    },
  ),
  route(
    {
      endpoint: 'DELETE /api/researchers/:id/publications/:publicationId',
      access: 'account',
      summary: 'Remove a publication',
    },
    async ({ portal: { db }, user, params }) => {
      const { id } = await getEditableProfile(db, params.id, user);
      await saveProfile(db, id, async (_, transaction) => {
        const removed = await transaction
          .deleteFrom('publications')
          .where('researcherId', '=', id)
          .where('id', '=', params.publicationId)
          .executeTakeFirstOrThrow();
        if (removed.numDeletedRows === 0n) throw notFound('publication');
        return {};
      });
    },
  ),
];
