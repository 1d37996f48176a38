import { z } from 'zod';
import { Refusal } from '../errors.js';
import { validate } from '../http/body.js';
import { route } from '../http/route.js';
import { Email, requiredText } from '../http/schemas.js';
import { resetMail } from '../mail/messages.js';
import { ensureProfile } from '../researchers/profiles.js';
import { findInvitation, redeemInvitation } from './invitations.js';
import { InvitationPreview, Name, NewPassword, Password, User } from './schemas.js';
import { findUser, getUser } from './users.js';

const Token = requiredText(200);
const NewAccount = z.object({ name: Name, email: Email, password: NewPassword });

export const signInRoutes = [
  route(
    {
      endpoint: 'POST /api/auth/sign-up',
      access: 'anyone',
      summary: 'Make a researcher’s account, with a private profile',
      body: NewAccount,
      returns: User,
      status: 201,
    },
    async ({ portal: { auth, config, db }, body, context }) => {
      if (!config.SIGN_UP) throw new Refusal('forbidden', 'Accounts here are by invitation. Ask an administrator.');
      const user = await getUser(db, await auth.signUp(context, body));
      await ensureProfile(db, user);
      return getUser(db, user.id);
    },
  ),
  route(
    {
      endpoint: 'POST /api/auth/sign-in',
      access: 'anyone',
      summary: 'Start a session, kept in a cookie',
      body: z.object({ email: Email, password: Password }),
      returns: User,
    },
    async ({ portal: { auth, db }, body, context }) =>
      getUser(db, await auth.signIn(context, body.email, body.password)),
  ),
  route({ endpoint: 'POST /api/auth/sign-out', access: 'anyone', summary: 'End the session' }, ({ portal, context }) =>
    portal.auth.signOut(context),
  ),
  route(
    {
      endpoint: 'POST /api/auth/forgot-password',
      access: 'anyone',
      summary: 'Mail a reset link, if the address has an account',
      body: z.object({ email: Email }),
    },
    async ({ portal: { auth, config, db, limits, log, mailer }, body }) => {
      if (!config.SMTP_URL)
        throw new Refusal('conflict', 'This portal sends no mail. Ask an administrator for a link.');
      await limits.resetMails.spend(body.email);
      const user = await findUser(db, 'email', body.email);
      if (!user) return;
      // Not awaited, so that the answer's delay does not tell who has an account.
      auth
        .resetLink(user)
        .then((link) => mailer.send(user.email, resetMail(config, link)))
        .catch((error) => log.error({ error }, 'reset link failed'));
    },
  ),
  route(
    {
      endpoint: 'POST /api/auth/reset-password',
      access: 'anyone',
      summary: 'Set a password with a reset link’s token, ending all sessions and revoking all keys',
      body: z.object({ token: Token, password: NewPassword }),
    },
    ({ portal, body }) => portal.auth.resetPassword(body.token, body.password),
  ),
  route(
    {
      endpoint: 'POST /api/auth/invitation',
      access: 'anyone',
      summary: 'What an invitation offers',
      body: z.object({ token: Token }),
      returns: InvitationPreview,
    },
    async ({ portal: { db }, body }) => {
      const invitation = await findInvitation(db, body.token);
      return {
        ...invitation,
        hasAccount: Boolean(invitation.email && (await findUser(db, 'email', invitation.email))),
      };
    },
  ),
  route(
    {
      endpoint: 'POST /api/auth/accept-invitation',
      access: 'anyone',
      summary: 'Accept an invitation, with a new account or with the password of an existing one',
      body: z.object({ token: Token, name: Name.optional(), email: Email.optional(), password: Password }),
      returns: User,
    },
    async ({ portal: { auth, db, keys }, body, context }) => {
      const invitation = await findInvitation(db, body.token);
      const email = invitation.email ?? body.email;
      const userId =
        email && (await findUser(db, 'email', email))
          ? await auth.signIn(context, email, body.password)
          : await auth.signUp(context, validate(NewAccount, { name: invitation.profileName, ...body, email }));
      await redeemInvitation(db, invitation, userId);
      keys.forgetHolders();
      return getUser(db, userId);
    },
  ),
];
