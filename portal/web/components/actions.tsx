import { Copy } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useId, useRef, useState } from 'preact/hooks';
import { Form, type Values } from './form.js';
import { toast } from './toasts.js';

interface ButtonProps {
  class?: string;
  /** Its name for screen readers, where the content alone would not tell it from its neighbours. */
  label?: string;
  children: ComponentChildren;
}

/** A button that shows that it is working, and reports a failure. */
export function Action({ run, label, children, ...rest }: ButtonProps & { run(): Promise<unknown> }) {
  const [isBusy, setBusy] = useState(false);
  async function press() {
    if (isBusy) return;
    setBusy(true);
    await run().catch((error) => toast(error.message, 'bad'));
    setBusy(false);
  }
  return (
    <button type="button" {...rest} aria-label={label} aria-busy={isBusy} onClick={press}>
      {children}
    </button>
  );
}

function Dialog({ title, onClose, children }: { title: string; onClose(): void; children: ComponentChildren }) {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <div class="stack">
        <h2 id={id}>{title}</h2>
        {children}
      </div>
    </dialog>
  );
}

/** Closing natively gives the focus back to whatever opened the dialog. */
function CloseButton({ children }: { children: string }) {
  return (
    <button type="button" onClick={(event) => event.currentTarget.closest('dialog')?.close()}>
      {children}
    </button>
  );
}

interface DialogActionProps extends ButtonProps {
  title: string;
  action: string;
  content: ComponentChildren;
  isDangerous?: boolean;
  run(values: Values): Promise<unknown>;
}

/** A button that asks first, in a dialog that may hold fields. */
export function DialogAction({
  title,
  action,
  content,
  isDangerous,
  run,
  label,
  children,
  ...rest
}: DialogActionProps) {
  const [isOpen, setOpen] = useState(false);
  const submit = (values: Values, form: HTMLFormElement) => run(values).then(() => form.closest('dialog')?.close());
  return (
    <>
      <button type="button" {...rest} aria-label={label} onClick={() => setOpen(true)}>
        {children}
      </button>
      {isOpen && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          <Form
            action={action}
            isDangerous={isDangerous}
            onSubmit={submit}
            moreActions={<CloseButton>Cancel</CloseButton>}
          >
            {content}
          </Form>
        </Dialog>
      )}
    </>
  );
}

export interface Secret {
  title: string;
  advice: string;
  value: string;
}

/** A link or key that is shown only once. */
export function SecretDialog({ secret: { title, advice, value }, onClose }: { secret: Secret; onClose(): void }) {
  async function copy() {
    if (!navigator.clipboard) throw new Error('Select the text and copy it by hand.');
    await navigator.clipboard.writeText(value);
    setCopied(true);
  }
  const [isCopied, setCopied] = useState(false);
  return (
    <Dialog title={title} onClose={onClose}>
      <p class="muted">{advice}</p>
      <input aria-label={title} readOnly value={value} onFocus={(event) => event.currentTarget.select()} />
      <div class="row">
        <Action class="primary" run={copy}>
          <Copy /> {isCopied ? 'Copied' : 'Copy'}
        </Action>
        <CloseButton>Done</CloseButton>
      </div>
    </Dialog>
  );
}
