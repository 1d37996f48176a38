// What a queued job costs beside the command, and how it scales with workers. Needs PostgreSQL and Redis.
// npx tsx bench/jobs.ts CORPUS [--only cpu,sizing,scaling] [--documents N] [--methods rake,keybert]
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { kindOf } from 'keysift';
import { KEYSIFT_COMMAND } from '../test/support/fault-scenario.js';
import { startWaitingLlm, startWorkerProcess } from '../test/support/processes.js';
import {
  createDatabase,
  launch,
  removeFolder,
  scratchFolder,
  startPostgres,
  startRedis,
  until,
} from '../test/support/services.js';
import {
  corpusArgument,
  cpuSeconds,
  documentsOf,
  endedChildrenSeconds,
  report,
  startLoggingServer,
  toLines,
} from './support.js';

const ARCHIVE = 250e6;
const LLM_WAIT_MS = 200;
const LLM_DOCUMENTS_PER_WORKER = 192;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', default: 'cpu,sizing,scaling' },
    methods: { type: 'string', default: 'rake,yake,positionrank,sift' },
    documents: { type: 'string', default: '100000' },
  },
});
const documents = documentsOf(corpusArgument(positionals), Number(values.documents));
const [postgres, redis, llm] = await Promise.all([startPostgres(), startRedis(), startWaitingLlm(LLM_WAIT_MS)]);
const database = await createDatabase(postgres.url);
const settings = {
  ...process.env,
  EMBEDDINGS: 'true',
  DATABASE_URL: database.url,
  REDIS_URL: redis.url,
  JOB_THREADS: '1',
  LLM_MODEL: 'stand-in',
  LLM_URL: llm.url,
};
const server = await startLoggingServer(settings);
const admin = await server.administrator();
const workers = [await startWorkerProcess(settings)];

const parts = Object.entries({ server, worker: workers[0], PostgreSQL: postgres, Redis: redis });
let resultBytes = 0;

/** Submits, waits and downloads. Returns the seconds from submission to the job's end. */
async function runJob(method: string, collection: string): Promise<number> {
  const { id } = await admin.ok(`POST /api/jobs?filename=collection.jsonl&method=${method}`, collection);
  const job = await until(
    'the job',
    () => admin.ok(`GET /api/jobs/${id}`).then((job) => job.endedAt && job),
    1800,
    1000,
  );
  if (job.state !== 'done' || job.failed > 0) throw new Error(`The job went wrong: ${JSON.stringify(job)}`);
  resultBytes = (await admin.ok(`GET /api/jobs/${id}/results`)).length / job.total;
  return (Date.parse(job.endedAt) - Date.parse(job.createdAt)) / 1000;
}

async function compareCpu(): Promise<void> {
  const folder = scratchFolder();
  const [collection, input] = [toLines(documents), join(folder, 'collection.jsonl')];
  writeFileSync(input, collection);
  async function commandSeconds(...flags: string[]): Promise<number> {
    const before = endedChildrenSeconds();
    const command = [KEYSIFT_COMMAND, 'extract', input, '--format', 'jsonl', '--output', join(folder, 'results.jsonl')];
    if ((await launch(process.execPath, [...command, ...flags]).ended) !== 0) throw new Error('The command failed.');
    return endedChildrenSeconds() - before;
  }
  const commands = {
    'keysift extract': await commandSeconds(),
    'keysift extract --threads 1': await commandSeconds('--threads', '1'),
  };
  removeFolder(folder);

  const before = parts.map(([, { pid }]) => cpuSeconds(pid));
  const seconds = await runJob('sift', collection);
  const used = parts.map(([, { pid }], index) => cpuSeconds(pid) - before[index]);
  const total = used.reduce((sum, part) => sum + part);
  const shares = parts.map(([name], index) => `${name} ${used[index].toFixed(1)}`).join(', ');
  report(`sift job of ${documents.length}, upload to download`, `${total.toFixed(1)} CPU s (${shares})`);
  report('  with one worker thread', `${Math.round(documents.length / seconds)} documents/s`);
  for (const [name, own] of Object.entries(commands)) {
    report(
      `  ${name} (target: job under +25%)`,
      `${own.toFixed(1)} CPU s; job ${(100 * (total / own - 1)).toFixed(0)}% more`,
    );
  }
}

async function sizing(): Promise<void> {
  for (const method of values.methods.split(',')) {
    const count = kindOf(method) === 'plain' ? 20_000 : 192;
    await runJob(method, toLines(documents.slice(-count / 8)));
    const before = parts.map(([, { pid }]) => cpuSeconds(pid));
    await runJob(method, toLines(documents.slice(0, count)));
    const seconds = parts.reduce((sum, [, { pid }], index) => sum + cpuSeconds(pid) - before[index], 0);
    const hours = Math.round((ARCHIVE * seconds) / count / 3600);
    report(
      `${method} jobs`,
      `${(count / seconds).toFixed(0)} documents a CPU second; 250 million in ${hours} core-hours`,
    );
  }
  const sizeOf = (bytes: number) => `${Math.round(bytes)} bytes`;
  report(
    'A stored document; its result',
    `${sizeOf(toLines(documents).length / documents.length)}; ${sizeOf(resultBytes)}`,
  );
}

async function llmRate(): Promise<number> {
  // The first batch loads the method in each worker.
  await runJob('llm', toLines(documents.slice(-32 * workers.length)));
  const count = LLM_DOCUMENTS_PER_WORKER * workers.length;
  const rate = count / (await runJob('llm', toLines(documents.slice(0, count))));
  report(`llm that waits ${LLM_WAIT_MS} ms, workers: ${workers.length}`, `${rate.toFixed(1)} documents/s`);
  return rate;
}

async function compareScaling(): Promise<void> {
  const alone = await llmRate();
  workers.push(...(await Promise.all([2, 3, 4].map(() => startWorkerProcess(settings)))));
  report('  four against one (target: 3.5x)', `${((await llmRate()) / alone).toFixed(2)}x`);
}

try {
  const steps: Record<string, () => Promise<void>> = { cpu: compareCpu, sizing, scaling: compareScaling };
  for (const name of values.only.split(',')) await steps[name]();
} finally {
  await Promise.all([server, ...workers].map(({ stop }) => stop()));
  await database.drop();
  await Promise.all([postgres.stop(), redis.stop(), llm.stop()]);
}
