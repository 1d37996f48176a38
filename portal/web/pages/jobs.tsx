import { Download, Trash2 } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import { api, useLoad, withQuery } from '../api.js';
import { Action, DialogAction } from '../components/actions.js';
import { Field, type Values } from '../components/form.js';
import { Paged } from '../components/lists.js';
import { Badge, Empty, Loaded, PageTitle, Section } from '../components/states.js';
import { StyleField } from '../components/style-field.js';
import { FileForm } from '../components/upload.js';
import { capitalized, counted, formatDate, formatNumber } from '../format.js';
import type { Items, Job, MethodInfo } from '../types.js';

const TONES = { receiving: 'info', running: 'info', done: 'good', cancelled: '', failed: 'bad' } as const;
const POLL_MS = 1000;

export function JobsPage() {
  const methods = useLoad<Items<MethodInfo>>('/methods');
  const [submitted, setSubmitted] = useState<Job | undefined>(undefined);
  async function submit(file: File, { style, ...values }: Values) {
    const takesStyle = methods.data?.items.find(({ name }) => name === values.method)?.takesStyle;
    setSubmitted(await api<Job>('POST', withQuery('/jobs', { ...values, style: takesStyle && style }), file));
  }
  return (
    <>
      <PageTitle
        title="Jobs"
        lead="Extract the keyphrases of a whole collection. You can leave this page while it runs."
      />
      <div class="columns">
        <Section isCard title="New job">
          <Loaded from={methods}>
            {({ items }) => (
              <FileForm
                action="Start the job"
                label="Drop a collection here, or choose one"
                hint="JSON Lines, CSV, XLSX, Parquet, BibTeX or RIS, gzipped or not"
                onSubmit={submit}
              >
                <div class="fields">
                  <Field
                    name="method"
                    label="Method"
                    options={Object.fromEntries(items.map(({ name }) => [name, name]))}
                    defaultValue={items.find(({ isDefault }) => isDefault)?.name}
                  />
                  <Field name="top" label="Phrases each" type="number" defaultValue="10" />
                  <Field name="lang" label="Language code" placeholder="Detected" />
                  <Field name="textColumn" label="Text column" placeholder="Detected" />
                </div>
                <StyleField />
              </FileForm>
            )}
          </Loaded>
        </Section>
        <Section title="Recent jobs">
          <Paged<Job>
            path="/jobs"
            noun="jobs"
            layout="stack"
            size={8}
            version={submitted}
            empty={<Empty title="No jobs yet" />}
          >
            {(job, reload) => <JobCard key={job.id} job={job} reload={reload} />}
          </Paged>
        </Section>
      </div>
    </>
  );
}

function JobCard({ job, reload }: { job: Job; reload(): void }) {
  const { id, name, state, total, finished, failed, endedAt } = job;
  useEffect(() => {
    const timer = endedAt ? undefined : setTimeout(reload, POLL_MS);
    return () => clearTimeout(timer);
  }, [job, endedAt, reload]);
  const download = (format: string, label: string) => (
    <a class="button compact" href={`/api/jobs/${id}/results?format=${format}`} download>
      <Download /> {label}
    </a>
  );
  return (
    <article class="card stack tight">
      <div class="heading">
        <h3>{name}</h3>
        <Badge tone={TONES[state]}>{capitalized(state)}</Badge>
      </div>
      <progress aria-label={`Progress of ${name}`} max={total || 1} value={finished} />
      <p class="muted small">
        {formatNumber(finished)} of {counted(total, 'document')}
        {failed > 0 && `, ${formatNumber(failed)} failed (the results say why)`} · {job.method} ·{' '}
        {formatDate(job.createdAt)}
      </p>
      {job.error && <p class="notice bad">{job.error}</p>}
      <div class="row">
        {state === 'running' && (
          <Action class="compact" run={() => api('POST', `/jobs/${id}/cancel`).then(reload)}>
            Cancel the job
          </Action>
        )}
        {endedAt && finished > 0 && download('csv', 'CSV')}
        {endedAt && finished > 0 && download('jsonl', 'JSON Lines')}
        {endedAt && (
          <DialogAction
            class="compact quiet danger"
            title="Delete this job?"
            action="Delete the job"
            isDangerous
            content={<p>Its results go with it.</p>}
            run={() => api('DELETE', `/jobs/${id}`).then(reload)}
          >
            <Trash2 /> Delete
          </DialogAction>
        )}
      </div>
    </article>
  );
}
