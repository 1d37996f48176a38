import { FileText, ListChecks, Sparkles } from 'lucide-preact';
import { useLocation } from 'preact-iso';
import { useLoad, withQuery } from '../api.js';
import { CallCard, Fit, Reasons } from '../components/cards.js';
import { Paged, SearchBox } from '../components/lists.js';
import { Badge, Empty, Loaded, PageTitle, Section, useTitle } from '../components/states.js';
import { isStaff, useSession } from '../session.js';
import type { FittingCall, Involvement, Items, OpportunitySummary } from '../types.js';
import { PostingActions } from './directory.js';

const STEPS = [
  [FileText, 'An agency posts a call', 'Typed, uploaded or imported. Its key topics are picked out of the text.'],
  [
    Sparkles,
    'The right people surface',
    'Researchers are ranked by their interests and papers, with the evidence shown.',
  ],
  [ListChecks, 'A partnership starts', 'Staff invite a shortlist, and researchers answer the calls that fit them.'],
] as const;

export function HomePage() {
  const { user } = useSession();
  if (!user) return <Welcome />;
  return (
    <>
      <PageTitle title="Home" actions={<PostingActions />}>
        Welcome, {user.name}
      </PageTitle>
      {isStaff(user) && (
        <Section title="Calls that you manage">
          <Paged<OpportunitySummary>
            path="/opportunities?managed=true"
            noun="your calls"
            empty={<Empty title="No calls yet">Post one, and the researchers who fit it appear at once.</Empty>}
          >
            {(call) => <CallCard key={call.id} call={call} />}
          </Paged>
        </Section>
      )}
      {user.researcherId && <ResearcherHome id={user.researcherId} />}
    </>
  );
}

function Welcome() {
  const { route } = useLocation();
  useTitle();
  return (
    <>
      <div class="hero stack">
        <h1>Public problems, and the researchers who can solve them</h1>
        <p class="muted">Browse the open calls, or find the people who work on your question.</p>
        <SearchBox label="Search calls and people" onSearch={(q) => route(withQuery('/search', { q }))} />
      </div>
      <ol class="steps">
        {STEPS.map(([Icon, title, text]) => (
          <li key={title}>
            <Icon />
            <p>
              <span class="strong block">{title}</span>
              <span class="muted small">{text}</span>
            </p>
          </li>
        ))}
      </ol>
      <Section title="Open calls" lead="The nearest deadlines first." actions={<a href="/calls">All calls</a>}>
        <Paged<OpportunitySummary>
          path="/opportunities?state=open&sort=deadline"
          noun="open calls"
          size={6}
          empty={<Empty title="No call is open just now" />}
        >
          {(call) => <CallCard key={call.id} call={call} />}
        </Paged>
      </Section>
    </>
  );
}

function ResearcherHome({ id }: { id: string }) {
  const matches = useLoad<Items<FittingCall>>(`/researchers/${id}/matches?top=20`);
  const noneFits = (
    <Empty title="No open call fits your profile yet">
      <a href="/profile">Add your interests and publications</a>, or <a href="/calls">browse all calls</a>.
    </Empty>
  );
  return (
    <>
      <Section title="Open calls that fit you">
        <Loaded from={matches}>
          {({ items }) => {
            const fitting = items.filter(({ fit }) => fit !== 'weak');
            if (fitting.length === 0) return noneFits;
            return (
              <div class="cards">
                {fitting.map((match) => (
                  <CallCard key={match.opportunity.id} call={match.opportunity} aside={<Fit match={match} />}>
                    <Reasons match={match} />
                  </CallCard>
                ))}
              </div>
            );
          }}
        </Loaded>
      </Section>
      <Section title="Your invitations and declared interest">
        <Paged<Involvement>
          path="/me/opportunities"
          noun="your invitations"
          empty={<Empty title="Nothing yet">Calls appear here when you are invited or declare interest.</Empty>}
        >
          {({ opportunity, isInvited, isInterested }) => (
            <CallCard
              key={opportunity.id}
              call={opportunity}
              aside={
                <div class="row">
                  {isInvited && <Badge tone="info">You are invited</Badge>}
                  {isInterested && <Badge tone="good">Interest declared</Badge>}
                </div>
              }
            />
          )}
        </Paged>
      </Section>
    </>
  );
}
