import { betterAuth } from 'better-auth';
import { isAPIError } from 'better-auth/api';
import { LRUCache } from 'lru-cache';
import { type Config, siteUrl } from '../config.js';
import { type Database, isPostgres } from '../db/database.js';
import { Refusal } from '../errors.js';
import { clientAddress, type createLimits } from '../http/limits.js';
import type { HttpContext } from '../http/route.js';
import { newSecret } from '../values.js';
import { REMEMBERED_MS } from './api-keys.js';
import { MIN_PASSWORD, type User } from './schemas.js';
import { findUser } from './users.js';

export const RESET_HOURS = 4;

/** Passwords and sessions, by better-auth. Its own HTTP routes are not mounted: ours call it, under our access rules. */
export async function createAuth(
  config: Config,
  db: Database,
  limits: ReturnType<typeof createLimits>,
  onPasswordReset: (userId: string) => Promise<void>,
) {
  // A page makes several requests at once, and one check of its session serves them all.
  const recentSessions = new LRUCache<string, string>({ max: 1000, ttl: REMEMBERED_MS });
  const resetTokens = new Map<string, string>();
  const { api } = betterAuth({
    baseURL: siteUrl(config),
    secret: await signingSecret(db),
    database: { db, type: isPostgres(config.DATABASE_URL) ? 'postgres' : 'sqlite', transaction: true },
    emailAndPassword: {
      enabled: true,
      minPasswordLength: MIN_PASSWORD,
      revokeSessionsOnPasswordReset: true,
      resetPasswordTokenExpiresIn: RESET_HOURS * 3600,
      sendResetPassword: async ({ user, token }) => void resetTokens.set(user.id, token),
      async onPasswordReset({ user }) {
        await db.deleteFrom('verification').where('value', '=', user.id).execute();
        await onPasswordReset(user.id);
      },
    },
    verification: { storeIdentifier: 'hashed' },
    advanced: { cookiePrefix: 'keysift' },
    telemetry: { enabled: false },
    logger: { disabled: true },
  });

  /** Runs a check of a password under the limits that stop guessing. */
  async function checkingPassword<Result>(context: HttpContext, email: string, check: () => Promise<Result>) {
    const address = clientAddress(context.env.incoming, config);
    await limits.passwordChecks.spend(address);
    await limits.wrongPasswords.spend(`${address} ${email}`);
    const result = await check().catch(explain);
    await limits.wrongPasswords.forgive(`${address} ${email}`);
    return result;
  }

  return {
    async signedInUser(context: HttpContext): Promise<User | undefined> {
      const { cookie } = context.env.incoming.headers;
      if (!cookie) return undefined;
      let userId = recentSessions.get(cookie);
      if (!userId) {
        userId = withCookies(context, await api.getSession(asCaller(context)))?.user.id;
        recentSessions.set(cookie, userId);
      }
      return userId ? findUser(db, 'id', userId) : undefined;
    },

    /** Makes an account of the lowest role, signs it in, and returns its id. */
    async signUp(context: HttpContext, { name, email, password }: Record<'name' | 'email' | 'password', string>) {
      const create = () => api.signUpEmail({ body: { name, email, password }, returnHeaders: true });
      return withCookies(context, await checkingPassword(context, email, create)).user.id;
    },

    async signIn(context: HttpContext, email: string, password: string): Promise<string> {
      const signIn = () => api.signInEmail({ body: { email, password }, returnHeaders: true });
      return withCookies(context, await checkingPassword(context, email, signIn)).user.id;
    },

    async signOut(context: HttpContext): Promise<void> {
      withCookies(context, await api.signOut(asCaller(context)));
      recentSessions.clear();
    },

    async confirmPassword(context: HttpContext, user: User, password: string): Promise<void> {
      await checkingPassword(context, user.email, () =>
        api.verifyPassword({ body: { password }, ...asCaller(context) }),
      );
    },

    async changePassword(context: HttpContext, user: User, currentPassword: string, newPassword: string) {
      const body = { currentPassword, newPassword, revokeOtherSessions: true };
      const change = () => api.changePassword({ body, ...asCaller(context) });
      withCookies(context, await checkingPassword(context, user.email, change));
      recentSessions.clear();
    },

    /** The token stands after a `#`, which browsers do not send, so it reaches no proxy's log. */
    async resetLink(user: User): Promise<string> {
      await api.requestPasswordReset({ body: { email: user.email } });
      const token = resetTokens.get(user.id);
      resetTokens.delete(user.id);
      if (!token) throw new Refusal('conflict', 'Another reset link was being made. Try again.');
      return `${siteUrl(config)}/reset-password#${token}`;
    },

    async resetPassword(token: string, newPassword: string): Promise<void> {
      await api.resetPassword({ body: { token, newPassword } }).catch(explain);
      recentSessions.clear();
    },
  };
}

/** Made at the first start and kept in the database, where every server finds the same one. */
async function signingSecret(db: Database): Promise<string> {
  const insert = db.insertInto('settings').values({ name: 'secret', value: newSecret() });
  await insert.onConflict((conflict) => conflict.doNothing()).execute();
  return (await db.selectFrom('settings').select('value').where('name', '=', 'secret').executeTakeFirstOrThrow()).value;
}

function asCaller(context: HttpContext) {
  return { headers: new Headers({ cookie: context.env.incoming.headers.cookie ?? '' }), returnHeaders: true as const };
}

function withCookies<Result>(context: HttpContext, { headers, response }: { headers: Headers; response: Result }) {
  for (const cookie of headers.getSetCookie()) context.env.outgoing.appendHeader('set-cookie', cookie);
  return response;
}

function explain(error: unknown): never {
  if (!isAPIError(error) || error.statusCode >= 500) throw error;
  const code = error.body?.code ?? '';
  if (code.startsWith('USER_ALREADY_EXISTS')) {
    throw new Refusal('conflict', 'This e-mail address already has an account. Sign in instead.');
  }
  if (code === 'INVALID_EMAIL_OR_PASSWORD') throw new Refusal('unauthenticated', 'Wrong e-mail address or password.');
  if (code === 'INVALID_PASSWORD') throw new Refusal('invalid_request', 'That is not your current password.');
  if (code === 'INVALID_TOKEN')
    throw new Refusal('not_found', 'This link has expired or been used. Ask for a new one.');
  throw new Refusal('invalid_request', `${error.message}.`);
}
