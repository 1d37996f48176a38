import { kindOf } from 'keysift';
import type { Config } from '../config.js';
import { Refusal } from '../errors.js';
import { createBatcher } from '../extraction/batcher.js';
import type { ExtractRequest } from '../extraction/schemas.js';
import type { Collection } from '../jobs/store-collection.js';
import type { AnalysisTasks } from './analysis-thread.js';
import { ThreadPool } from './pool.js';

const QUICK_CHARACTERS = 20_000;
const SLOW_SECONDS = 180;
export const READING_MINUTES = 60;

/** Threads for long or untrusted work. They start when needed, end when idle, and die alone if memory runs out. */
export function slowThreads(config: Config, sizes: { minThreads?: number; maxThreads: number; maxWaiting?: number }) {
  return new ThreadPool<AnalysisTasks>('analysis-thread', {
    workerData: config,
    minThreads: 0,
    ...sizes,
    idleTimeout: 120_000,
    resourceLimits: { maxOldGenerationSizeMb: 1024 },
  });
}

export const ranOutOfMemory = (error: unknown) => (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY';

/** Runs the pool's tasks, and refuses those that take too long or too much memory. */
function withinSeconds(seconds: number, pool: ThreadPool<AnalysisTasks>): typeof pool.run {
  return (name, input) => {
    const signal = AbortSignal.timeout(seconds * 1000);
    return pool.run(name, input, signal).catch((error) => {
      if (signal.aborted) throw new Refusal('too_large', 'That took too long, and was stopped. Try a smaller part.');
      throw ranOutOfMemory(error) ? new Refusal('too_large', 'That needs too much memory. Try a smaller part.') : error;
    });
  };
}

/** Short texts have threads of their own, so that no upload, book or LLM call stands in their way. */
export function startAnalysis(config: Config) {
  // With two tasks in hand, a thread has the next one ready when it finishes the first.
  const quickPool = new ThreadPool<AnalysisTasks>('analysis-thread', {
    workerData: config,
    minThreads: config.THREADS,
    maxThreads: config.THREADS,
    concurrentTasksPerWorker: 2,
    maxWaiting: 100,
  });
  // One stays, since starting it takes far longer than reading a paper.
  const slowPool = slowThreads(config, { minThreads: 1, maxThreads: config.THREADS + 1, maxWaiting: 32 });

  // Storing a job's collection can take an hour, and must not stand in the way of a PDF.
  const collectionPool = slowThreads(config, { maxThreads: config.THREADS + 1, maxWaiting: 32 });

  const quick: typeof quickPool.run = (name, input) => quickPool.run(name, input);
  const slow = withinSeconds(SLOW_SECONDS, slowPool);

  /** The threads that suit these texts. */
  function fitting(texts: readonly { text: string; method?: string }[]) {
    const length = texts.reduce((sum, { text }) => sum + text.length, 0);
    return length <= QUICK_CHARACTERS && texts.every(({ method }) => kindOf(method) === 'plain') ? quick : slow;
  }

  const extractBatched = createBatcher(2 * config.THREADS, (requests: ExtractRequest[]) => quick('extract', requests));

  return {
    slow,
    fitting,
    storeCollection: (collection: Collection) =>
      withinSeconds(READING_MINUTES * 60, collectionPool)('storeCollection', collection),
    /** Loads the default method before the first request needs it. */
    warmUp: () =>
      Promise.all(
        [quick, slow].map((run) => run('extract', [{ text: 'The first request should not wait for the model.' }])),
      ),

    /** Returns the answer as JSON text, which the thread has made. */
    async extract(request: ExtractRequest): Promise<string> {
      const isQuick = fitting([request]) === quick;
      const answer = isQuick ? await extractBatched(request) : (await slow('extract', [request]))[0];
      if (typeof answer === 'string') return answer;
      throw answer.code ? new Refusal(answer.code, answer.message) : answer.fault;
    },

    close: () => Promise.all([quickPool.close(), slowPool.close(), collectionPool.close()]),
  };
}
