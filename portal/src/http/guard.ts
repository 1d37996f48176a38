import type { IncomingMessage } from 'node:http';
import type { User } from '../accounts/schemas.js';
import { siteUrl } from '../config.js';
import { Refusal } from '../errors.js';
import type { Portal } from '../portal.js';
import { digestOf } from '../values.js';
import { clientAddress } from './limits.js';
import { ACCESS, type Access, type HttpContext } from './route.js';

/** Finds out who calls, counts the request against them, and refuses those whom `access` does not admit. */
export async function admit(portal: Portal, context: HttpContext, access: Access): Promise<User | undefined> {
  if (access === 'probe') return undefined;
  const { config, limits } = portal;
  const { incoming } = context.env;
  const key = /^Bearer +(\S+)$/i.exec(incoming.headers.authorization ?? '')?.[1];
  if (access === 'monitor' && key && config.METRICS_TOKEN && digestOf(key) === digestOf(config.METRICS_TOKEN)) {
    return undefined;
  }
  if (!key) refuseOtherSites(incoming, siteUrl(config));
  const user = key ? await portal.keys.holderOf(key) : await portal.auth.signedInUser(context);
  await limits.requests.spend(user?.id ?? clientAddress(incoming, config));
  if (key && !user) throw new Refusal('unauthenticated', 'This API key is unknown or revoked.');
  if (access === 'anyone') return user;
  if (!user) throw new Refusal('unauthenticated', 'Sign in, or send an API key as a bearer token.');
  if (!admits(access, user, key !== undefined)) throw new Refusal('forbidden', `Only for: ${ACCESS[access]}.`);
  return user;
}

function admits(access: Access, user: User, hasKey: boolean): boolean {
  if (access === 'account') return true;
  if (access === 'session') return !hasKey;
  if (access === 'researcher') return user.researcherId !== null;
  return access === 'staff' ? isStaff(user) : user.role === 'admin';
}

export function isStaff(user: User | undefined): user is User & { role: 'staff' | 'admin' } {
  return user?.role === 'staff' || user?.role === 'admin';
}

/** A browser sends our cookie with forms of sibling sites too, but says where the form was. */
function refuseOtherSites({ method, headers: { origin, host } }: IncomingMessage, ownOrigin: string): void {
  if (method === 'GET' || origin === undefined || origin === ownOrigin || URL.parse(origin)?.host === host) return;
  throw new Refusal('forbidden', 'Requests from other sites are refused. Is PUBLIC_URL the address that you opened?');
}
