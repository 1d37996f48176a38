import { Check as Tick, X } from 'lucide-preact';
import { useRef, useState } from 'preact/hooks';
import { useRoute } from 'preact-iso';
import { api, useLoad } from '../api.js';
import { Action } from '../components/actions.js';
import { Check, Field, Form, type Values } from '../components/form.js';
import { Chips } from '../components/lists.js';
import { PublicationsEditor } from '../components/publications-editor.js';
import { Loaded, PageTitle, Section } from '../components/states.js';
import { toast } from '../components/toasts.js';
import { useSession } from '../session.js';
import type { Items, Profile, Suggestion } from '../types.js';

interface Props {
  profile: Profile;
  onChange(profile: Profile): void;
}

export function EditProfilePage() {
  const { user } = useSession();
  const id = useRoute().params.id ?? user?.researcherId;
  const loading = useLoad<Profile>(`/researchers/${encodeURIComponent(id)}`);
  const [papersVersion, setPapersVersion] = useState(0);
  const viewLink = (
    <a class="button" href={`/people/${id}`}>
      View the profile
    </a>
  );
  return (
    <Loaded from={loading} isPage>
      {(profile) => (
        <>
          <PageTitle
            title={id === user?.researcherId ? 'My profile' : profile.name}
            lead="Every change counts in the very next match."
            actions={viewLink}
          />
          <div class="columns">
            <div class="stack">
              <Interests profile={profile} onChange={loading.set} papersVersion={papersVersion} />
              <Details profile={profile} onChange={loading.set} />
            </div>
            <PublicationsEditor
              researcherId={profile.id}
              version={papersVersion}
              onChange={() => setPapersVersion((count) => count + 1)}
            />
          </div>
        </>
      )}
    </Loaded>
  );
}

function Details({ profile, onChange }: Props) {
  const { site, user, setUser } = useSession();
  const isOwn = user?.researcherId === profile.id;
  async function save({ isPublic, wantsDigest, ...texts }: Values) {
    const choices = isOwn && { isPublic: Boolean(isPublic), ...(site.mail && { wantsDigest: Boolean(wantsDigest) }) };
    const saved = await api<Profile>('PATCH', `/researchers/${profile.id}`, { ...texts, ...choices });
    onChange(saved);
    if (isOwn) setUser({ ...user, name: saved.name });
    toast('The profile is saved.');
  }
  return (
    <Section isCard title="Details">
      <Form action="Save" onSubmit={save}>
        <Field name="name" label="Name" defaultValue={profile.name} required />
        <Field name="affiliation" label="Affiliation" defaultValue={profile.affiliation} />
        <Field name="bio" label="About" rows={4} defaultValue={profile.bio} />
        {isOwn && (
          <Check
            name="isPublic"
            label="Make my profile public"
            hint="Staff can always see it. Visitors never see your e-mail address."
            defaultChecked={profile.isPublic}
          />
        )}
        {isOwn && site.mail && (
          <Check
            name="wantsDigest"
            label="Mail me a weekly digest of new calls that fit"
            defaultChecked={profile.wantsDigest}
          />
        )}
      </Form>
    </Section>
  );
}

function Interests({ profile, onChange, papersVersion }: Props & { papersVersion: number }) {
  const path = `/researchers/${profile.id}`;
  const version = [papersVersion, ...profile.interests, profile.rejectedInterests?.length].join();
  const suggestions = useLoad<Items<Suggestion>>(`${path}/suggestions`, { version });
  // A second change may come before the first is answered, and must build on it.
  const unanswered = useRef<string[] | undefined>(undefined);
  const latest = () => unanswered.current ?? profile.interests;
  async function save(interests: string[]) {
    unanswered.current = interests;
    try {
      onChange(await api('PATCH', path, { interests }));
    } finally {
      if (unanswered.current === interests) unanswered.current = undefined;
    }
  }
  const judge = (phrase: string, accept: boolean) => async () =>
    onChange(await api('POST', `${path}/suggestions`, { phrase, accept }));
  async function add({ interest }: Values, form: HTMLFormElement) {
    await save([...latest(), ...interest.split(/[,;]/).filter((typed) => typed.trim())]);
    form.reset();
  }
  return (
    <Section isCard title="Interests">
      <Chips
        class="marked"
        phrases={profile.interests}
        onRemove={(gone) => save(latest().filter((kept) => kept !== gone))}
      />
      <Form isInline action="Add" onSubmit={add}>
        <Field name="interest" label="Add interests" placeholder="floods, remote sensing" required />
      </Form>
      <h3>Suggested by the publications</h3>
      <Loaded from={suggestions}>
        {({ items }) =>
          items.length === 0 ? (
            <p class="muted small">No suggestions now. They appear as publications are added.</p>
          ) : (
            <ul class="chips">
              {items.map(({ phrase }) => (
                <li key={phrase}>
                  {phrase}
                  <Action label={`Accept ${phrase}`} run={judge(phrase, true)}>
                    <Tick />
                  </Action>
                  <Action label={`Reject ${phrase}`} run={judge(phrase, false)}>
                    <X />
                  </Action>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Section>
  );
}
