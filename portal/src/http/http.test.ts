import { beforeAll, describe, expect, test } from 'vitest';
import { HEAT_CALL, startTestPortal, usePortal } from '../../test/harness.js';
import { readConfig } from '../config.js';
import { clientAddress } from './limits.js';
import { routes } from './routes.js';

describe('the HTTP layer', () => {
  const site = usePortal(() => ({ MAX_UPLOAD_MB: '1', METRICS_TOKEN: 'a-token-for-the-monitor' }));
  const as = {};
  beforeAll(async () => {
    as.staff = await site.account('staff');
  });

  test('names each wrong field in a structured error', async () => {
    const { status, body } = await as.staff.send('POST /api/opportunities', {
      ...HEAT_CALL,
      title: ' ',
      deadline: '2030-02-30',
    });
    expect(status).toBe(400);
    expect(body.error.code).toBe('invalid_request');
    expect(body.error.fields.map(({ path }) => path)).toEqual(['title', 'deadline']);
  });

  test('explains broken JSON, a form upload and an unknown route', async () => {
    expect((await as.staff.send('POST /api/extract', '{"text": ')).body.error.message).toMatch(/not valid JSON/);
    const form = await as.staff.send('POST /api/documents/text?filename=a.txt', 'x', {
      'content-type': 'multipart/form-data',
    });
    expect(form.status).toBe(415);
    expect((await as.staff.send('GET /api/nothing')).body.error.code).toBe('not_found');
  });

  test('refuses a body past the limit, with or without a stated length', async () => {
    const bytes = new Uint8Array(1_100_000).fill(97);
    expect((await as.staff.send('POST /api/documents/text?filename=a.txt', bytes)).status).toBe(413);
    const streamed = await fetch(`${site.url}/api/documents/text?filename=a.txt`, {
      method: 'POST',
      headers: { cookie: as.staff.cookie },
      body: new Blob([bytes]).stream(),
      duplex: 'half',
    });
    expect((await streamed.json()).error.message).toMatch(/limit of 1 MB/);
  });

  test('refuses a change that another site makes with the user’s cookie', async () => {
    const post = (origin) => as.staff.send('POST /api/opportunities', HEAT_CALL, { origin });
    expect((await post('https://elsewhere.example')).status).toBe(403);
    expect((await post('null')).status).toBe(403);
    expect((await post(site.url)).status).toBe(201);
  });

  test('serves pages under a policy that allows only their own scripts', async () => {
    const { headers, text } = await site.visitor().send('GET /calls/anything');
    expect(headers.get('content-security-policy')).toContain("default-src 'self'");
    const script = await site.visitor().send(`GET ${/src="(.*?)"/.exec(text)[1]}`);
    expect(script.headers.get('content-type')).toMatch(/javascript/);
    expect(script.headers.get('cache-control')).toMatch(/immutable/);
  });

  test('describes every route in OpenAPI', async () => {
    const { paths } = await site.visitor().ok('GET /api/openapi.json');
    expect(Object.values(paths).flatMap(Object.keys)).toHaveLength(routes.length);
    expect(paths['/api/extract'].post.requestBody.content['application/json'].schema.required).toEqual(['text']);
  });

  test('gives metrics to the monitor’s token, which opens nothing else', async () => {
    const monitor = Object.assign(site.visitor(), { key: site.portal.config.METRICS_TOKEN });
    await as.staff.send('GET /api/opportunities/some-id');
    expect(await monitor.ok('GET /metrics')).toContain(
      '_count{method="GET",route="/api/opportunities/:id",status="404"} 1',
    );
    expect((await monitor.send('GET /api/users')).status).toBe(401);
  });
});

test('limits each caller’s rate, but never the probes’', async ({ onTestFinished }) => {
  const site = await startTestPortal({ RATE_LIMIT: '3' });
  onTestFinished(site.stop);
  const answers = [];
  for (let count = 0; count < 4; count++) {
    answers.push(await site.visitor().send('GET /api/site', undefined, { 'x-forwarded-for': `192.0.2.${count}` }));
  }
  expect(answers.map(({ status }) => status)).toEqual([200, 200, 200, 429]);
  expect(Number(answers[3].headers.get('retry-after'))).toBeGreaterThan(0);
  expect((await site.visitor().send('GET /healthz')).status).toBe(200);
});

test('behind a proxy, believes only the address that the proxy added', () => {
  const request = { headers: { 'x-forwarded-for': '192.0.2.1, 192.0.2.2' }, socket: { remoteAddress: '127.0.0.1' } };
  expect(clientAddress(request, readConfig({ TRUSTED_PROXIES: '1' }))).toBe('192.0.2.2');
});
