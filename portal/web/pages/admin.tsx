import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { api, withQuery } from '../api.js';
import { Action, DialogAction, type Secret, SecretDialog } from '../components/actions.js';
import { Field, Form, type Values } from '../components/form.js';
import { Paged, SearchBox, Tabs } from '../components/lists.js';
import { Empty, PageTitle, Section } from '../components/states.js';
import { FileDrop, Report } from '../components/upload.js';
import { formatDate } from '../format.js';
import { ROLE_NAMES } from '../session.js';
import type { ImportReport, Invitation, OneTimeLink, Profile, User } from '../types.js';

const TABS = { accounts: 'Accounts', invitations: 'Invitations', researchers: 'Imported researchers' };

interface Props {
  /** Asks the server for a one-time link, and shows it. */
  makeLink(title: string, path: string, body?: object): Promise<void>;
}

export function AdminPage() {
  const { query, route } = useLocation();
  const tab = query.tab ?? 'accounts';
  const [secret, setSecret] = useState<Secret | undefined>(undefined);
  const makeLink: Props['makeLink'] = async (title, path, body) => {
    const { link, mailed } = await api<OneTimeLink>('POST', path, body);
    const advice = mailed
      ? 'It has been sent by mail. Here is a copy.'
      : 'No mail was sent, so pass this link on yourself.';
    setSecret({ title, advice: `${advice} It works once, and is not shown again.`, value: link });
  };
  return (
    <>
      <PageTitle title="Administration" />
      <Tabs<string>
        label="Sections"
        tabs={TABS}
        current={tab}
        onChange={(tab) => route(withQuery('/admin', { tab }))}
      />
      {tab === 'accounts' && <Accounts makeLink={makeLink} />}
      {tab === 'invitations' && <Invitations makeLink={makeLink} />}
      {tab === 'researchers' && <ImportedResearchers makeLink={makeLink} />}
      {secret && <SecretDialog secret={secret} onClose={() => setSecret(undefined)} />}
    </>
  );
}

function Who({ name, details }: { name: string; details: (string | null | undefined)[] }) {
  return (
    <p>
      <span class="strong block">{name}</span>
      <span class="muted small">{details.filter(Boolean).join(' · ')}</span>
    </p>
  );
}

function Removal({ name, what, run }: { name: string; what: string; run(): Promise<unknown> }) {
  const content = <p>Its publications and all its other data go too. This cannot be undone.</p>;
  return (
    <DialogAction
      class="compact quiet danger"
      label={`Delete ${name}`}
      title={`Delete the ${what} of ${name}?`}
      action={`Delete the ${what}`}
      isDangerous
      content={content}
      run={run}
    >
      Delete
    </DialogAction>
  );
}

function RoleFields({ chosen, agency }: { chosen: string; agency?: string | null }) {
  return (
    <>
      <Field name="role" label="Role" options={ROLE_NAMES} defaultValue={chosen} />
      <Field
        name="agency"
        label="Agency"
        defaultValue={agency ?? ''}
        hint="Staff of one agency manage each other’s calls."
      />
    </>
  );
}

function Accounts({ makeLink }: Props) {
  const [q, setQ] = useState('');
  return (
    <Section isCard title="Accounts" actions={<SearchBox label="Search accounts" value={q} onSearch={setQ} />}>
      <Paged<User>
        path={withQuery('/users', { q })}
        noun="accounts"
        layout="rows"
        size={20}
        empty={<Empty title="No account matches" />}
      >
        {({ id, name, email, role, agency }, reload) => (
          <div key={id} class="heading">
            <Who name={name} details={[ROLE_NAMES[role], agency, email]} />
            <div class="row">
              <DialogAction
                class="compact"
                label={`Change role of ${name}`}
                title={name}
                action="Save"
                content={<RoleFields chosen={role} agency={agency} />}
                run={(values) =>
                  api('PATCH', `/users/${id}`, { ...values, agency: values.agency || null }).then(reload)
                }
              >
                Change role
              </DialogAction>
              <Action
                class="compact"
                label={`Reset link for ${name}`}
                run={() => makeLink('Password-reset link', `/users/${id}/reset-link`)}
              >
                Reset link
              </Action>
              <Removal name={name} what="account" run={() => api('DELETE', `/users/${id}`).then(reload)} />
            </div>
          </div>
        )}
      </Paged>
    </Section>
  );
}

function Invitations({ makeLink }: Props) {
  const [version, setVersion] = useState(0);
  async function invite({ agency, ...values }: Values, form: HTMLFormElement) {
    await makeLink('Invitation link', '/invitations', { ...values, agency: agency || undefined });
    form.reset();
    setVersion(version + 1);
  }
  return (
    <div class="columns">
      <Section isCard title="Invite someone">
        <Form action="Invite" onSubmit={invite}>
          <Field name="email" label="E-mail address" type="email" required />
          <RoleFields chosen="staff" />
        </Form>
      </Section>
      <Section isCard title="Waiting to be accepted">
        <Paged<Invitation>
          path="/invitations"
          noun="invitations"
          layout="rows"
          version={version}
          empty={<Empty title="No invitation is waiting" />}
        >
          {({ id, email, role, agency, expiresAt }, reload) => (
            <div key={id} class="heading">
              <Who
                name={email ?? 'Whoever holds the link'}
                details={[ROLE_NAMES[role], agency, `until ${formatDate(expiresAt)}`]}
              />
              <Action class="compact" run={() => api('DELETE', `/invitations/${id}`).then(reload)}>
                Withdraw
              </Action>
            </div>
          )}
        </Paged>
      </Section>
    </div>
  );
}

function ImportedResearchers({ makeLink }: Props) {
  const [q, setQ] = useState('');
  const [report, setReport] = useState<ImportReport | undefined>(undefined);
  return (
    <>
      <Section
        isCard
        title="Import researchers"
        lead="Their profiles count in matches at once, and only staff see them until their owners publish them."
      >
        <FileDrop
          label="Drop a list of researchers here, or choose one"
          hint="CSV, XLSX or JSON Lines with a name column; email, affiliation, interests and publications are read too"
          onFile={async (file) => setReport(await api<ImportReport>('POST', '/researchers/import', file))}
        />
        {report && <Report report={report} />}
      </Section>
      <Section
        isCard
        title="Unclaimed profiles"
        actions={<SearchBox label="Search profiles" value={q} onSearch={setQ} />}
      >
        <Paged<Profile>
          path={withQuery('/researchers?unclaimed=true', { q })}
          noun="profiles"
          layout="rows"
          version={report}
          empty={<Empty title="No unclaimed profiles" />}
        >
          {({ id, name, email, affiliation }, reload) => (
            <div key={id} class="heading">
              <Who name={name} details={[email, affiliation]} />
              <div class="row">
                <Action
                  class="compact"
                  label={`Invite to claim: ${name}`}
                  run={() => makeLink('Invitation link', '/invitations', { researcherId: id })}
                >
                  Invite to claim
                </Action>
                <a class="button compact" href={`/people/${id}/edit`} aria-label={`Edit ${name}`}>
                  Edit
                </a>
                <Removal name={name} what="profile" run={() => api('DELETE', `/researchers/${id}`).then(reload)} />
              </div>
            </div>
          )}
        </Paged>
      </Section>
    </>
  );
}
