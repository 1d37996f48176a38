import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import demo from '../src/demo/fictional.json' with { type: 'json' };
import { describeApi, HEAT_CALL, postgresUrl } from './harness.js';
import { Client, PASSWORD } from './support/client.js';
import { runThroughFaults } from './support/fault-scenario.js';
import { runPortal, startServerProcess, startWaitingLlm } from './support/processes.js';
import { createDatabase, findRedis, lacks, removeFolder, scratchFolder, until } from './support/services.js';

async function scratchDatabase(serverUrl) {
  const { url, drop } = await createDatabase(serverUrl);
  onTestFinished(drop);
  return url;
}

async function serve(settings, args) {
  const server = await startServerProcess(settings, args);
  onTestFinished(() => server.stop('SIGKILL'));
  return server;
}

async function command(args, settings) {
  const { ended, printed } = runPortal(args, settings);
  return { code: await ended, ...printed };
}

describeApi('operations', () => {
  test('a job survives a kill; a shutdown finishes its requests; logs hold no secret or text', async () => {
    const asked = [];
    const llm = await startWaitingLlm(60, (request) => asked.push(request) && 200);
    onTestFinished(llm.stop);
    const settings = {
      DATABASE_URL: await scratchDatabase(postgresUrl),
      LLM_MODEL: 'stand-in',
      LLM_URL: llm.url,
      JOB_LEASE_SECONDS: '1',
    };
    const first = await serve(settings);
    const admin = await first.administrator();
    const ids = Array.from({ length: 160 }, (_, number) => `d${number}`);
    const collection = ids.map((id) => JSON.stringify({ id, text: `Tidal turbines ${id}.` })).join('\n');
    const { id } = await admin.ok('POST /api/jobs?filename=a.jsonl&method=llm', collection);
    const progress = () => admin.ok(`GET /api/jobs/${id}`);
    expect(await until('progress', async () => (await progress()).finished)).toBeLessThan(ids.length / 2);
    await first.stop('SIGKILL');

    const second = await serve(settings);
    admin.url = second.url;
    await until('the job', async () => (await progress()).state === 'done');
    const lines = (await admin.ok(`GET /api/jobs/${id}/results`)).trim().split('\n').map(JSON.parse);
    expect(lines.map((line) => [line.id, line.keywords.length])).toEqual(ids.map((id) => [id, 1]));

    await admin.ok('GET /api/opportunities?q=turbines');
    await new Client(second.url).ok('POST /api/auth/sign-in', { email: 'admin@example.org', password: PASSWORD });
    const inFlight = admin.ok('POST /api/extract', { method: 'llm', text: 'Tidal turbines, the last.' });
    await until('the request', () => asked.at(-1).includes('the last'), 90, 2);
    expect(await second.stop()).toBe(0);
    expect((await inFlight).keywords).toHaveLength(1);
    const log = second.printed.stdout.trim().split('\n').map(JSON.parse);
    expect(log).toContainEqual(expect.objectContaining({ msg: 'request', route: '/api/extract', status: 200 }));
    expect(log.at(-1).msg).toBe('stopped');
    expect(second.printed.stdout).not.toMatch(new RegExp(`turbines|${PASSWORD}|${admin.key}|example\\.org`));
  });

  test('a backup of a running SQLite portal restores whole or not at all, and only into an empty database', async () => {
    const folder = scratchFolder();
    onTestFinished(() => removeFolder(folder));
    const [backup, cut] = [join(folder, 'backup.gz'), join(folder, 'cut.gz')];
    const source = { DATABASE_URL: await scratchDatabase() };
    const original = await serve(source, ['--demo']);
    const admin = await original.administrator();
    const people = Array.from({ length: 450 }, (_, number) => `Person ${number},topic ${number}`);
    await admin.ok('POST /api/researchers/import?filename=a.csv', `name,interests\n${people.join('\n')}`);
    const matches = `GET /api/opportunities/${(await admin.ok('POST /api/opportunities', HEAT_CALL)).id}/matches`;
    const before = await admin.ok(matches);
    expect(await command(['backup', backup], source)).toMatchObject({ code: 0 });
    for (const path of [backup, source.DATABASE_URL]) expect(statSync(path).mode & 0o077).toBe(0);
    await original.stop();

    const target = { DATABASE_URL: await scratchDatabase(postgresUrl) };
    writeFileSync(cut, readFileSync(backup).subarray(0, -2000));
    expect(await command(['restore', cut], target)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Nothing was restored'),
    });
    expect(await command(['restore', backup], target)).toMatchObject({ code: 0 });
    expect((await command(['restore', backup], target)).stderr).toContain('already holds data');
    expect(await command(['backup', backup], target)).toMatchObject({ code: 0 });
    const copy = { DATABASE_URL: await scratchDatabase() };
    await command(['restore', backup], copy);

    admin.url = (await serve(copy)).url;
    expect(await admin.ok(matches)).toEqual(before);
    expect((await admin.ok('GET /api/researchers')).total).toBe(450 + demo.researchers.length);
    await new Client(admin.url).ok('POST /api/auth/sign-in', { email: 'admin@example.org', password: PASSWORD });
  });

  test.skipIf(!postgresUrl || lacks('Redis', findRedis()))(
    'a queued job outlives a worker, the server and Redis',
    async () => {
      const texts = [...demo.calls, ...demo.researchers.flatMap(({ publications }) => publications)];
      const lines = Array.from({ length: 8000 }, (_, id) => {
        const text = [0, 7, 11].map((step) => texts[(id + step) % texts.length].text).join(' ');
        return JSON.stringify({ id, text: id === 700 ? { always: 'fails' } : text });
      });
      const { job, faults, ...results } = await runThroughFaults(postgresUrl, lines.join('\n'), 2);
      expect(Math.max(...Object.values(faults))).toBeLessThan(lines.length);
      expect(job).toMatchObject({ state: 'done', finished: lines.length, failed: 1 });
      expect(results.lines).toHaveLength(lines.length);
      expect(results.lines.filter((line, index) => line !== results.commandLines[index]).slice(0, 3)).toEqual([]);
    },
  );
});

test.skipIf(postgresUrl)('wrong settings stop the start, by name and without their values', async () => {
  const { code, stderr } = await command([], { PORT: 'eighty', DATABASE_URL: 'mysql://user:secret@db/portal' });
  expect([code, stderr]).toEqual([2, expect.stringMatching(/^PORT: .*\nDATABASE_URL: /)]);
  expect(stderr).not.toContain('secret');
});
