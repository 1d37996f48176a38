import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { ApiError, useLoad } from '../api.js';
import { Field, Form, fillFields, type Values } from '../components/form.js';
import { Highlighted } from '../components/highlighted.js';
import { Empty, Loaded, PageTitle, Section } from '../components/states.js';
import { StyleField } from '../components/style-field.js';
import { DocumentDrop } from '../components/upload.js';
import { formatNumber } from '../format.js';
import type { Explained, Items, MethodInfo, Summary } from '../types.js';

const RIVALS = ['yake', 'positionrank'];

/** Drawing every highlight of a book in several columns would freeze the page. */
const SHOWN_CHARACTERS = 30_000;

const EXAMPLE = {
  title: 'Cooling streets with trees and reflective pavement',
  text: `Urban heat islands make summer nights dangerous for older residents. We mapped land surface temperature in forty neighbourhoods with thermal satellite imagery and street-level sensors. Blocks with dense tree canopy were up to four degrees cooler than blocks with bare asphalt. Reflective pavement lowered surface temperature at noon, but it raised the radiant heat that pedestrians felt. Tree canopy helped most where buildings were low and streets were wide. We conclude that cities should treat shade trees as public health infrastructure, and plant them first where heat exposure and poverty overlap.`,
};

interface Request {
  record: { title: string; text: string; lang?: string };
  top: number;
  style: string;
  methods: MethodInfo[];
}

export function WorkbenchPage() {
  const methods = useLoad<Items<MethodInfo>>('/methods');
  const [run, setRun] = useState<{ number: number; request: Request } | undefined>(undefined);
  return (
    <>
      <PageTitle title="Workbench" lead="See what each method finds in a document, and why. Nothing here is stored." />
      <Loaded from={methods}>
        {({ items }) => (
          <RequestForm methods={items} onRequest={(request) => setRun({ number: (run?.number ?? 0) + 1, request })} />
        )}
      </Loaded>
      {run && <Results key={run.number} request={run.request} />}
    </>
  );
}

function RequestForm({ methods, onRequest }: { methods: MethodInfo[]; onRequest(request: Request): void }) {
  const card = useRef<HTMLDivElement>(null);
  async function compare({ title, text, lang, top, style, ...ticked }: Values) {
    const chosen = methods.filter(({ name }) => ticked[name]);
    if (chosen.length === 0) throw new ApiError('Choose at least one method.', 400);
    onRequest({ record: { title, text, lang: lang || undefined }, top: Number(top) || 10, style, methods: chosen });
  }
  const example = (
    <button type="button" class="quiet" onClick={() => fillFields(card.current, EXAMPLE)}>
      Use an example
    </button>
  );
  return (
    <div class="card" ref={card}>
      <Form action="Compare" onSubmit={compare} moreActions={example}>
        <div class="columns with-aside">
          <div class="stack">
            <Field name="title" label="Title (optional)" />
            <Field name="text" label="Text" rows={13} required />
          </div>
          <div class="stack">
            <DocumentDrop onText={(document) => fillFields(card.current, document)} />
            <fieldset class="choices">
              <legend>Methods</legend>
              {methods.map(({ name, summary, isDefault, isLocal }) => (
                <label key={name} title={summary}>
                  <input type="checkbox" name={name} defaultChecked={isDefault || RIVALS.includes(name)} />
                  {isLocal ? name : `${name} (sends the text out)`}
                </label>
              ))}
            </fieldset>
            <StyleField />
            <div class="fields">
              <Field name="top" label="Phrases" type="number" defaultValue="10" />
              <Field name="lang" label="Language code" placeholder="Detected" />
            </div>
          </div>
        </div>
      </Form>
    </div>
  );
}

function Results({ request }: { request: Request }) {
  const summary = useLoad<Summary>('/summarize', { body: request.record });
  const results = useRef<HTMLDivElement>(null);
  useEffect(() => results.current?.focus(), []);
  return (
    <div class="stack loose" ref={results} tabIndex={-1}>
      <Section isCard title="Summary">
        <Loaded from={summary}>
          {({ sentences }) => (
            <p class="prose" dir="auto">
              {sentences.map(({ text }) => text).join(' ') || 'The text has no sentence to pick.'}
            </p>
          )}
        </Loaded>
      </Section>
      <div class="comparison">
        {request.methods.map((method) => (
          <MethodResult key={method.name} method={method} request={request} />
        ))}
      </div>
    </div>
  );
}

function MethodResult({ method, request: { record, top, style } }: { method: MethodInfo; request: Request }) {
  const body = useMemo(
    () => ({ ...record, top, method: method.name, ...(method.takesStyle && { style }) }),
    [record, top, style, method],
  );
  const result = useLoad<Explained>('/explain', { body });
  const facts = result.data && (
    <span class="muted small">
      {result.data.lang} · {result.data.ms.toFixed(1)} ms
    </span>
  );
  return (
    <Section isCard title={method.name} actions={facts}>
      <p class="muted small">{method.summary}</p>
      <Loaded from={result}>
        {({ keywords }) => (
          <div class="stack">
            {keywords.length === 0 && <Empty title="No keyphrase was found" />}
            <div>
              {keywords.map((keyphrase) => (
                <ExplainedPhrase key={keyphrase.key} keyphrase={keyphrase} />
              ))}
            </div>
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
            <p class="prose small scrolling" dir="auto" tabIndex={0}>
              <span class="strong block">
                <Highlighted text={record.title} field="title" keyphrases={keywords} />
              </span>
              <Highlighted text={record.text.slice(0, SHOWN_CHARACTERS)} field="text" keyphrases={keywords} />
              {record.text.length > SHOWN_CHARACTERS && <em class="block">The rest was read too, but is not shown.</em>}
            </p>
          </div>
        )}
      </Loaded>
    </Section>
  );
}

function ExplainedPhrase({ keyphrase: { phrase, score, explanation } }: { keyphrase: Explained['keywords'][number] }) {
  return (
    <details class="scored">
      <summary>
        <span>{phrase}</span>
        <progress value={score} aria-hidden="true" />
        <span class="muted small">{score.toFixed(2)}</span>
      </summary>
      <p class="muted small">
        {explanation.formula} Raw score: {formatNumber(explanation.rawScore)}.
      </p>
      <table>
        <thead>
          <tr>
            <th>Feature</th>
            <th class="number">Value</th>
            <th class="number">Effect</th>
          </tr>
        </thead>
        <tbody>
          {explanation.contributions.map(({ feature, value, effect }) => (
            <tr key={feature}>
              <td>{feature}</td>
              <td class="number">{formatNumber(value)}</td>
              <td class="number">{formatNumber(effect)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}
