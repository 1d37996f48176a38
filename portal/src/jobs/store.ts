import type { Database } from '../db/database.js';
import { chunksOf, timestamp } from '../values.js';
import type { BatchResult } from './extract-batch.js';

const BATCHES_DROPPED_AT_ONCE = 20;

export interface BatchKey {
  jobId: string;
  number: number;
}

/** The batches that nobody is working on. Low numbers come first, so a small job never waits for a large one. */
export function waitingBatches(db: Database, limit: number): Promise<BatchKey[]> {
  return db
    .selectFrom('jobBatches')
    .select(['jobId', 'number'])
    .where('input', 'is not', null)
    .where('leasedUntil', '<', timestamp())
    .where('jobId', 'in', db.selectFrom('jobs').select('id').where('state', '=', 'running'))
    .orderBy('number')
    .limit(limit)
    .execute();
}

export function updateUnfinished(db: Database, { jobId, number }: BatchKey) {
  return db
    .updateTable('jobBatches')
    .where('jobId', '=', jobId)
    .where('number', '=', number)
    .where('input', 'is not', null);
}

/** Stores a batch's results unless another worker has, which is what makes each result count exactly once. */
export function finishBatch(db: Database, key: BatchKey, size: number, { output, failed }: BatchResult) {
  return db.transaction().execute(async (transaction) => {
    const job = transaction.updateTable('jobs').where('id', '=', key.jobId).where('state', '=', 'running');
    // Locking the job's row keeps its counts exact, and keeps results out of a job that has ended.
    const before = await job.set({ state: 'running' }).returning(['total', 'finished', 'failed']).executeTakeFirst();
    if (!before) return;
    const stored = await updateUnfinished(transaction, key).set({ output, input: null }).executeTakeFirstOrThrow();
    if (stored.numUpdatedRows === 0n) return;
    const finished = before.finished + size;
    const ending = finished === before.total ? { state: 'done' as const, endedAt: timestamp() } : {};
    await job.set({ finished, failed: before.failed + failed, ...ending }).execute();
  });
}

/** Stops a running job and drops its remaining documents. The results so far stay. */
export async function endJob(db: Database, id: string, state: 'cancelled' | 'failed', error: string | null = null) {
  await db
    .updateTable('jobs')
    .where('id', '=', id)
    .where('state', '=', 'running')
    .set({ state, error, endedAt: timestamp() })
    .execute();
  await dropBatches(db, id, 'unfinished');
}

export async function deleteJob(db: Database, id: string): Promise<void> {
  await endJob(db, id, 'cancelled');
  await dropBatches(db, id, 'all');
  await db.deleteFrom('jobs').where('id', '=', id).execute();
}

/** A few at a time: other requests wait for SQLite while a statement runs, and a job may hold gigabytes. */
async function dropBatches(db: Database, jobId: string, which: 'unfinished' | 'all'): Promise<void> {
  const numbers = await db.selectFrom('jobBatches').select('number').where('jobId', '=', jobId).execute();
  for (const chunk of chunksOf(
    numbers.map(({ number }) => number),
    BATCHES_DROPPED_AT_ONCE,
  )) {
    const batches = db.deleteFrom('jobBatches').where('jobId', '=', jobId).where('number', 'in', chunk);
    await (which === 'all' ? batches : batches.where('input', 'is not', null)).execute();
  }
}

/** The finished batches' lines, in the input's order. */
export async function* outputsOf(db: Database, jobId: string): AsyncGenerator<string> {
  const finished = db.selectFrom('jobBatches').select(['number', 'output']).where('jobId', '=', jobId);
  for (let after = -1; ; ) {
    const batch = await finished.where('number', '>', after).orderBy('number').limit(1).executeTakeFirst();
    if (!batch) return;
    yield batch.output ?? '';
    after = batch.number;
  }
}
