import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Piscina } from 'piscina';
import { type ExtractOptions, kindOf } from '../index.js';
import type { CorpusRecord } from '../types.js';
import { type BatchOutput, createBatchRunner, type Item, type Job, joinBatches, slim } from './batch.js';
import { type ExtractorSpec, loadOptions } from './extractor-spec.js';
import type { ReadFailure } from './record-mapper.js';
import type { ExtractResult } from './views.js';

export interface PoolOptions {
  /** How many threads extract, the calling one included. Without it, one for each core. */
  threads?: number;
}

/**
 * A worker needs a second to load and compile what the calling thread already has, and takes the core that compiles
 * for that thread. So workers start at once only if they were asked for or the job is known to be long.
 */
const ALONE_MS = 1500;
/** A worker must not run dry while the calling thread is busy with a batch of its own. */
const BATCHES_PER_WORKER = 3;
/** Bounds the results that wait in memory behind a slow batch. */
const PENDING_PER_THREAD = 8;
const RECORDS_PER_BATCH = 64;

/**
 * Extracts from any number of records, on all cores and in constant memory. Results come in the records' order, and
 * are the lines of `keysift extract --format jsonl`.
 */
export async function* extractAll(
  records: Iterable<CorpusRecord | ReadFailure> | AsyncIterable<CorpusRecord | ReadFailure>,
  spec: ExtractorSpec = {},
  options: PoolOptions = {},
): AsyncGenerator<ExtractResult> {
  async function* singles() {
    for await (const record of records) yield [slim({ record })];
  }
  const job: Job = { spec, view: { format: 'jsonl' } };
  for await (const { text } of await runBatches(joinBatches(singles(), RECORDS_PER_BATCH), job, options)) {
    for (const line of text.split('\n').slice(0, -1)) yield JSON.parse(line);
  }
}

/** Builds the extractor, which throws for wrong options, and then streams the batches' outputs in order. */
export async function runBatches(
  batches: AsyncIterable<Item[]>,
  job: Job,
  { threads, isLong }: PoolOptions & { isLong?: boolean },
): Promise<AsyncIterable<BatchOutput>> {
  const options = await loadOptions(job.spec);
  const runHere = await createBatchRunner(job, options);
  // An encoder has threads of its own and a language model one budget; both work best on many documents at once.
  if (kindOf(job.spec.method) !== 'plain') return inOrder(joinBatches(batches, RECORDS_PER_BATCH), runHere);
  const start = threads === 1 ? undefined : () => startWorkers(forWorkers(job, options), threads);
  return inOrder(batches, runHere, start, isLong || threads ? 0 : ALONE_MS);
}

/** Functions cannot be sent to a worker, and the files that were read here need not be read again. */
function forWorkers(job: Job, options: ExtractOptions): Job {
  const frequencies = options.frequencies && JSON.parse(JSON.stringify(options.frequencies));
  return { ...job, spec: { ...options, frequencies, encoder: undefined, llm: undefined } };
}

async function* inOrder(
  batches: AsyncIterable<Item[]>,
  runHere: (items: Item[]) => Promise<BatchOutput>,
  start?: () => Promise<Workers | undefined>,
  aloneMs = 0,
): AsyncGenerator<BatchOutput> {
  const iterator = batches[Symbol.asyncIterator]();
  const pending: Promise<BatchOutput>[] = [];
  const startTime = Date.now() + aloneMs;
  let workers: Workers | undefined;
  try {
    for (let count = 0; ; count++) {
      const next = handled(iterator.next());
      // Finished batches go out even while the input keeps us waiting.
      while (pending.length > 0) {
        const isFull = pending.length > PENDING_PER_THREAD * ((workers?.count ?? 0) + 1);
        const first = await (isFull ? pending[0] : Promise.race([pending[0], next.then(() => undefined)]));
        if (!first) break;
        pending.shift();
        yield first;
      }
      const { done, value: items } = await next;
      if (done) break;
      if (start && count > 0 && Date.now() >= startTime) [workers, start] = [await start(), undefined];
      await nextTurn(); // Lets the workers' replies in, and keeps the caller's other work from starving.
      pending.push(workers?.hasRoom() ? handled(workers.run(items)) : Promise.resolve(await runHere(items)));
    }
    yield* pending;
  } finally {
    if (iterator.return) handled(iterator.return());
    await workers?.stop();
  }
}

/** A promise that is awaited later must not count as an unhandled rejection before then. */
function handled<Value>(promise: Promise<Value>): Promise<Value> {
  promise.catch(() => {});
  return promise;
}

async function startWorkers(job: Job, threads?: number): Promise<Workers | undefined> {
  const count = (threads ?? (await import('node:os')).availableParallelism()) - 1;
  if (count < 1) return undefined;
  const [{ Piscina }, { createRequire }] = await Promise.all([import('piscina'), import('node:module')]);
  const manifest = createRequire(import.meta.url).resolve('keysift/package.json');
  const filename = manifest.replace(/package\.json$/, 'dist/worker.js');
  const sizes = { minThreads: count, maxThreads: count, concurrentTasksPerWorker: BATCHES_PER_WORKER };
  return new Workers(new Piscina({ filename, workerData: job, ...sizes, recordTiming: false }), count);
}

class Workers {
  private isReady = false;
  private running = 0;
  private failure?: Error;

  constructor(
    private readonly pool: Piscina<Item[], BatchOutput>,
    readonly count: number,
  ) {
    const fail = (error: Error) => {
      this.failure ??= error;
    };
    pool.on('error', fail);
    // Real work would wait behind the workers' start, so an empty batch goes first.
    pool.run([]).then(() => {
      this.isReady = true;
    }, fail);
  }

  hasRoom(): boolean {
    if (this.failure) throw new Error(`A worker thread failed (--threads 1 needs none): ${this.failure.message}`);
    return this.isReady && this.running < this.count * BATCHES_PER_WORKER;
  }

  run(items: Item[]): Promise<BatchOutput> {
    this.running++;
    return this.pool.run(items).finally(() => this.running--);
  }

  stop(): Promise<void> {
    return this.pool.destroy();
  }
}
