import type { IncomingMessage } from 'node:http';
import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import type { z } from 'zod';
import type { User } from '../accounts/schemas.js';
import type { Portal } from '../portal.js';

/** Who may call a route. Handlers check ownership on top of this. */
export const ACCESS = {
  probe: 'Anyone, with no rate limit',
  anyone: 'Anyone',
  account: 'Any account',
  session: 'Any account, signed in with its password',
  researcher: 'Accounts with a researcher’s profile',
  staff: 'Staff and administrators',
  admin: 'Administrators',
  monitor: 'Administrators, or the bearer of METRICS_TOKEN',
} as const;

export type Access = keyof typeof ACCESS;
export type HttpContext = Context<{ Bindings: HttpBindings }>;

type Endpoint = `${'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'} /${string}`;

export interface RouteSpec {
  endpoint: Endpoint;
  access: Access;
  summary: string;
  query?: z.ZodObject;
  body?: z.ZodType;
  /** The body is a file's bytes, which the handler reads from `incoming`. */
  upload?: true;
  /** What is not in this schema is never sent. Without it or `produces`, the answer is 204. */
  returns?: z.ZodType;
  /** The media type of the `Response` that the handler makes itself. */
  produces?: string;
  status?: 201 | 202;
}

type Caller<Level extends Access> = Level extends 'probe' | 'anyone' | 'monitor'
  ? User | undefined
  : Level extends 'researcher'
    ? User & { researcherId: string }
    : User;

export interface Call<Spec extends RouteSpec = RouteSpec> {
  portal: Portal;
  user: Caller<Spec['access']>;
  params: Record<string, string>;
  query: z.output<Spec['query']>;
  body: z.output<Spec['body']>;
  incoming: IncomingMessage;
  context: HttpContext;
}

type Answer<Spec extends RouteSpec> = Spec extends { produces: string }
  ? Response
  : Spec extends { returns: z.ZodType }
    ? z.input<Spec['returns']>
    : unknown;

export interface Route extends RouteSpec {
  method: string;
  path: string;
  handle(call: Call): Promise<unknown>;
}

/** One declaration gives a route its access rule, its validation and its OpenAPI entry. */
export function route<const Spec extends RouteSpec>(
  spec: Spec,
  handle: (call: Call<Spec>) => Promise<Answer<Spec>>,
): Route {
  const [method, path] = spec.endpoint.split(' ');
  return { ...spec, method, path, handle: handle as Route['handle'] };
}

/** `Response.json` would bypass the Node adapter's much lighter `Response`. */
export function jsonResponse(json: BodyInit, status = 200, headers?: Record<string, string>): Response {
  return new Response(json, { status, headers: { 'content-type': 'application/json', ...headers } });
}

export function download(name: string, type: string, body: BodyInit): Response {
  const headers = { 'content-type': `${type}; charset=utf-8`, 'content-disposition': `attachment; filename="${name}"` };
  return new Response(body, { headers });
}

/** Without it, Excel reads a UTF-8 CSV file as its own code page. */
export const BYTE_ORDER_MARK = '\ufeff';
