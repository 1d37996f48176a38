import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import type { Browser } from 'playwright-core';
import { portalPath } from '../../src/paths.js';
import { Client } from '../../test/support/client.js';
import { KEYSIFT_COMMAND } from '../../test/support/fault-scenario.js';
import { until } from '../../test/support/services.js';
import { startLoggingServer, timed, toLines } from '../support.js';
import type { Feature, Input } from './library.js';

/** The milliseconds of each input in turn, the first of them cold. None where the interface lacks the feature. */
export type Interface = (feature: Feature, inputs: Input[]) => Promise<number[]>;

const entryPoints = [portalPath('bench/timings/library.ts')];

async function inTurn(inputs: Input[], work: (input: Input) => Promise<unknown>): Promise<number[]> {
  const times: number[] = [];
  for (const input of inputs) times.push(await timed(() => work(input)));
  return times;
}

export async function library(): Promise<Interface> {
  // Compiled first, since a TypeScript loader would slow every import.
  const outfile = portalPath('.cache/timed-library.mjs');
  await build({ entryPoints, outfile, format: 'esm' });
  return async (feature, inputs) => {
    const script = `import { timeLibrary } from '${pathToFileURL(outfile)}'; import { json } from 'node:stream/consumers';
      console.log(JSON.stringify(await timeLibrary('${feature}', await json(process.stdin))));`;
    const input = JSON.stringify(inputs);
    return JSON.parse(execFileSync(process.execPath, ['--input-type=module', '-e', script], { input }).toString());
  };
}

export function command(folder: string): Interface {
  return async (feature, [input]) => {
    const [papers, researchers, calls] = (['papers', 'researchers', 'calls'] as const).map((name) => {
      writeFileSync(join(folder, `${name}.jsonl`), toLines(input[name]));
      return join(folder, `${name}.jsonl`);
    });
    const special: Partial<Record<Feature, string[]>> = {
      eval: [papers, '--method', 'sift', '--method', 'yake'],
      train: [papers, '--no-validate', '--output', join(folder, 'model.json')],
      match: ['--researchers', researchers, '--opportunities', calls],
    };
    const args = [KEYSIFT_COMMAND, feature, ...(special[feature] ?? [papers])];
    return [await timed(async () => execFileSync(process.execPath, args, { env: {}, stdio: 'ignore' }))];
  };
}

/** Starts a server on a database that already has an administrator. */
export async function serverStarter(folder: string) {
  const start = () => startLoggingServer({ DATABASE_URL: join(folder, 'portal.db') });
  const first = await start();
  const { key } = await first.administrator();
  await first.stop();
  return async <Result>(use: (client: Client) => Promise<Result>): Promise<Result> => {
    const server = await start();
    const client = new Client(server.url, key);
    try {
      await until('the index', async () => (await client.send('GET /readyz')).status === 200);
      return await use(client);
    } finally {
      await server.stop();
    }
  };
}

type WithServer = Awaited<ReturnType<typeof serverStarter>>;

/** A collection is extracted as a job, from upload to download. For the other features it is one request after another. */
export function http(withServer: WithServer): Interface {
  async function send(client: Client, feature: Feature, { papers }: Input): Promise<void> {
    if (feature === 'extract' && papers.length > 1) {
      const { id } = await client.ok('POST /api/jobs?filename=papers.jsonl', toLines(papers));
      await until('the job', async () => (await client.ok(`GET /api/jobs/${id}`)).endedAt, 90, 20);
      await client.ok(`GET /api/jobs/${id}/results`);
    } else for (const { title, text } of papers) await client.ok(`POST /api/${feature}`, { title, text });
  }
  return async (feature, inputs) =>
    ['extract', 'explain', 'summarize'].includes(feature)
      ? withServer((client) => inTurn(inputs, (input) => send(client, feature, input)))
      : [];
}

/** The library, bundled as a page would have it. */
export async function inBrowser(browser: Browser, folder: string): Promise<Interface> {
  const external = ['@huggingface/transformers'];
  await build({ entryPoints, outdir: folder, bundle: true, splitting: true, minify: true, format: 'esm', external });
  const server = createServer(({ url = '' }, response) => {
    if (!url.endsWith('.js')) response.setHeader('content-type', 'text/html').end('<p>');
    else response.setHeader('content-type', 'text/javascript').end(readFileSync(join(folder, basename(url))));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return async (feature, inputs) => {
    const page = await browser.newPage();
    await page.goto(url);
    const call = `import('/library.js').then(({ timeLibrary }) => timeLibrary('${feature}', ${JSON.stringify(inputs)}))`;
    return page.evaluate<number[]>(call).finally(() => page.close());
  };
}

/** From pressing Compare to the last of the results: a summary, and three methods with their explanations. */
export function timeWorkbench(browser: Browser, withServer: WithServer, inputs: Input[]): Promise<number[]> {
  return withServer(async ({ url, key }) => {
    const page = await browser.newPage({ extraHTTPHeaders: { authorization: `Bearer ${key}` } });
    const times: number[] = [];
    for (const { papers } of inputs) {
      await page.goto(`${url}/workbench`);
      await page.getByLabel('Text', { exact: true }).evaluate((area: HTMLTextAreaElement, text) => {
        area.value = text;
      }, papers[0].text);
      const button = page.getByRole('button', { name: 'Compare' });
      await button.hover();
      times.push(
        await timed(() =>
          button
            .dispatchEvent('click')
            .then(() => page.waitForFunction(() => document.querySelectorAll('.prose').length === 4)),
        ),
      );
    }
    await page.close();
    return times;
  });
}
