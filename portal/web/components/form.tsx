import { type ComponentChildren, createContext } from 'preact';
import { useContext, useEffect, useId, useRef, useState } from 'preact/hooks';
import type { ApiError } from '../api.js';

export type Values = Record<string, string>;

const FormError = createContext<ApiError | undefined>(undefined);

interface FormProps {
  /** The main button's label. */
  action: string;
  /** `values` holds the pressed button's name and value too. */
  onSubmit(values: Values, form: HTMLFormElement): Promise<unknown>;
  moreActions?: ComponentChildren;
  isInline?: boolean;
  isDangerous?: boolean;
  children?: ComponentChildren;
}

/** Shows that it is working, and puts the server's objections beside the fields that they concern. */
export function Form({ action, onSubmit, moreActions, isInline, isDangerous, children }: FormProps) {
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<ApiError | undefined>(undefined);
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => form.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus(), [error]);

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    if (isBusy || !form.current) return;
    const entries = [...new FormData(form.current, event.submitter)].map(([name, value]) => [name, String(value)]);
    setBusy(true);
    setError(undefined);
    await onSubmit(Object.fromEntries(entries), form.current).catch(setError);
    setBusy(false);
  }

  const isShownAtFields = error?.fields.some(({ path }) => form.current?.elements.namedItem(path));
  const problem = error && (
    <p class="notice bad" role="alert">
      {isShownAtFields ? 'Check the marked fields.' : error.message}
    </p>
  );
  return (
    <form ref={form} class={isInline ? 'inline-form' : 'stack'} onSubmit={submit}>
      <FormError.Provider value={error}>{children}</FormError.Provider>
      {!isInline && problem}
      <div class="row">
        <button type="submit" class={isDangerous ? 'danger filled' : isInline ? '' : 'primary'} aria-busy={isBusy}>
          {action}
        </button>
        {moreActions}
      </div>
      {isInline && problem}
    </form>
  );
}

interface FieldProps {
  name: string;
  label: string;
  hint?: string;
  type?: 'text' | 'email' | 'password' | 'date' | 'url' | 'number';
  defaultValue?: string;
  required?: boolean;
  placeholder?: string;
  autocomplete?: string;
  /** Makes it a text area. */
  rows?: number;
  /** Makes it a menu, of labels by value. */
  options?: Record<string, string>;
}

export function Field({ label, hint, type = 'text', rows, options, defaultValue, ...rest }: FieldProps) {
  const id = useId();
  const problem = useContext(FormError)?.fields.find(({ path }) => path === rest.name)?.message;
  const help = problem ?? hint;
  const shared = { ...rest, id, 'aria-invalid': Boolean(problem), 'aria-describedby': help && `${id}-help` };
  const choose = (value: string) => (option: HTMLOptionElement | null) => {
    if (option) option.defaultSelected = value === defaultValue;
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {options && (
        <select {...shared}>
          {Object.entries(options).map(([value, text]) => (
            <option key={value} value={value} ref={choose(value)}>
              {text}
            </option>
          ))}
        </select>
      )}
      {rows && <textarea {...shared} rows={rows} defaultValue={defaultValue} />}
      {!options && !rows && <input {...shared} type={type as 'text'} defaultValue={defaultValue} />}
      {help && (
        <p id={`${id}-help`} class={problem ? 'problem small' : 'muted small'}>
          {help}
        </p>
      )}
    </div>
  );
}

export function Check({
  label,
  hint,
  ...input
}: {
  name: string;
  label: string;
  hint?: string;
  defaultChecked?: boolean;
}) {
  return (
    <label class="check">
      <input type="checkbox" {...input} />
      <span>
        {label}
        {hint && <span class="muted small block">{hint}</span>}
      </span>
    </label>
  );
}

/** Puts text into a form's fields, as if it had been typed. */
export function fillFields(within: Element | null, values: Values): void {
  for (const [name, value] of Object.entries(values)) {
    const field = within?.querySelector<HTMLInputElement>(`[name=${name}]`);
    if (field) field.value = value;
  }
}
