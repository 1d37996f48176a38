import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { api, useLoad } from '../api.js';
import { Field, Form, type Values } from '../components/form.js';
import { Loaded, PageTitle } from '../components/states.js';
import { toast } from '../components/toasts.js';
import { ROLE_NAMES, useSession } from '../session.js';
import type { InvitationPreview, User } from '../types.js';

function Panel({ title, lead, children }: { title: string; lead?: string; children: ComponentChildren }) {
  return (
    <div class="panel card stack">
      <PageTitle title={title} lead={lead} />
      {children}
    </div>
  );
}

const EmailField = () => <Field name="email" label="E-mail address" type="email" autocomplete="email" required />;

export function NewPasswordField({ label = 'Password' }: { label?: string }) {
  return (
    <Field
      name="password"
      label={label}
      type="password"
      autocomplete="new-password"
      hint="At least 10 characters."
      required
    />
  );
}

/** Sends a form that signs the user in, then leaves the page. */
function useEntrance(path: string, destination: (user: User) => string) {
  const { setUser } = useSession();
  const { route } = useLocation();
  return async (values: Values) => {
    const user = await api<User>('POST', path, values);
    setUser(user);
    route(destination(user), true);
  };
}

export function SignInPage() {
  const { site } = useSession();
  const { next = '' } = useLocation().query;
  const signIn = useEntrance('/auth/sign-in', () => (/^\/\w/.test(next) ? next : '/'));
  return (
    <Panel title="Sign in">
      <Form action="Sign in" onSubmit={signIn} moreActions={<a href="/forgot-password">Forgot your password?</a>}>
        <EmailField />
        <Field name="password" label="Password" type="password" autocomplete="current-password" required />
      </Form>
      <p class="muted small">
        {site.signUp && (
          <>
            New here? <a href="/sign-up">Join as a researcher</a>.{' '}
          </>
        )}
        {site.signUp ? 'Staff accounts' : 'Accounts'} are by invitation.
      </p>
    </Panel>
  );
}

export function SignUpPage() {
  const signUp = useEntrance('/auth/sign-up', () => '/profile');
  if (!useSession().site.signUp)
    return <Panel title="Join">Accounts here are by invitation. Ask an administrator.</Panel>;
  return (
    <Panel title="Join as a researcher" lead="Only agency staff see your profile until you make it public.">
      <Form action="Create my account" onSubmit={signUp}>
        <Field name="name" label="Name" autocomplete="name" required />
        <EmailField />
        <NewPasswordField />
      </Form>
    </Panel>
  );
}

export function ForgotPasswordPage() {
  const { site } = useSession();
  const [isSent, setSent] = useState(false);
  return (
    <Panel title="Forgot your password?">
      {!site.mail && <p>This portal sends no mail. Ask an administrator, who can give you a reset link.</p>}
      {isSent && (
        <p class="notice good" role="status">
          If that address has an account, a reset link is on its way.
        </p>
      )}
      {site.mail && !isSent && (
        <Form
          action="Send a reset link"
          onSubmit={(values) => api('POST', '/auth/forgot-password', values).then(() => setSent(true))}
        >
          <EmailField />
        </Form>
      )}
    </Panel>
  );
}

const linkToken = () => location.hash.slice(1) || 'missing';

export function ResetPasswordPage() {
  const { setUser } = useSession();
  const { route } = useLocation();
  async function reset({ password }: Values) {
    await api('POST', '/auth/reset-password', { token: linkToken(), password });
    setUser(null);
    toast('Your password is changed. Sign in with it.');
    route('/sign-in', true);
  }
  return (
    <Panel title="Choose a new password" lead="This signs you out everywhere and revokes your API keys.">
      <Form action="Set the password" onSubmit={reset}>
        <NewPasswordField />
      </Form>
    </Panel>
  );
}

export function InvitationPage() {
  const token = linkToken();
  const invitation = useLoad<InvitationPreview>('/auth/invitation', { body: useMemo(() => ({ token }), [token]) });
  const accept = useEntrance('/auth/accept-invitation', ({ role }) => (role === 'researcher' ? '/profile' : '/'));
  return (
    <Panel title="Accept your invitation">
      <Loaded from={invitation}>
        {({ role, agency, email, profileName, hasAccount }) => (
          <Form action="Accept" onSubmit={(values) => accept({ ...values, token })}>
            <p class="notice info">
              Your role: {[ROLE_NAMES[role], agency].filter(Boolean).join(', ')}.
              {profileName && ` You will take over the profile of ${profileName}.`}
              {email && (hasAccount ? ` Confirm with the password of ${email}.` : ` You will sign in as ${email}.`)}
            </p>
            {!hasAccount && (
              <Field name="name" label="Name" autocomplete="name" defaultValue={profileName ?? ''} required />
            )}
            {!email && <EmailField />}
            {hasAccount ? (
              <Field name="password" label="Password" type="password" autocomplete="current-password" required />
            ) : (
              <NewPasswordField />
            )}
          </Form>
        )}
      </Loaded>
    </Panel>
  );
}
