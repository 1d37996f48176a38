import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { portalPath } from '../../src/paths.js';
import { Client } from './client.js';
import { launch, until } from './services.js';

export type Settings = Record<string, string>;

/** The built portal, as `npm start -- ...args` runs it, with no setting but those given. */
export function runPortal(args: string[], settings: Settings, stdout: 'pipe' | number = 'pipe') {
  return launch(process.execPath, [portalPath('dist/main.js'), ...args], {
    env: settings,
    stdio: ['ignore', stdout, 'pipe'],
  });
}

export async function startServerProcess(settings: Settings, args: string[] = [], stdout?: number) {
  const server = runPortal(args, { PORT: '0', RATE_LIMIT: '1000000000', ...settings }, stdout);
  const failure = server.ended.then(() => Promise.reject(new Error(`The server ended: ${server.printed.stderr}`)));
  const announced = until('the server', () => /The portal is at (\S+)/.exec(server.printed.stderr)?.[1]);
  const url = await Promise.race([announced, failure]);
  return {
    ...server,
    url,
    /** Follows the link that the first start prints, and returns a client with the administrator's key. */
    async administrator(): Promise<Client> {
      const link = await until('the link', () => /administrator.*\s+(\S+)/.exec(server.printed.stderr)?.[1]);
      const browser = new Client(url);
      await browser.accept(link, { name: 'Admin', email: 'admin@example.org' });
      return new Client(url, (await browser.ok('POST /api/me/keys', { name: 'script' })).key);
    },
  };
}

export async function startWorkerProcess(settings: Settings) {
  const worker = runPortal(['worker'], settings);
  await until('the worker', () => worker.printed.stdout.includes('worker ready'));
  return worker;
}

type Reply = { status?: number; body: unknown };

/** A local HTTP service that answers in JSON. */
export async function startStandIn(answer: (url: URL, body: unknown) => Reply | Promise<Reply>) {
  const server = createServer(async (request, response) => {
    const sent = request.method === 'POST' ? await json(request).catch(() => undefined) : undefined;
    const { status = 200, body } = await answer(new URL(request.url ?? '', 'http://stand-in'), sent);
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const stop = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, stop };
}

/** An LLM that only waits. `statusFor` can make it refuse a request. */
export function startWaitingLlm(waitMs: number, statusFor: (request: string) => number = () => 200) {
  return startStandIn(async (_, request) => {
    await sleep(waitMs);
    const status = statusFor(JSON.stringify(request));
    const choice = { index: 0, finish_reason: 'stop', message: { role: 'assistant', content: '["tidal turbines"]' } };
    const usage = { prompt_tokens: 1, completion_tokens: 1 };
    return { status, body: status === 200 ? { choices: [choice], usage } : { error: { message: 'refused' } } };
  });
}
