import { sql } from 'kysely';
import { z } from 'zod';
import { holdsWords, pageOf } from '../db/search.js';
import { ROLES } from '../db/tables.js';
import { notFound, Refusal } from '../errors.js';
import { route } from '../http/route.js';
import { Email, Page, PageQuery, SearchQuery } from '../http/schemas.js';
import { accountInvitationMail, resetMail } from '../mail/messages.js';
import { ensureProfile, getProfile } from '../researchers/profiles.js';
import { createInvitation, pendingInvitations } from './invitations.js';
import { Agency, Invitation, OneTimeLink, User } from './schemas.js';
import { deleteUser, getUser, keepAnAdministrator, selectUsers } from './users.js';

const NewInvitation = z
  .strictObject({
    email: Email.optional().describe('Without it, the profile’s; failing that, whoever holds the link gives their own'),
    role: z.enum(ROLES).default('researcher'),
    agency: Agency.optional(),
    researcherId: z.string().optional().describe('An imported profile to claim'),
  })
  .refine(({ email, researcherId }) => email || researcherId, { path: ['email'], error: 'Give an e-mail address' });

export const adminRoutes = [
  route(
    { endpoint: 'GET /api/users', access: 'admin', summary: 'List accounts', query: SearchQuery, returns: Page(User) },
    ({ portal: { db }, query }) => {
      const nameAndEmail = sql`lower(${sql.ref('user.name')} || ' ' || ${sql.ref('user.email')})`;
      const users = selectUsers(db).where(holdsWords(nameAndEmail, query.q ?? ''));
      return pageOf(users.orderBy('user.email'), query, (user) => user);
    },
  ),
  route(
    {
      endpoint: 'PATCH /api/users/:id',
      access: 'admin',
      summary: 'Change an account’s role or agency',
      body: z.strictObject({ role: z.enum(ROLES), agency: Agency.nullable() }).partial(),
      returns: User,
    },
    async ({ portal: { db, keys }, params, body }) => {
      await db.transaction().execute(async (transaction) => {
        const user = await getUser(transaction, params.id);
        const { role, agency } = { ...user, ...body };
        if (role !== 'admin') await keepAnAdministrator(transaction, user.id);
        await transaction.updateTable('user').set({ role, agency }).where('id', '=', user.id).execute();
        if (role === 'researcher') await ensureProfile(transaction, user);
      });
      keys.forgetHolders();
      return getUser(db, params.id);
    },
  ),
  route(
    { endpoint: 'DELETE /api/users/:id', access: 'admin', summary: 'Delete an account and its data' },
    async ({ portal: { db, keys }, params }) => {
      await deleteUser(db, await getUser(db, params.id));
      keys.forgetHolders();
    },
  ),
  route(
    {
      endpoint: 'POST /api/users/:id/reset-link',
      access: 'admin',
      summary: 'Make a password-reset link for an account',
      returns: OneTimeLink,
      status: 201,
    },
    async ({ portal: { auth, config, db, mailer }, params }) => {
      const user = await getUser(db, params.id);
      const link = await auth.resetLink(user);
      return { link, mailed: await mailer.send(user.email, resetMail(config, link)) };
    },
  ),
  route(
    {
      endpoint: 'GET /api/invitations',
      access: 'admin',
      summary: 'List the invitations that can still be accepted',
      query: PageQuery,
      returns: Page(Invitation),
    },
    ({ portal, query }) => pageOf(pendingInvitations(portal.db).orderBy('expiresAt', 'desc'), query, (row) => row),
  ),
  route(
    {
      endpoint: 'POST /api/invitations',
      access: 'admin',
      summary: 'Invite someone to take a role, or to claim an imported profile',
      body: NewInvitation,
      returns: OneTimeLink,
      status: 201,
    },
    async ({ portal: { config, db, mailer }, body }) => {
      const profile = body.researcherId === undefined ? undefined : await getProfile(db, body.researcherId);
      if (profile?.userId) throw new Refusal('conflict', 'This profile has been claimed already.');
      const email = body.email ?? profile?.email ?? null;
      const link = await createInvitation(db, config, { ...body, email });
      return { link, mailed: await mailer.send(email, accountInvitationMail(config, link, profile !== undefined)) };
    },
  ),
  route(
    { endpoint: 'DELETE /api/invitations/:id', access: 'admin', summary: 'Withdraw an invitation' },
    async ({ portal: { db }, params }) => {
      const withdrawn = await db.deleteFrom('invitations').where('id', '=', params.id).executeTakeFirstOrThrow();
      if (withdrawn.numDeletedRows === 0n) throw notFound('invitation');
    },
  ),
];
