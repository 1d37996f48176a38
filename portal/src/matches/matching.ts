import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from 'keysift';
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
  const options = {
    workerData: config,
    minThreads: 1,
    maxThreads: 1,
    maxWaiting: 200,
    resourceLimits: { maxYoungGenerationSizeMb: 96 },
  };
  const thread = new ThreadPool<MatchingTasks>('matching-thread', options);
  let isLoaded = false;
  let isClosing = false;
  let hasFailed = false;
  async function follow(): Promise<void> {
    try {
      await thread.run('catchUp', undefined);
      isLoaded = true;
    } catch (error) {
      if (error instanceof Refusal) return; // It is only busy.
      // A thread that died is replaced by one with an empty index.
      isLoaded = false;
      hasFailed = true;
      // Its failures are a missing model, runtime or database, whose messages quote no document.
      if (!isClosing) log.error({ error, reason: messageOf(error) }, 'the matching index cannot follow the database');
    }
  }
  const firstLoad = follow();
  // Following in the background spares the next request the work of a large import.
  const following = repeat('matching', FOLLOW_MS, log, follow);

  function requireLoaded(): void {
    if (isLoaded) return;
    const state = hasFailed ? 'could not be loaded. The server’s log says why' : 'is still loading';
    throw new Refusal('unavailable', `The matching index ${state}.`, { retryAfter: 5 });
  }

  async function loaded(): Promise<void> {
    if (!isLoaded) await Promise.race([firstLoad, sleep(PATIENCE_MS, undefined, { ref: false })]);
    requireLoaded();
  }

  const ask: typeof thread.run = (name, input) => loaded().then(() => thread.run(name, input));

  return {
    ask,
    /** Starts ranking a new call while it is stored. If that fails, the request for its matches does the work. */
    anticipate({ id, title, text }: { id: string; title: string; text: string }): void {
      if (isLoaded) thread.run('anticipate', { id, title, text }).catch(() => {});
    },
    requireLoaded,
    isLoaded: () => isLoaded,
    async close(): Promise<void> {
      isClosing = true;
      // The index holds nothing that the database lacks, so its work need not finish.
      await Promise.all([following.stop(), thread.close()]);
    },
  };
}
