import { kindOf } from 'keysift';
import type { Config } from '../config.js';
import type { Database } from '../db/database.js';
import { Refusal } from '../errors.js';
import type { Log } from '../operations/log.js';
import { ranOutOfMemory, slowThreads } from '../threads/analysis.js';
import { timestamp } from '../values.js';
import type { BatchResult } from './extract-batch.js';
import { failAll, isolatingFaults } from './isolate.js';
import type { JobOptions } from './schemas.js';
import { type BatchKey, endJob, finishBatch, updateUnfinished } from './store.js';

/** A batch that was taken this often and never finished is what kills its workers. */
const MAX_ATTEMPTS = 8;
const BATCH_MINUTES = { plain: 2, embedding: 20, llm: 60 };

/** Runs batches, whether the server's own loop or a queue hands them over. The database alone says what is done. */
export function createRunner(config: Config, db: Database, log: Log) {
  const threads = slowThreads(config, { maxThreads: config.JOB_THREADS });
  const leaseMs = config.JOB_LEASE_SECONDS * 1000;
  const inHand = new Set<AbortController>();
  let isStopping = false;

  async function attempt(options: JobOptions, input: string, stopped: AbortSignal): Promise<BatchResult | string> {
    stopped.throwIfAborted();
    const thread = new AbortController();
    const giveUp = () => thread.abort();
    const timer = setTimeout(giveUp, BATCH_MINUTES[kindOf(options.method)] * 60_000);
    stopped.addEventListener('abort', giveUp);
    try {
      return await threads.run('extractBatch', { options, input }, thread.signal);
    } catch (error) {
      if (error instanceof Refusal || stopped.aborted) throw error;
      log.warn({ error }, 'a batch crashed its thread');
      if (thread.signal.aborted) return 'It took too long.';
      return ranOutOfMemory(error) ? 'It needs too much memory.' : 'It crashed the extractor.';
    } finally {
      clearTimeout(timer);
      stopped.removeEventListener('abort', giveUp);
    }
  }

  async function run(key: BatchKey): Promise<void> {
    if (isStopping) return;
    const batch = updateUnfinished(db, key);
    const taken = await batch
      .where('leasedUntil', '<', timestamp())
      .set((eb) => ({ leasedUntil: timestamp(leaseMs), attempts: eb('attempts', '+', 1) }))
      .returning([
        'input',
        'size',
        'attempts',
        (eb) => eb.selectFrom('jobs').select('options').where('id', '=', key.jobId).as('options'),
      ])
      .executeTakeFirst();
    if (!taken?.input || !taken.options) return;

    const { input } = taken;
    const options: JobOptions = JSON.parse(taken.options);
    const work = new AbortController();
    inHand.add(work);
    if (isStopping) work.abort();
    const renewLease = async () => {
      const renewed = await batch.set({ leasedUntil: timestamp(leaseMs) }).executeTakeFirstOrThrow();
      // The job was cancelled, or another worker has finished this batch.
      if (renewed.numUpdatedRows === 0n) work.abort();
    };
    const heartbeat = setInterval(
      () => renewLease().catch((error) => log.warn({ error }, 'lease not renewed')),
      leaseMs / 4,
    );
    try {
      const result =
        taken.attempts > MAX_ATTEMPTS
          ? failAll(input, 'Its batch stopped every worker that took it.')
          : await isolatingFaults(input, (part) => attempt(options, part, work.signal));
      await finishBatch(db, key, taken.size, result);
    } catch (error) {
      if (error instanceof Refusal) await endJob(db, key.jobId, 'failed', error.message);
      else if (work.signal.aborted) await batch.set({ leasedUntil: '', attempts: taken.attempts - 1 }).execute();
      else throw error;
    } finally {
      clearInterval(heartbeat);
      inHand.delete(work);
    }
  }

  return {
    run,
    /** Hands the batches in hand back, for others to take at once. `ended` resolves when no `run` is left. */
    async stop(ended: Promise<unknown>): Promise<void> {
      isStopping = true;
      for (const work of inHand) work.abort();
      await ended;
      await threads.close();
    },
  };
}
