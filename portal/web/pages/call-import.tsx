import { useState } from 'preact/hooks';
import { api, withQuery } from '../api.js';
import { Field } from '../components/form.js';
import { PageTitle } from '../components/states.js';
import { FileForm, Report } from '../components/upload.js';
import { useSession } from '../session.js';
import type { ImportReport } from '../types.js';

const STATES = { '': 'Open (draft if no status column)', open: 'Open', draft: 'Draft' };
const DATE_ORDERS = {
  '': 'Tell from the table',
  'day-first': 'Day first (31/01/2030)',
  'month-first': 'Month first (01/31/2030)',
};

export function ImportCallsPage() {
  const { user } = useSession();
  const [report, setReport] = useState<ImportReport | undefined>(undefined);
  return (
    <div class="narrow stack loose">
      <PageTitle
        title="Import calls"
        lead="Import the same table again whenever it changes: known calls are updated, your edits are kept, and nothing is added twice."
      />
      <div class="card stack">
        <FileForm
          action="Import"
          label="Drop a table here, or choose one"
          hint="CSV or XLSX with a title column; description, deadline, status, agency, link and id are read too"
          onSubmit={async (file, values) => {
            setReport(undefined);
            setReport(await api<ImportReport>('POST', withQuery('/opportunities/import', values), file));
          }}
        >
          <Field name="agency" label="Agency" hint="For rows that name none." defaultValue={user?.agency ?? ''} />
          <div class="fields">
            <Field name="state" label="Rows without a status" options={STATES} />
            <Field name="dateOrder" label="Date order" options={DATE_ORDERS} />
          </div>
        </FileForm>
        {report && <Report report={report} />}
        {report && <a href="/calls?state=all">See the calls</a>}
      </div>
    </div>
  );
}
