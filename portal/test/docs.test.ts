// Runs the portal's examples in the manual, against services that it starts.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { portalPath } from '../src/paths.js';
import { startServerProcess } from './support/processes.js';
import { createDatabase, findProgram, lacks, removeFolder, scratchFolder } from './support/services.js';

function commandsIn(page, pattern) {
  const text = readFileSync(portalPath(`../docs/${page}`), 'utf8');
  return [...text.matchAll(/^```console\n(.*?)^```$/gms)]
    .flatMap(([, block]) => block.split(/^\$ /m))
    .filter((command) => pattern.test(command));
}

async function run(command, cwd, env) {
  return (await promisify(execFile)('bash', ['-ec', command], { cwd, env: { PATH: process.env.PATH, ...env } })).stdout;
}

async function startPortal() {
  const database = await createDatabase();
  const server = await startServerProcess({ DATABASE_URL: database.url });
  onTestFinished(() => server.stop().then(database.drop));
  return { database, server, key: (await server.administrator()).key };
}

test.skipIf(lacks('curl', findProgram('curl')))('the API’s examples extract a text and start a job', async () => {
  const { server, key } = await startPortal();
  const answers = [];
  for (const command of commandsIn('portal.md', /^curl/)) {
    const local = command.replace('http://127.0.0.1:3000', server.url);
    answers.push(JSON.parse(await run(local, portalPath('..'), { KEY: key })));
  }
  expect(answers).toMatchObject([{ keywords: { length: 3 } }, { name: 'abstracts.csv' }]);
});

test('the backup’s examples move a portal into another database', async () => {
  const { database, key } = await startPortal();
  const folder = scratchFolder();
  onTestFinished(() => removeFolder(folder));
  const copy = join(folder, 'copy.db');
  for (const command of commandsIn('deployment.md', /portal\.backup\.gz/)) {
    const local = command.replace('portal.backup.gz', join(folder, '$&')).replace(/postgres:\S+/, copy);
    await run(local, portalPath('.'), {
      DATABASE_URL: database.url,
      HOME: folder,
      npm_config_update_notifier: 'false',
    });
  }
  const restored = await startServerProcess({ DATABASE_URL: copy });
  const answer = await fetch(`${restored.url}/api/me`, { headers: { authorization: `Bearer ${key}` } });
  const text = await answer.text();
  await restored.stop();
  expect(text).toContain('admin@example.org');
});
