import { FileUp } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { ApiError, api } from '../api.js';
import { formatNumber } from '../format.js';
import type { ImportReport } from '../types.js';
import { Form, type Values } from './form.js';

interface DropProps {
  label: string;
  hint: string;
  onFile(file: File): Promise<unknown>;
}

/** The file input covers the whole zone, so dropping, clicking and the keyboard all work natively. */
export function FileDrop({ label, hint, onFile }: DropProps) {
  const [working, setWorking] = useState('');
  const [problem, setProblem] = useState('');
  const [isOver, setOver] = useState(false);
  async function take(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;
    setProblem('');
    setWorking(file.name);
    await onFile(file).catch((error) => setProblem(error.message));
    setWorking('');
    input.value = '';
  }
  return (
    <div class="stack tight">
      <label class={isOver ? 'drop over' : 'drop'} aria-busy={working !== ''}>
        <input
          type="file"
          disabled={working !== ''}
          onChange={(event) => take(event.currentTarget)}
          onDragEnter={() => setOver(true)}
          onDragLeave={() => setOver(false)}
          onDrop={() => setOver(false)}
        />
        {!working && <FileUp />}
        <span>
          <span class="strong block">{working ? `Reading ${working}…` : label}</span>
          <span class="muted small">{hint}</span>
        </span>
      </label>
      {problem && (
        <p class="notice bad" role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}

export function DocumentDrop({ onText }: { onText(document: { title: string; text: string }): void }) {
  return (
    <FileDrop
      label="Drop a document here, or choose one"
      hint="PDF, DOCX, HTML, Markdown or plain text"
      onFile={async (file) => onText(await api('POST', '/documents/text', file))}
    />
  );
}

export function Report({ report: { notes, ...counts } }: { report: ImportReport }) {
  const sentence = Object.entries(counts).map(([outcome, count]) => `${formatNumber(count)} ${outcome}`);
  return (
    <div class={`notice stack tight ${counts.skipped > 0 ? 'warn' : 'good'}`} role="status">
      <p class="strong">{sentence.join(', ')}.</p>
      {notes.length > 0 && (
        <ul class="bullets small">
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
    </div>
  );
}

interface FileFormProps extends Omit<DropProps, 'onFile'> {
  action: string;
  onSubmit(file: File, values: Values): Promise<unknown>;
  children: ComponentChildren;
}

/** A file with options, sent only when the user says so. */
export function FileForm({ label, hint, action, onSubmit, children }: FileFormProps) {
  const [file, setFile] = useState<File | undefined>(undefined);
  async function submit(values: Values) {
    if (!file) throw new ApiError('Choose a file first.', 400);
    await onSubmit(file, values);
    setFile(undefined);
  }
  return (
    <Form action={action} onSubmit={submit}>
      <FileDrop label={file ? `Chosen: ${file.name}` : label} hint={hint} onFile={async (chosen) => setFile(chosen)} />
      {children}
    </Form>
  );
}
