import { BookOpen, Building2, CalendarClock, Tag } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { capitalized, formatDate } from '../format.js';
import type { Match, OpportunitySummary, Profile, Publication } from '../types.js';
import { Chips } from './lists.js';
import { Badge } from './states.js';

const STATE_TONES = { draft: 'warn', open: 'good', closed: '' } as const;
const FIT_TONES = { strong: 'good', possible: 'info', weak: '' } as const;
const AVATAR_TONES = ['good', 'info', 'warn'];
const LISTED_INTERESTS = 5;
const LISTED_REASONS = 3;

export function CallFacts({ call }: { call: OpportunitySummary }) {
  return (
    <div class="row facts">
      <Badge tone={STATE_TONES[call.state]}>{capitalized(call.state)}</Badge>
      {call.isFictional && <Badge>Fictional</Badge>}
      <span>
        <Building2 /> {call.agency}
      </span>
      <span>
        <CalendarClock /> {call.deadline ? `Deadline ${formatDate(call.deadline)}` : 'No deadline'}
      </span>
    </div>
  );
}

export function CallCard({
  call,
  aside,
  children,
}: {
  call: OpportunitySummary;
  aside?: ComponentChildren;
  children?: ComponentChildren;
}) {
  return (
    <article class="card stack tight">
      <div class="heading">
        <h3>
          <a href={`/calls/${call.id}`}>{call.title}</a>
        </h3>
        {aside}
      </div>
      <CallFacts call={call} />
      {children ?? (
        <>
          {call.excerpt && <p class="muted clamp">{call.excerpt}</p>}
          <Chips phrases={call.topics} />
        </>
      )}
    </article>
  );
}

export function PersonBadges({ person }: { person: Profile }) {
  return (
    <>
      {person.isFictional && <Badge>Fictional</Badge>}
      {!person.isPublic && <Badge>{person.isClaimed ? 'Private' : 'Unclaimed'}</Badge>}
    </>
  );
}

export function PersonHeading({ person, children }: { person: Profile; children?: ComponentChildren }) {
  const words = person.name.match(/\p{L}+/gu) ?? [];
  const initials = [words[0], words.length > 1 ? words.at(-1) : ''].map((word) => [...(word ?? '')][0] ?? '').join('');
  return (
    <div class="person">
      <span class={`avatar ${AVATAR_TONES[person.name.length % AVATAR_TONES.length]}`} aria-hidden="true">
        {initials.toUpperCase()}
      </span>
      <div>
        <h3>
          <a href={`/people/${person.id}`}>{person.name}</a>
        </h3>
        <div class="row facts">
          {person.affiliation && <span>{person.affiliation}</span>}
          <PersonBadges person={person} />
        </div>
      </div>
      {children}
    </div>
  );
}

export function PersonCard({ person }: { person: Profile }) {
  return (
    <article class="card stack tight">
      <PersonHeading person={person} />
      <Chips phrases={person.interests.slice(0, LISTED_INTERESTS)} />
    </article>
  );
}

export function Fit({ match: { fit, score } }: { match: Match }) {
  return (
    <Badge tone={FIT_TONES[fit]}>
      {capitalized(fit)} fit · {score.toFixed(2)}
    </Badge>
  );
}

export function Reasons({ match: { reasons } }: { match: Match }) {
  if (reasons.length === 0) return <p class="muted small">The profile shares no topic with this call.</p>;
  return (
    <ul class="reasons">
      {reasons.slice(0, LISTED_REASONS).map(({ source, title, year, phrases }) => (
        <li key={`${source} ${title}`}>
          {source === 'interest' ? <Tag /> : <BookOpen />}
          <div>
            <p>
              {title} <span class="muted">· {source === 'interest' ? 'stated interest' : (year ?? 'paper')}</span>
            </p>
            <Chips
              class="marked"
              phrases={phrases.filter((phrase) => phrase.toLowerCase() !== title.toLowerCase()).slice(0, 4)}
            />
            {phrases.length === 0 && <p class="muted small">A related subject, in other words.</p>}
          </div>
        </li>
      ))}
    </ul>
  );
}

export function PublicationRow({ paper, children }: { paper: Publication; children?: ComponentChildren }) {
  return (
    <div class="heading nowrap">
      <div>
        <p class="strong">
          {paper.title} {paper.year && <span class="muted small">· {paper.year}</span>}
        </p>
        {paper.text && <p class="muted small clamp">{paper.text}</p>}
      </div>
      {children}
    </div>
  );
}
