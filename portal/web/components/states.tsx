import { CircleAlert, Inbox } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useId } from 'preact/hooks';
import type { Loading } from '../api.js';
import { useSession } from '../session.js';

interface LoadedProps<Data> {
  from: Loading<Data>;
  /** Set where the whole page depends on the data, so that a failure still gets a heading. */
  isPage?: boolean;
  children(data: Data): ComponentChildren;
}

export function Loaded<Data>({ from: { data, error, reload }, isPage, children }: LoadedProps<Data>) {
  if (error) {
    const isMissing = error.status === 404;
    return (
      <>
        {isPage && <PageTitle title={isMissing ? 'Not found' : 'This page did not load'} />}
        <div class="notice bad row between" role="alert">
          <span class="row nowrap">
            <CircleAlert /> {error.message}
          </span>
          {error.status === 401 && (
            <a class="button" href={`/sign-in?next=${encodeURIComponent(location.pathname)}`}>
              Sign in
            </a>
          )}
          {error.status !== 401 && !isMissing && (
            <button type="button" onClick={reload}>
              Try again
            </button>
          )}
        </div>
      </>
    );
  }
  if (data !== undefined) return <>{children(data)}</>;
  return (
    <div class="skeleton" role="status" aria-label="Loading">
      <span />
      <span />
      <span />
    </div>
  );
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <Inbox />
      <p class="strong">{title}</p>
      {children && <div class="muted">{children}</div>}
    </div>
  );
}

export function useTitle(title?: string): void {
  const { name } = useSession().site;
  useEffect(() => {
    document.title = title ? `${title} · ${name}` : name;
  }, [title, name]);
}

interface Headed {
  title: string;
  lead?: ComponentChildren;
  actions?: ComponentChildren;
}

export function PageTitle({ title, lead, actions, children }: Headed & { children?: ComponentChildren }) {
  useTitle(title);
  return (
    <div class="heading">
      <div class="stack tight">
        <h1>{children ?? title}</h1>
        {lead && <div class="muted">{lead}</div>}
      </div>
      {actions && <div class="row">{actions}</div>}
    </div>
  );
}

export function Section({
  title,
  lead,
  actions,
  isCard,
  children,
}: Headed & { isCard?: boolean; children: ComponentChildren }) {
  const id = useId();
  return (
    <section class={isCard ? 'card stack' : 'stack'} aria-labelledby={id}>
      <div class="heading">
        <div>
          <h2 id={id}>{title}</h2>
          {lead && <p class="muted small">{lead}</p>}
        </div>
        {actions && <div class="row">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

export function Badge({
  tone = '',
  children,
}: {
  tone?: '' | 'good' | 'warn' | 'bad' | 'info';
  children: ComponentChildren;
}) {
  return <span class={`badge ${tone}`}>{children}</span>;
}
