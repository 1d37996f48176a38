import { setTimeout as sleep } from 'node:timers/promises';
import { Queue, Worker } from 'bullmq';
import type { Config } from '../config.js';
import type { Database } from '../db/database.js';
import type { Log } from '../operations/log.js';
import { repeat } from '../operations/repeat.js';
import type { Scheduler } from './in-server.js';
import { createRunner } from './runner.js';
import { type BatchKey, waitingBatches } from './store.js';

const QUEUE = 'keysift-batches';
const WINDOW = 1000;
const LOWEST_PRIORITY = 2 ** 21 - 1;

/** Closing waits for Redis, which may be down. */
const briefly = (closing: Promise<unknown>) => Promise.race([closing, sleep(3000, undefined, { ref: false })]);

const connectionOf = ({ REDIS_URL }: Config) => ({ url: REDIS_URL, retryStrategy: () => 1000 });

/**
 * Keeps BullMQ's queue topped up with the keys of waiting batches. Redis holds no document and no result,
 * and whatever it loses is queued again from the database.
 */
export function dispatchJobs(config: Config, db: Database, log: Log): Scheduler {
  const queue = new Queue<BatchKey>(QUEUE, {
    connection: connectionOf(config),
    defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
  });
  queue.on('error', (error) => log.warn({ error }, 'the queue is unreachable'));
  let hasNewJob = false;
  let queued = 0;
  const dispatching = repeat('queueing batches', 1000, log, async () => {
    if (!hasNewJob && queued > 0 && (await queue.count()) > queued / 4) return;
    hasNewJob = false;
    const batches = await waitingBatches(db, WINDOW);
    queued = batches.length;
    // BullMQ ignores an id that it already holds.
    const entryOf = (data: BatchKey) => ({
      name: 'batch',
      data,
      opts: { jobId: `${data.jobId}-${data.number}`, priority: Math.min(data.number + 1, LOWEST_PRIORITY) },
    });
    if (batches.length > 0) await queue.addBulk(batches.map(entryOf));
  });
  return {
    wake() {
      hasNewJob = true;
      dispatching.runSoon();
    },
    async stop() {
      await briefly(dispatching.stop().then(() => queue.close()));
    },
  };
}

/** Takes batches from the queue until it is stopped. */
export function startWorker(config: Config, db: Database, log: Log) {
  const runner = createRunner(config, db, log);
  const leaseMs = config.JOB_LEASE_SECONDS * 1000;
  const worker = new Worker<BatchKey>(QUEUE, ({ data }) => runner.run(data), {
    connection: connectionOf(config),
    concurrency: config.JOB_THREADS,
    lockDuration: leaseMs,
    stalledInterval: leaseMs / 2,
    runRetryDelay: 1000,
  });
  worker.on('error', (error) => log.warn({ error }, 'the queue is unreachable'));
  worker.on('failed', (_, error) => log.error({ error }, 'a batch failed, and will be queued again'));
  void worker.waitUntilReady().then(
    () => log.info('worker ready'),
    () => {},
  );
  return { stop: () => runner.stop(briefly(worker.close())) };
}
