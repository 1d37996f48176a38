import { Plus, Upload } from 'lucide-preact';
import { useLocation } from 'preact-iso';
import { withQuery } from '../api.js';
import { CallCard, PersonCard } from '../components/cards.js';
import { Paged, SearchBox, Tabs } from '../components/lists.js';
import { Empty, PageTitle, Section } from '../components/states.js';
import { isStaff, useSession } from '../session.js';
import type { OpportunitySummary, Profile } from '../types.js';

/** The search words, filter and page live in the address, so that they can be shared and gone back to. */
function useListing() {
  const { path, query, route } = useLocation();
  const change = (changes: Record<string, string | number>) =>
    route(withQuery(path, { ...query, page: 0, ...changes }));
  const paging: [number, (page: number) => void] = [Number(query.page) || 1, (page) => change({ page })];
  return { query, change, paging };
}

export function PostingActions() {
  if (!isStaff(useSession().user)) return null;
  return (
    <>
      <a class="button" href="/calls/import">
        <Upload /> Import a table
      </a>
      <a class="button primary" href="/calls/new">
        <Plus /> Post a call
      </a>
    </>
  );
}

interface ListProps {
  q?: string;
  size?: number;
  paging?: ReturnType<typeof useListing>['paging'];
}

const nothing = (noun: string, q?: string) =>
  q ? (
    <Empty title={`No ${noun} match “${q}”`}>Try fewer or shorter words.</Empty>
  ) : (
    <Empty title={`No ${noun} to show`} />
  );

function Calls({ q, state, ...rest }: ListProps & { state?: string }) {
  const path = withQuery('/opportunities', { q, state, sort: state === 'open' && 'deadline' });
  return (
    <Paged<OpportunitySummary>
      {...rest}
      path={path}
      noun="calls"
      empty={nothing(state ? `${state} calls` : 'calls', q)}
    >
      {(call) => <CallCard key={call.id} call={call} />}
    </Paged>
  );
}

function People({ q, ...rest }: ListProps) {
  return (
    <Paged<Profile> {...rest} path={withQuery('/researchers', { q })} noun="people" empty={nothing('researchers', q)}>
      {(person) => <PersonCard key={person.id} person={person} />}
    </Paged>
  );
}

export function CallsPage() {
  const { query, change, paging } = useListing();
  const { q, state = 'open' } = query;
  const tabs = { open: 'Open', closed: 'Closed', ...(isStaff(useSession().user) && { draft: 'Drafts' }), all: 'All' };
  return (
    <>
      <PageTitle
        title="Calls"
        lead="Problems and funding that are looking for researchers."
        actions={<PostingActions />}
      />
      <section class="stack">
        <h2 class="unseen">Results</h2>
        <div class="toolbar">
          <SearchBox label="Search calls" value={q} onSearch={(q) => change({ q })} />
          <Tabs<string> label="State" tabs={tabs} current={state} onChange={(state) => change({ state })} />
        </div>
        <Calls q={q} state={state === 'all' ? undefined : state} paging={paging} />
      </section>
    </>
  );
}

export function PeoplePage() {
  const { query, change, paging } = useListing();
  const lead = isStaff(useSession().user)
    ? 'As staff you also see private and unclaimed profiles.'
    : 'Researchers who have made their profile public.';
  return (
    <>
      <PageTitle title="People" lead={lead} />
      <section class="stack">
        <h2 class="unseen">Results</h2>
        <SearchBox label="Search names, interests and papers" value={query.q} onSearch={(q) => change({ q })} />
        <People q={query.q} size={24} paging={paging} />
      </section>
    </>
  );
}

export function SearchPage() {
  const { query, change } = useListing();
  return (
    <>
      <PageTitle title="Search" />
      <SearchBox label="Search calls and people" value={query.q} onSearch={(q) => change({ q })} />
      {query.q ? (
        <>
          <Section title="Calls">
            <Calls q={query.q} size={6} />
          </Section>
          <Section title="People">
            <People q={query.q} size={6} />
          </Section>
        </>
      ) : (
        <Empty title="What are you looking for?">Try a topic, a name, an agency or words from a paper’s title.</Empty>
      )}
    </>
  );
}
