import { Readable } from 'node:stream';
import { defaultMethod, type Extraction } from 'keysift';
import { csvLine } from 'keysift/node';
import { z } from 'zod';
import type { User } from '../accounts/schemas.js';
import type { Database } from '../db/database.js';
import { pageOf } from '../db/search.js';
import type { Row } from '../db/tables.js';
import { notFound, Refusal } from '../errors.js';
import { checkMethod } from '../extraction/methods.js';
import { bodyChunks } from '../http/body.js';
import { BYTE_ORDER_MARK, download, route } from '../http/route.js';
import { Page, PageQuery, UploadQuery } from '../http/schemas.js';
import { Job, JobColumns, JobOptions } from './schemas.js';
import { deleteJob, endJob, outputsOf } from './store.js';
import { submitJob } from './submit.js';

/** Staff see their own jobs; administrators see all. */
function visibleJobs(db: Database, user: User) {
  const jobs = db.selectFrom('jobs').selectAll();
  return user.role === 'admin' ? jobs : jobs.where('userId', '=', user.id);
}

const present = (job: Row<'jobs'>) => ({ ...job, method: String(JSON.parse(job.options).method ?? defaultMethod) });

async function getJob(db: Database, id: string, user: User) {
  const job = await visibleJobs(db, user).where('id', '=', id).executeTakeFirst();
  if (!job) throw notFound('job');
  return present(job);
}

async function* asCsv(outputs: AsyncIterable<string>): AsyncGenerator<string> {
  yield BYTE_ORDER_MARK + csvLine(['id', 'lang', 'keywords', 'error']);
  for await (const output of outputs) {
    const rows = output.match(/[^\n]+/g)?.map((line) => {
      const { id, lang, keywords, error }: Partial<Extraction> & { id: string; error?: string } = JSON.parse(line);
      return csvLine([id, lang, keywords?.map(({ phrase }) => phrase), error]);
    });
    yield rows?.join('') ?? '';
  }
}

export const jobRoutes = [
  route(
    {
      endpoint: 'POST /api/jobs',
      access: 'staff',
      summary: 'Submit a collection, in any format that the command reads',
      query: UploadQuery.extend({ ...JobOptions.shape, ...JobColumns.shape }),
      upload: true,
      returns: Job,
      status: 202,
    },
    async ({ portal, user, query, incoming }) => {
      checkMethod(portal.config, query.method, user);
      const upload = { name: query.filename, options: JobOptions.parse(query), columns: JobColumns.parse(query) };
      const id = await submitJob(portal, user.id, upload, bodyChunks(incoming, portal.config.MAX_JOB_MB));
      return getJob(portal.db, id, user);
    },
  ),
  route(
    {
      endpoint: 'GET /api/jobs',
      access: 'staff',
      summary: 'List jobs, newest first',
      query: PageQuery,
      returns: Page(Job),
    },
    ({ portal, user, query }) => pageOf(visibleJobs(portal.db, user).orderBy('createdAt', 'desc'), query, present),
  ),
  route(
    { endpoint: 'GET /api/jobs/:id', access: 'staff', summary: 'A job’s progress', returns: Job },
    ({ portal, user, params }) => getJob(portal.db, params.id, user),
  ),
  route(
    {
      endpoint: 'POST /api/jobs/:id/cancel',
      access: 'staff',
      summary: 'Cancel a job, keeping its results so far',
      returns: Job,
    },
    async ({ portal: { db }, user, params }) => {
      await endJob(db, (await getJob(db, params.id, user)).id, 'cancelled');
      return getJob(db, params.id, user);
    },
  ),
  route(
    {
      endpoint: 'GET /api/jobs/:id/results',
      access: 'staff',
      summary: 'Download an ended job’s results, in the input’s order',
      query: z.object({ format: z.enum(['jsonl', 'csv']).default('jsonl') }),
      produces: 'application/jsonl',
    },
    async ({ portal: { db }, user, params, query: { format } }) => {
      const { id, endedAt } = await getJob(db, params.id, user);
      if (!endedAt) throw new Refusal('conflict', 'The job is still running. Wait for it, or cancel it.');
      const text = format === 'csv' ? asCsv(outputsOf(db, id)) : outputsOf(db, id);
      const body = Readable.toWeb(Readable.from(text, { objectMode: false })) as ReadableStream;
      return download(`keyphrases.${format}`, format === 'csv' ? 'text/csv' : 'application/jsonl', body);
    },
  ),
  route(
    { endpoint: 'DELETE /api/jobs/:id', access: 'staff', summary: 'Delete a job with its documents and results' },
    async ({ portal: { db }, user, params }) => {
      const { id } = await getJob(db, params.id, user);
      await deleteJob(db, id);
    },
  ),
];
