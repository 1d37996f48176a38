import { z } from 'zod';
import { notFound } from '../errors.js';
import { download, route } from '../http/route.js';
import { requiredText } from '../http/schemas.js';
import { exportAccount } from './export.js';
import { ApiKey, NewPassword, Password, User } from './schemas.js';
import { deleteUser } from './users.js';

export const ownAccountRoutes = [
  route(
    {
      endpoint: 'GET /api/me',
      access: 'anyone',
      summary: 'The caller’s account, or null',
      returns: z.object({ user: User.nullable() }),
    },
    async ({ user }) => ({ user: user ?? null }),
  ),
  route(
    {
      endpoint: 'PUT /api/me/password',
      access: 'session',
      summary: 'Change the password, ending all other sessions',
      body: z.object({ current: Password, password: NewPassword }),
    },
    ({ portal, user, body, context }) => portal.auth.changePassword(context, user, body.current, body.password),
  ),
  route(
    {
      endpoint: 'GET /api/me/export',
      access: 'account',
      summary: 'Download what the portal holds about the caller',
      produces: 'application/json',
    },
    async ({ portal, user }) =>
      download('my-data.json', 'application/json', JSON.stringify(await exportAccount(portal, user), null, 2)),
  ),
  route(
    {
      endpoint: 'DELETE /api/me',
      access: 'session',
      summary: 'Delete the account with its profile, publications, keys and jobs',
      body: z.object({ password: Password }),
    },
    async ({ portal: { auth, db, keys }, user, body, context }) => {
      await auth.confirmPassword(context, user, body.password);
      await deleteUser(db, user);
      keys.forgetHolders();
      await auth.signOut(context);
    },
  ),
  route(
    {
      endpoint: 'GET /api/me/keys',
      access: 'account',
      summary: 'List the caller’s API keys',
      returns: z.object({ items: z.array(ApiKey) }),
    },
    async ({ portal, user }) => ({ items: await portal.keys.list(user.id) }),
  ),
  route(
    {
      endpoint: 'POST /api/me/keys',
      access: 'session',
      summary: 'Make an API key, which is shown only now',
      body: z.object({ name: requiredText(100) }),
      returns: ApiKey.extend({ key: z.string() }),
      status: 201,
    },
    ({ portal, user, body }) => portal.keys.create(user.id, body.name),
  ),
  route(
    { endpoint: 'DELETE /api/me/keys/:id', access: 'account', summary: 'Revoke an API key' },
    async ({ portal, user, params }) => {
      if (!(await portal.keys.revoke(user.id, params.id))) throw notFound('key');
    },
  ),
];
