import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { openDatabase } from '../../src/db/database.js';
import { startServerProcess, startWorkerProcess } from './processes.js';
import { createDatabase, launch, removeFolder, scratchFolder, startRedis, until } from './services.js';

export const KEYSIFT_COMMAND = fileURLToPath(new URL('../../../dist/cli.js', import.meta.url));

/**
 * Runs a collection as a queued job while a worker is killed, then the server, then Redis with all that it holds.
 * Returns the job's lines beside the command's, and how many documents were done at each fault.
 */
export async function runThroughFaults(postgresUrl: string, collection: string, leaseSeconds?: number) {
  const database = await createDatabase(postgresUrl);
  const db = await openDatabase(database.url);
  const folder = scratchFolder();
  let redis = await startRedis();
  const settings = {
    DATABASE_URL: database.url,
    REDIS_URL: redis.url,
    JOB_THREADS: '1',
    JOB_LEASE_SECONDS: `${leaseSeconds ?? ''}`,
  };
  let server = await startServerProcess(settings);
  const workers = await Promise.all([startWorkerProcess(settings), startWorkerProcess(settings)]);
  try {
    const admin = await server.administrator();
    const { id, total } = await admin.ok('POST /api/jobs?filename=collection.jsonl', collection);
    const finished = async () => (await db.selectFrom('jobs').select('finished').executeTakeFirstOrThrow()).finished;
    const faults: Record<string, number> = {};
    async function kill(what: string, share: number, victim: { stop(signal: 'SIGKILL'): Promise<unknown> }) {
      await until(`the moment to kill ${what}`, async () => (await finished()) >= share * total, 600, 20);
      await victim.stop('SIGKILL');
      faults[what] = await finished();
    }
    await kill('a worker', 0.1, workers[0]);
    await kill('the server', 0.3, server);
    await kill('Redis', 0.5, redis);
    redis = await startRedis(redis.port);
    server = await startServerProcess(settings);
    admin.url = server.url;
    const job = await until(
      'the job',
      () => admin.ok(`GET /api/jobs/${id}`).then((job) => job.endedAt && job),
      600,
      200,
    );
    const lines: string[] = (await admin.ok(`GET /api/jobs/${id}/results`)).trimEnd().split('\n');

    const [input, output] = [join(folder, 'collection.jsonl'), join(folder, 'results.jsonl')];
    writeFileSync(input, collection);
    await launch(process.execPath, [KEYSIFT_COMMAND, 'extract', input, '--format', 'jsonl', '--output', output]).ended;
    return { job, faults, lines, commandLines: readFileSync(output, 'utf8').trimEnd().split('\n') };
  } finally {
    await Promise.all([server, ...workers].map(({ stop }) => stop()));
    await Promise.all([redis.stop(), db.destroy()]);
    await database.drop();
    removeFolder(folder);
  }
}
