import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { HttpBindings } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { asRefusal, Refusal } from '../errors.js';
import { portalPath } from '../paths.js';
import type { Portal } from '../portal.js';
import { readJson, validate } from './body.js';
import { admit } from './guard.js';
import { type HttpContext, jsonResponse, type Route } from './route.js';
import { routes } from './routes.js';

const PAGE_HEADERS = {
  'content-security-policy': "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-cache',
};

/** Node accepts one connection a turn of its loop. Refused callers who retry at once would make each turn long. */
const REFUSAL_PAUSE_MS = 100;

export function createApp(portal: Portal) {
  const app = new Hono<{ Bindings: HttpBindings }>();
  for (const route of routes) app.on(route.method, route.path, (context) => serveRoute(portal, route, context));

  const onFound = (_: string, context: HttpContext) => context.header('cache-control', 'max-age=31536000, immutable');
  app.get('/assets/*', serveStatic({ root: portalPath('dist/web'), onFound }));
  app.notFound(async (context) => {
    const { method, path } = context.req;
    // Every other address is a page, which the browser's router draws.
    if ((method === 'GET' || method === 'HEAD') && !/^\/(api|assets)\//.test(path)) {
      return context.html(await readFile(portalPath('dist/web/index.html'), 'utf8'), 200, PAGE_HEADERS);
    }
    return errorResponse(new Refusal('not_found', 'There is no such route. /api/openapi.json lists them all.'));
  });
  return app;
}

async function serveRoute(portal: Portal, route: Route, context: HttpContext): Promise<Response> {
  const started = performance.now();
  context.env.outgoing.setHeader('cache-control', 'no-store').setHeader('x-content-type-options', 'nosniff');
  const response = await answer(portal, route, context).catch(async (error) => {
    const refusal = asRefusal(error);
    if (refusal?.status === 429) await sleep(REFUSAL_PAUSE_MS);
    if (!refusal) portal.log.error({ error, route: route.endpoint }, 'request failed');
    return errorResponse(refusal ?? new Refusal('internal', 'Something went wrong on our side. It has been logged.'));
  });
  const ms = performance.now() - started;
  // The route's pattern stands for its address, whose query may hold what someone searched for.
  const labels = { method: route.method, route: route.path, status: response.status };
  portal.metrics.requests.observe(labels, ms / 1000);
  if (route.access !== 'probe') portal.log.info({ ...labels, ms: Math.round(ms) }, 'request');
  return response;
}

async function answer(portal: Portal, route: Route, context: HttpContext): Promise<Response> {
  const { incoming } = context.env;
  const user = await admit(portal, context, route.access);
  const query = route.query && validate(route.query, context.req.query());
  const body = route.body && validate(route.body, await readJson(incoming));
  const params = context.req.param();
  const result = await route.handle({ portal, user, params, query, body, incoming, context });
  if (result instanceof Response) return result;
  if (!route.returns) return new Response(null, { status: 204 });
  return jsonResponse(JSON.stringify(route.returns.parse(result)), route.status);
}

function errorResponse({ code, message, status, details: { fields, retryAfter } }: Refusal): Response {
  const headers = retryAfter ? { 'retry-after': String(retryAfter) } : undefined;
  return jsonResponse(JSON.stringify({ error: { code, message, fields } }), status, headers);
}
