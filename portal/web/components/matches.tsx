import { Download, Send, Star, Undo2, X } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { api, useLoad } from '../api.js';
import { capitalized } from '../format.js';
import type { Candidate, Items, Matches, Opportunity, Team } from '../types.js';
import { Action } from './actions.js';
import { Fit, PersonHeading, Reasons } from './cards.js';
import { Chips, Tabs } from './lists.js';
import { Badge, Empty, Loaded, Section } from './states.js';
import { toast } from './toasts.js';

const STEP = 10;
const MOST = 200;

interface ListProps {
  call: Opportunity;
  /** Changes whenever the lists may have. */
  version: string;
  onDecided(): void;
}

/** Who should answer a call, for the staff who manage it. */
export function MatchesPanel({ call }: { call: Opportunity }) {
  const [tab, setTab] = useState<'ranked' | 'shortlist' | 'team' | 'dismissed'>('ranked');
  const [decisions, setDecisions] = useState(0);
  const props = { call, version: `${call.version} ${decisions}`, onDecided: () => setDecisions((count) => count + 1) };
  const involved = useLoad<Items<Candidate>>(`/opportunities/${call.id}/candidates`, { version: props.version });
  const those = (isDismissed: boolean) =>
    involved.data?.items.filter(({ decision }) => (decision === 'dismissed') === isDismissed) ?? [];
  const withCount = (label: string, { length }: unknown[]) => (length > 0 ? `${label} (${length})` : label);
  const list = (candidates: Candidate[], empty: ComponentChildren) => (
    <Loaded from={involved}>
      {() =>
        candidates.length === 0
          ? empty
          : candidates.map((one) => <CandidateCard key={one.researcher.id} candidate={one} {...props} />)
      }
    </Loaded>
  );
  const exportLink = (
    <a class="button" href={`/api/opportunities/${call.id}/matches.csv?top=50`} download>
      <Download /> Export
    </a>
  );
  const tabs = {
    ranked: 'Ranked',
    shortlist: withCount('Shortlist', those(false)),
    team: 'Team',
    dismissed: withCount('Dismissed', those(true)),
  };
  return (
    <Section title="Who should answer" actions={exportLink}>
      <Tabs<typeof tab> label="Lists of researchers" tabs={tabs} current={tab} onChange={setTab} />
      {tab === 'ranked' && <Ranked {...props} />}
      {tab === 'team' && <SuggestedTeam {...props} />}
      {tab === 'shortlist' &&
        list(
          those(false),
          <Empty title="The shortlist is empty">
            Those whom you shortlist or invite appear here, with those who declare interest.
          </Empty>,
        )}
      {tab === 'dismissed' && list(those(true), <Empty title="Nobody has been dismissed" />)}
    </Section>
  );
}

function Ranked(props: ListProps) {
  const [top, setTop] = useState(STEP);
  const [showsWeak, setShowsWeak] = useState(false);
  const matches = useLoad<Matches>(`/opportunities/${props.call.id}/matches?top=${top}`, { version: props.version });
  return (
    <Loaded from={matches}>
      {({ items, nobodyFits }) => {
        const shown = items.filter(({ fit }) => showsWeak || fit !== 'weak');
        return (
          <>
            {nobodyFits && (
              <Empty title="Nobody here fits this call">
                No researcher’s work is close to it. Adding the field’s own terms as keyphrases may help.
              </Empty>
            )}
            {shown.map((candidate) => (
              <CandidateCard key={candidate.researcher.id} candidate={candidate} {...props} />
            ))}
            {shown.length < items.length && (
              <button type="button" onClick={() => setShowsWeak(true)}>
                Show weak matches
              </button>
            )}
            {shown.length === top && top < MOST && (
              <button type="button" onClick={() => setTop(top + STEP)}>
                Show more
              </button>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

function SuggestedTeam(props: ListProps) {
  const team = useLoad<Team>(`/opportunities/${props.call.id}/team`, { version: props.version });
  return (
    <Loaded from={team}>
      {({ members, uncovered }) => (
        <>
          {members.length === 0 && (
            <Empty title="No team can be formed">Nobody here covers any of this call’s topics.</Empty>
          )}
          {members.map((member) => (
            <CandidateCard key={member.researcher.id} candidate={member} {...props}>
              <p class="muted small">Covers</p>
              <Chips class="marked" phrases={member.topics} />
            </CandidateCard>
          ))}
          {uncovered.length > 0 && (
            <div class="notice warn stack tight">
              <p class="strong">Topics that nobody in this team covers</p>
              <Chips phrases={uncovered} />
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}

function invitationNews({ name, isClaimed, email }: Candidate['researcher'], mailed: boolean): string {
  if (mailed) return `${name} has been invited by mail.`;
  if (isClaimed) return `No mail was sent. ${name} will see the invitation on signing in.`;
  return `No mail was sent, and ${name} has no account yet. Write to ${email ?? 'them'} yourself.`;
}

function CandidateCard({
  candidate,
  call,
  onDecided,
  children,
}: ListProps & { candidate: Candidate; children?: ComponentChildren }) {
  const { researcher, decision, interest } = candidate;
  const button = (label: string, next: Candidate['decision'], icon: ComponentChildren, tone = '') => {
    async function decide() {
      const path = `/opportunities/${call.id}/candidates/${researcher.id}`;
      const { mailed } = await api<{ mailed: boolean }>('PUT', path, { decision: next });
      if (next === 'invited') toast(invitationNews(researcher, mailed));
      if (next === 'dismissed') toast(`${researcher.name} was moved to Dismissed.`);
      onDecided();
    }
    return (
      <Action class={`compact ${tone}`} label={`${label} ${researcher.name}`} run={decide}>
        {icon} {label}
      </Action>
    );
  };
  return (
    <article class="card stack tight">
      <PersonHeading person={researcher}>
        <Fit match={candidate} />
      </PersonHeading>
      {children ?? <Reasons match={candidate} />}
      {interest?.note && <blockquote>{interest.note}</blockquote>}
      <div class="row between">
        <div class="row">
          {decision ? button('Undo', null, <Undo2 />) : button('Shortlist', 'shortlisted', <Star />)}
          {call.state === 'open' && (!decision || decision === 'shortlisted') && button('Invite', 'invited', <Send />)}
          {!decision && button('Dismiss', 'dismissed', <X />, 'quiet')}
        </div>
        <div class="row">
          {interest && <Badge tone="good">Declared interest</Badge>}
          {decision && <Badge tone="info">{capitalized(decision)}</Badge>}
        </div>
      </div>
    </article>
  );
}
