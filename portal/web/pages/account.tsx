import { Download } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { api, useLoad } from '../api.js';
import { DialogAction, type Secret, SecretDialog } from '../components/actions.js';
import { Field, Form, type Values } from '../components/form.js';
import { Loaded, PageTitle, Section } from '../components/states.js';
import { toast } from '../components/toasts.js';
import { formatDate } from '../format.js';
import { ROLE_NAMES, useSession } from '../session.js';
import type { ApiKey, Items } from '../types.js';
import { NewPasswordField } from './sign-in.js';

export function AccountPage() {
  const { user, setUser } = useSession();
  const { route } = useLocation();
  async function changePassword(values: Values, form: HTMLFormElement) {
    await api('PUT', '/me/password', values);
    form.reset();
    toast('Your password is changed, and your other sessions are ended.');
  }
  async function deleteAccount(values: Values) {
    await api('DELETE', '/me', values);
    route('/');
    setUser(null);
    toast('Your account and its data are deleted.');
  }
  const lead = user && [user.name, user.email, ROLE_NAMES[user.role], user.agency].filter(Boolean).join(' · ');
  return (
    <div class="narrow stack loose">
      <PageTitle title="Account" lead={lead} />
      <Section isCard title="Password">
        <Form action="Change the password" onSubmit={changePassword}>
          <div class="fields">
            <Field name="current" label="Current password" type="password" autocomplete="current-password" required />
            <NewPasswordField label="New password" />
          </div>
        </Form>
      </Section>
      <ApiKeys />
      <Section isCard title="Your data" lead="Take a copy of it, or remove it from the portal for good.">
        <div class="row">
          <a class="button" href="/api/me/export" download>
            <Download /> Export my data
          </a>
          <DialogAction
            class="danger"
            title="Delete your account?"
            action="Delete everything"
            isDangerous
            run={deleteAccount}
            content={
              <>
                <p>Your profile, publications, declared interest, keys and jobs go with it. This cannot be undone.</p>
                <Field name="password" label="Your password" type="password" autocomplete="current-password" required />
              </>
            }
          >
            Delete my account
          </DialogAction>
        </div>
      </Section>
    </div>
  );
}

function ApiKeys() {
  const keys = useLoad<Items<ApiKey>>('/me/keys');
  const [secret, setSecret] = useState<Secret | undefined>(undefined);
  async function create(values: Values, form: HTMLFormElement) {
    const { key } = await api<{ key: string }>('POST', '/me/keys', values);
    setSecret({ title: 'Your new API key', advice: 'Copy it now: it is not shown again.', value: key });
    form.reset();
    keys.reload();
  }
  const row = ({ id, name, hint, createdAt }: ApiKey) => (
    <div key={id} class="heading">
      <p>
        <span class="strong block">{name}</span>
        <span class="muted small">
          Ends in {hint} · made {formatDate(createdAt)}
        </span>
      </p>
      <DialogAction
        class="compact danger"
        label={`Revoke ${name}`}
        title="Revoke this key?"
        action="Revoke the key"
        isDangerous
        content={<p>Programs that use it will stop working.</p>}
        run={() => api('DELETE', `/me/keys/${id}`).then(keys.reload)}
      >
        Revoke
      </DialogAction>
    </div>
  );
  return (
    <Section
      isCard
      title="API keys"
      lead="A key lets a program do what you can do, except make keys, change your password or delete your account."
      actions={<a href="/docs">API reference</a>}
    >
      <Loaded from={keys}>
        {({ items }) =>
          items.length > 0 ? <div class="rows">{items.map(row)}</div> : <p class="muted">You have no keys.</p>
        }
      </Loaded>
      <Form isInline action="Create a key" onSubmit={create}>
        <Field name="name" label="What the key is for" required />
      </Form>
      {secret && <SecretDialog secret={secret} onClose={() => setSecret(undefined)} />}
    </Section>
  );
}
