import { setTimeout as sleep } from 'node:timers/promises';
import type { Config } from '../config.js';
import { Refusal } from '../errors.js';
import type { Log } from '../operations/log.js';
import { repeat } from '../operations/repeat.js';
import { ThreadPool } from '../threads/pool.js';
import type { MatchingTasks } from './matching-thread.js';

const FOLLOW_MS = 1000;
const PATIENCE_MS = 5000;

/** The matching index, which lives in one thread and follows the database by itself. */
export function startMatching(config: Config, log: Log) {
  const options = { workerData: config, minThreads: 1, maxThreads: 1, maxWaiting: 200 };
  const thread = new ThreadPool<MatchingTasks>('matching-thread', options);
  let isLoaded = false;
  let isClosing = false;
  const follow = () =>
    thread.run('catchUp', undefined).then(() => {
      isLoaded = true;
    });
  const firstLoad = follow().catch(() => {});
  // Following in the background spares the next request the work of a large import.
  const following = repeat('following the database', FOLLOW_MS, log, () =>
    follow().catch((error) => {
      if (!isClosing) throw error;
    }),
  );

  function requireLoaded(): void {
    if (!isLoaded) throw new Refusal('unavailable', 'The matching index is still loading.', { retryAfter: 5 });
  }

  async function loaded(): Promise<void> {
    if (!isLoaded) await Promise.race([firstLoad, sleep(PATIENCE_MS, undefined, { ref: false })]);
    requireLoaded();
  }

  const ask: typeof thread.run = (name, input) => loaded().then(() => thread.run(name, input));

  return {
    ask,
    requireLoaded,
    isLoaded: () => isLoaded,
    async close(): Promise<void> {
      isClosing = true;
      // The index holds nothing that the database lacks, so its work need not finish.
      await Promise.all([following.stop(), thread.close()]);
    },
  };
}
