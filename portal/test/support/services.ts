import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';

const DEBIAN_POSTGRES = '/usr/lib/postgresql';

export const scratchFolder = () => mkdtempSync(join(tmpdir(), 'keysift-portal-'));
export const removeFolder = (folder: string) => rmSync(folder, { recursive: true, force: true });

export function findProgram(...names: string[]): string | undefined {
  const debian = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  const folders = [
    ...(process.env.PATH ?? '').split(delimiter),
    ...debian.map((version) => join(DEBIAN_POSTGRES, version, 'bin')),
  ];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** Whether tests that need `what` must be skipped. In CI, a missing program is a failure instead. */
export function lacks(what: string, found: unknown): boolean {
  if (found) return false;
  if (process.env.CI === 'true') throw new Error(`${what} is not installed, and CI must not skip its tests.`);
  console.warn(`${what} is not installed, so the tests that need it are skipped.`);
  return true;
}

export const lacksPostgres = () => lacks('PostgreSQL', process.env.TEST_POSTGRES_URL ?? findProgram('initdb'));

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Polls until `check` gives something truthy. A check that throws is tried again too. */
export async function until<Found>(what: string, check: () => Found | Promise<Found>, seconds = 90, pauseMs = 50) {
  let failure: unknown;
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; await sleep(pauseMs)) {
    try {
      const found = await check();
      if (found) return found;
    } catch (error) {
      failure = error;
    }
  }
  throw new Error(`Gave up waiting for ${what}.`, { cause: failure });
}

/** A child process with all that it has printed, which cannot outlive this one. */
export function launch(program: string, args: string[], options: Parameters<typeof spawn>[2] = {}) {
  const child: ChildProcess = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  const printed = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream]?.on('data', (chunk) => {
      printed[stream] += chunk;
    });
  }
  const abandon = () => child.kill('SIGQUIT');
  process.on('exit', abandon);
  const ended = once(child, 'close').then(([code]): number | null => {
    process.off('exit', abandon);
    return code;
  });
  return {
    pid: child.pid ?? 0,
    printed,
    ended,
    stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return ended;
    },
  };
}

/** A throw-away PostgreSQL, or the one at TEST_POSTGRES_URL. */
export async function startPostgres() {
  if (process.env.TEST_POSTGRES_URL) return { url: process.env.TEST_POSTGRES_URL, pid: 0, stop: async () => {} };
  const folder = scratchFolder();
  // PostgreSQL refuses to run as root.
  const idOf = (flag: string) => Number(execFileSync('id', [flag, 'nobody']));
  const user = process.getuid?.() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder };
  const init = ['-D', folder, '-U', 'keysift', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'];
  execFileSync(findProgram('initdb') ?? 'initdb', init, options);
  const port = await freePort();
  const server = launch(
    findProgram('postgres') ?? 'postgres',
    ['-D', folder, '-h', '127.0.0.1', '-p', `${port}`, '-k', folder],
    options,
  );
  await until('PostgreSQL', () => server.printed.stderr.includes('ready to accept'));
  const stop = () => server.stop('SIGQUIT').then(() => removeFolder(folder));
  return { url: `postgres://keysift@127.0.0.1:${port}/postgres`, pid: server.pid, stop };
}

/** An empty database: on the PostgreSQL server if one is given, else an SQLite file. */
export async function createDatabase(postgresUrl?: string) {
  if (!postgresUrl) {
    const folder = scratchFolder();
    return { url: join(folder, 'portal.db'), drop: async () => removeFolder(folder) };
  }
  const name = `keysift_${randomBytes(6).toString('hex')}`;
  async function execute(statement: string) {
    const client = new pg.Client(postgresUrl);
    await client.connect();
    await client.query(statement).finally(() => client.end());
  }
  await execute(`create database ${name}`);
  return { url: new URL(`/${name}`, postgresUrl).href, drop: () => execute(`drop database ${name} with (force)`) };
}

export const findRedis = () => findProgram('redis-server', 'valkey-server');

/** A Redis that saves nothing, so that a restart loses the whole queue. */
export async function startRedis(port?: number) {
  const chosen = port ?? (await freePort());
  const server = launch(findRedis() ?? 'redis-server', ['--bind', '127.0.0.1', '--port', `${chosen}`, '--save', '']);
  await until('Redis', () => server.printed.stdout.includes('Ready to accept'));
  return { ...server, port: chosen, url: `redis://127.0.0.1:${chosen}` };
}
