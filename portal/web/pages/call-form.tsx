import { Trash2 } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { useLocation, useRoute } from 'preact-iso';
import { api, useLoad } from '../api.js';
import { DialogAction } from '../components/actions.js';
import { Field, Form, fillFields, type Values } from '../components/form.js';
import { Loaded, PageTitle } from '../components/states.js';
import { toast } from '../components/toasts.js';
import { DocumentDrop } from '../components/upload.js';
import { useSession } from '../session.js';
import type { Opportunity } from '../types.js';

interface Props {
  call?: Opportunity;
  action: string;
  moreActions: ComponentChildren;
  save(fields: object): Promise<Opportunity>;
}

function CallForm({ call, save, ...buttons }: Props) {
  const { user } = useSession();
  const { route } = useLocation();
  const card = useRef<HTMLDivElement>(null);
  async function submit({ url, deadline, ...values }: Values) {
    route(`/calls/${(await save({ ...values, url: url || null, deadline: deadline || null })).id}`);
  }
  return (
    <div class="card stack" ref={card}>
      <DocumentDrop onText={({ title, text }) => fillFields(card.current, title ? { title, text } : { text })} />
      <Form {...buttons} onSubmit={submit}>
        <Field name="title" label="Title" defaultValue={call?.title} required />
        <Field
          name="text"
          label="Description"
          rows={12}
          defaultValue={call?.text}
          hint="Say what the problem is and what expertise it needs."
        />
        <div class="fields">
          <Field name="agency" label="Agency" defaultValue={call?.agency ?? user?.agency ?? ''} required />
          <Field
            name="deadline"
            label="Deadline (optional)"
            type="date"
            defaultValue={call?.deadline ?? ''}
            hint="The call closes after this day."
          />
        </div>
        <Field name="url" label="Link to more information (optional)" type="url" defaultValue={call?.url ?? ''} />
      </Form>
    </div>
  );
}

export function NewCallPage() {
  const publish = (
    <button type="submit" name="state" value="open">
      Publish now
    </button>
  );
  return (
    <div class="narrow stack loose">
      <PageTitle
        title="Post a call"
        lead="A draft already shows its matches, and only your agency and administrators can see it."
      />
      <CallForm
        action="Save as a draft"
        moreActions={publish}
        save={(fields) => api('POST', '/opportunities', fields)}
      />
    </div>
  );
}

export function EditCallPage() {
  const { route } = useLocation();
  const path = `/opportunities/${encodeURIComponent(useRoute().params.id)}`;
  const loading = useLoad<Opportunity>(path);
  async function remove() {
    await api('DELETE', path);
    toast('The call was deleted.');
    route('/');
  }
  const removal = (
    <DialogAction
      class="danger"
      title="Delete this call?"
      action="Delete the call"
      isDangerous
      run={remove}
      content={<p>Its shortlist and the interest declared in it go too. This cannot be undone.</p>}
    >
      <Trash2 /> Delete
    </DialogAction>
  );
  const moreActions = (call: Opportunity) => (
    <>
      {call.state !== 'draft' && (
        <button type="submit" name="state" value="draft">
          Save and unpublish
        </button>
      )}
      <a class="button quiet" href={`/calls/${call.id}`}>
        Cancel
      </a>
    </>
  );
  return (
    <div class="narrow stack loose">
      <Loaded from={loading} isPage>
        {(call) => (
          <>
            <PageTitle title="Edit the call" actions={removal} />
            <CallForm
              call={call}
              action="Save"
              moreActions={moreActions(call)}
              save={(fields) => api('PATCH', path, { ...fields, version: call.version })}
            />
          </>
        )}
      </Loaded>
    </div>
  );
}
