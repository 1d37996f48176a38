import { ChevronLeft, ChevronRight, Search, X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useLoad, withQuery } from '../api.js';
import { formatNumber } from '../format.js';
import type { Page } from '../types.js';
import { Action } from './actions.js';
import { Loaded } from './states.js';

interface PagedProps<Item> {
  path: string;
  /** What the items are, for the pager's label. */
  noun: string;
  size?: number;
  version?: unknown;
  layout?: 'cards' | 'rows' | 'stack';
  empty: ComponentChildren;
  /** Lets the address keep the page, so that the browser's back button returns to it. */
  paging?: [page: number, setPage: (page: number) => void];
  children(item: Item, reload: () => void): ComponentChildren;
}

/** A list from the API with its loading, error and empty states, and a pager. */
export function Paged<Item>({
  path,
  noun,
  size = 12,
  version,
  layout = 'cards',
  empty,
  paging,
  children,
}: PagedProps<Item>) {
  const [own, setOwn] = useState({ path, page: 1 });
  const [page, setPage] = paging ?? [own.path === path ? own.page : 1, (page: number) => setOwn({ path, page })];
  const list = useLoad<Page<Item>>(withQuery(path, { page, size }), { version });
  const lastPage = Math.max(1, Math.ceil((list.data?.total ?? 0) / size));
  const isPastTheEnd = list.data?.page === page && page > lastPage;
  useEffect(() => {
    if (isPastTheEnd) setPage(lastPage);
  });
  const turn = (step: number) => (event: MouseEvent) => {
    setPage(page + step);
    (event.currentTarget as Element).closest('.paged')?.scrollIntoView({ block: 'start' });
  };
  return (
    <Loaded from={list}>
      {({ items, total }) =>
        total === 0 ? (
          empty
        ) : (
          <div class="stack paged">
            <div class={layout}>{items.map((item) => children(item, list.reload))}</div>
            {lastPage > 1 && (
              <nav class="row between" aria-label={`Pages of ${noun}`}>
                <button type="button" disabled={page === 1} onClick={turn(-1)}>
                  <ChevronLeft /> Previous
                </button>
                <span class="muted small">
                  {formatNumber((page - 1) * size + 1)}–{formatNumber(Math.min(total, page * size))} of{' '}
                  {formatNumber(total)}
                </span>
                <button type="button" disabled={page >= lastPage} onClick={turn(1)}>
                  Next <ChevronRight />
                </button>
              </nav>
            )}
          </div>
        )
      }
    </Loaded>
  );
}

export function SearchBox({
  label,
  value = '',
  onSearch,
}: {
  label: string;
  value?: string;
  onSearch(words: string): void;
}) {
  function submit(event: SubmitEvent) {
    event.preventDefault();
    onSearch(String(new FormData(event.currentTarget as HTMLFormElement).get('q')).trim());
  }
  return (
    <search aria-label={label}>
      <form class="search-box" onSubmit={submit}>
        <Search />
        <input
          key={value}
          type="search"
          name="q"
          aria-label={label}
          placeholder={label}
          defaultValue={value}
          maxLength={200}
        />
        <button type="submit">Search</button>
      </form>
    </search>
  );
}

interface TabsProps<Key extends string> {
  label: string;
  tabs: Partial<Record<Key, string>>;
  current: Key;
  onChange(key: Key): void;
}

export function Tabs<Key extends string>({ label, tabs, current, onChange }: TabsProps<Key>) {
  return (
    <fieldset class="tabs" aria-label={label}>
      {(Object.keys(tabs) as Key[]).map((key) => (
        <button key={key} type="button" aria-pressed={key === current} onClick={() => onChange(key)}>
          {tabs[key]}
        </button>
      ))}
    </fieldset>
  );
}

interface ChipsProps {
  phrases: readonly string[];
  class?: string;
  onRemove?(phrase: string): Promise<unknown>;
}

export function Chips({ phrases, class: tone = '', onRemove }: ChipsProps) {
  if (phrases.length === 0) return null;
  return (
    <ul class={`chips ${tone}`}>
      {phrases.map((phrase) => (
        <li key={phrase}>
          {phrase}
          {onRemove && (
            <Action label={`Remove ${phrase}`} run={() => onRemove(phrase)}>
              <X />
            </Action>
          )}
        </li>
      ))}
    </ul>
  );
}
