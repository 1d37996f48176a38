import { Plus, Trash2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { api } from '../api.js';
import type { ImportReport, Publication } from '../types.js';
import { Action, DialogAction } from './actions.js';
import { PublicationRow } from './cards.js';
import { Field, Form } from './form.js';
import { Paged } from './lists.js';
import { Empty, Section } from './states.js';
import { FileDrop, Report } from './upload.js';

interface Props {
  researcherId: string;
  version: number;
  onChange(): void;
}

export function PublicationsEditor({ researcherId, version, onChange }: Props) {
  const path = `/researchers/${researcherId}/publications`;
  const [report, setReport] = useState<ImportReport | undefined>(undefined);
  async function add(route: string, content: object) {
    setReport(undefined);
    setReport(await api<ImportReport>('POST', path + route, content));
    onChange();
  }
  const addOne = (
    <DialogAction
      title="Add a publication"
      action="Add"
      run={({ year, ...paper }) => add('', { ...paper, year: year ? Number(year) : null })}
      content={
        <>
          <Field name="title" label="Title" required />
          <Field name="year" label="Year" type="number" />
          <Field name="text" label="Abstract" rows={5} />
        </>
      }
    >
      <Plus /> Add one
    </DialogAction>
  );
  return (
    <Section isCard title="Publications" lead="Matching reads their titles and abstracts." actions={addOne}>
      <FileDrop
        label="Import a file of publications"
        hint="BibTeX, RIS, CSV or XLSX"
        onFile={(file) => add('/import', file)}
      />
      <Form isInline action="Import" onSubmit={(values) => add('/harvest', values)}>
        <Field name="archive" label="Open archive" options={{ openalex: 'OpenAlex', hal: 'HAL' }} />
        <Field name="author" label="ORCID or author id" placeholder="0000-0002-1825-0097" required />
      </Form>
      {report && <Report report={report} />}
      <Paged<Publication>
        path={path}
        noun="publications"
        layout="rows"
        size={10}
        version={version}
        empty={<Empty title="No publications yet" />}
      >
        {(paper) => (
          <PublicationRow key={paper.id} paper={paper}>
            <Action
              class="quiet"
              label={`Remove ${paper.title}`}
              run={() => api('DELETE', `${path}/${paper.id}`).then(onChange)}
            >
              <Trash2 />
            </Action>
          </PublicationRow>
        )}
      </Paged>
    </Section>
  );
}
