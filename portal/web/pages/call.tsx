import { ExternalLink, Pencil, RefreshCw, Undo2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { useLocation, useRoute } from 'preact-iso';
import { api, type Loading, useLoad, withQuery } from '../api.js';
import { Action } from '../components/actions.js';
import { CallFacts } from '../components/cards.js';
import { Field, Form } from '../components/form.js';
import { Highlighted } from '../components/highlighted.js';
import { Chips } from '../components/lists.js';
import { MatchesPanel } from '../components/matches.js';
import { Loaded, PageTitle, Section } from '../components/states.js';
import { toast } from '../components/toasts.js';
import { formatDate } from '../format.js';
import { useSession } from '../session.js';
import type { Opportunity } from '../types.js';

const LONG_TEXT = 1800;

interface Props {
  call: Opportunity;
  loading: Loading<Opportunity>;
}

export function CallPage() {
  const loading = useLoad<Opportunity>(`/opportunities/${encodeURIComponent(useRoute().params.id)}`);
  return (
    <Loaded from={loading} isPage>
      {(call) => (
        <>
          <PageTitle
            title={call.title}
            lead={<CallFacts call={call} />}
            actions={call.canManage && <Management call={call} loading={loading} />}
          />
          <div class={call.canManage ? 'columns' : 'columns with-aside'}>
            <div class="stack">
              <Description call={call} />
              {call.canManage && <KeyphraseEditor call={call} loading={loading} />}
            </div>
            {call.canManage ? (
              <MatchesPanel call={call} />
            ) : (
              <div class="stack">
                <Interest call={call} loading={loading} />
                <Section isCard title="Key topics">
                  <Chips class="marked" phrases={call.keyphrases.map(({ phrase }) => phrase)} />
                </Section>
              </div>
            )}
          </div>
        </>
      )}
    </Loaded>
  );
}

function Management({ call, loading }: Props) {
  const moveTo = (state: string, news: string) => async () => {
    loading.set(await api('PATCH', `/opportunities/${call.id}`, { state }));
    toast(news);
  };
  return (
    <>
      <a class="button" href={`/calls/${call.id}/edit`}>
        <Pencil /> Edit
      </a>
      {call.state === 'open' ? (
        <Action run={moveTo('closed', 'The call is closed.')}>Close the call</Action>
      ) : (
        <Action class="primary" run={moveTo('open', 'The call is open, and everyone can see it.')}>
          {call.state === 'draft' ? 'Publish' : 'Reopen'}
        </Action>
      )}
    </>
  );
}

function Description({ call }: { call: Opportunity }) {
  const [isFolded, setFolded] = useState(call.canManage && call.text.length > LONG_TEXT);
  const source = call.url && (
    <a class="button quiet" href={call.url} target="_blank" rel="noreferrer">
      <ExternalLink /> Agency’s page
    </a>
  );
  return (
    <Section isCard title="The call" actions={source}>
      <p class={isFolded ? 'prose folded' : 'prose'} dir="auto">
        {call.text ? (
          <Highlighted text={call.text} field="text" keyphrases={call.keyphrases} />
        ) : (
          <span class="muted">This call has no description.</span>
        )}
      </p>
      {isFolded && (
        <button type="button" onClick={() => setFolded(false)}>
          Show the whole text
        </button>
      )}
      {call.earlierDates.length > 0 && (
        <p class="muted small">Other due dates: {call.earlierDates.map(formatDate).join(', ')}.</p>
      )}
    </Section>
  );
}

function KeyphraseEditor({ call, loading }: Props) {
  const edit = async (changes: object) =>
    loading.set(await api('PATCH', `/opportunities/${call.id}/keyphrases`, changes));
  const extractAgain = (
    <Action class="quiet" run={() => edit({}).then(() => toast('Extracted again. Your edits are kept.'))}>
      <RefreshCw /> Extract again
    </Action>
  );
  const { removedPhrases = [] } = call;
  return (
    <Section isCard title="Keyphrases" lead="Those that you add weigh most in matching." actions={extractAgain}>
      <Chips
        class="marked"
        phrases={call.keyphrases.map(({ phrase }) => phrase)}
        onRemove={(phrase) => edit({ remove: [phrase] })}
      />
      <Form isInline action="Add" onSubmit={({ phrase }, form) => edit({ add: [phrase] }).then(() => form.reset())}>
        <Field name="phrase" label="Add a keyphrase" required />
      </Form>
      {removedPhrases.length > 0 && (
        <div class="row">
          <span class="muted small">Removed:</span>
          {removedPhrases.map((phrase) => (
            <Action
              key={phrase}
              class="compact quiet"
              label={`Restore ${phrase}`}
              run={() => edit({ restore: [phrase] })}
            >
              <Undo2 /> {phrase}
            </Action>
          ))}
        </div>
      )}
    </Section>
  );
}

function Interest({ call, loading }: Props) {
  const { user } = useSession();
  const { url } = useLocation();
  const path = `/opportunities/${call.id}/interest`;
  if (user && !user.researcherId) return null;
  return (
    <Section isCard title="Could you help?">
      {call.isInvited && <p class="notice info">The agency has invited you to answer this call.</p>}
      {call.interest ? (
        <>
          <p class="notice good">You have declared interest. The agency’s staff can see it.</p>
          {call.interest.note && <blockquote>{call.interest.note}</blockquote>}
          <Action run={() => api('DELETE', path).then(loading.reload)}>Withdraw interest</Action>
        </>
      ) : call.state !== 'open' ? (
        <p class="muted">This call is closed.</p>
      ) : user ? (
        <Form action="Declare interest" onSubmit={(values) => api('PUT', path, values).then(loading.reload)}>
          <Field name="note" label="Note to the agency (optional)" rows={4} />
        </Form>
      ) : (
        <a class="button primary" href={withQuery('/sign-in', { next: url })}>
          Sign in to declare interest
        </a>
      )}
    </Section>
  );
}
