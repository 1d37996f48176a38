import type { ExpressionBuilder } from 'kysely';
import type { User } from '../accounts/schemas.js';
import type { Database } from '../db/database.js';
import { listOf, type Row, type State, type Tables } from '../db/tables.js';
import { notFound, Refusal } from '../errors.js';
import { isStaff } from '../http/guard.js';
import { today } from '../values.js';
import type { CallKeyphrase, Opportunity, OpportunitySummary } from './schemas.js';

export type OpportunityRow = Row<'opportunities'>;
type Builder = ExpressionBuilder<Tables, 'opportunities'>;
type Dated = Pick<OpportunityRow, 'state' | 'deadline'>;

const EXCERPT_CHARACTERS = 280;
const LISTED_TOPICS = 5;

export const hasPassed = (deadline: string | null, day = today()) => deadline !== null && deadline < day;

/** Worked out on reading, so that a call closes on time with no timer to miss. `inState` says the same in SQL. */
export function stateOf({ state, deadline }: Dated, day = today()): State {
  return state === 'open' && hasPassed(deadline, day) ? 'closed' : state;
}

export function inState({ eb, and, or, not }: Builder, state: State) {
  const isPast = and([eb('deadline', 'is not', null), eb('deadline', '<', today())]);
  if (state === 'open') return and([eb('state', '=', 'open'), not(isPast)]);
  if (state === 'closed') return or([eb('state', '=', 'closed'), and([eb('state', '=', 'open'), isPast])]);
  return eb('state', '=', 'draft');
}

/** Administrators manage every call; staff their own and their agency's. `managedBy` says the same in SQL. */
export function canManage(call: Pick<OpportunityRow, 'ownerId' | 'ownerAgency'>, user: User | undefined): boolean {
  if (!isStaff(user)) return false;
  return (
    user.role === 'admin' || call.ownerId === user.id || (user.agency !== null && call.ownerAgency === user.agency)
  );
}

export function managedBy({ eb, and, or }: Builder, user: User | undefined) {
  if (!isStaff(user)) return or([]);
  return user.role === 'admin' ? and([]) : or([eb('ownerId', '=', user.id), eb('ownerAgency', '=', user.agency)]);
}

function visibleOpportunities(db: Database, user: User | undefined) {
  return db.selectFrom('opportunities').where((eb) => eb.or([eb('state', '!=', 'draft'), managedBy(eb, user)]));
}

export async function getVisibleOpportunity(db: Database, id: string, user: User | undefined) {
  const call = await visibleOpportunities(db, user).selectAll().where('id', '=', id).executeTakeFirst();
  if (!call) throw notFound('call');
  return call;
}

export async function getManagedOpportunity(db: Database, id: string, user: User): Promise<OpportunityRow> {
  const call = await getVisibleOpportunity(db, id, user);
  if (!canManage(call, user))
    throw new Refusal('forbidden', 'Only the staff of the agency that posted it can do that.');
  return call;
}

/** Lists read only the start of each text. */
export function selectSummaries(db: Database, user: User | undefined) {
  return visibleOpportunities(db, user)
    .select(['id', 'title', 'agency', 'deadline', 'state', 'keyphrases', 'isFictional', 'ownerId', 'ownerAgency'])
    .select(({ fn, lit }) => fn<string>('substr', ['text', lit(1), lit(EXCERPT_CHARACTERS + 1)]).as('text'));
}

type SummaryRow = Awaited<ReturnType<ReturnType<typeof selectSummaries>['execute']>>[number];

export function presentSummary(call: SummaryRow, user: User | undefined): OpportunitySummary {
  const { id, title, agency, deadline, text } = call;
  const keyphrases: CallKeyphrase[] = JSON.parse(call.keyphrases);
  const isCut = text.length > EXCERPT_CHARACTERS;
  return {
    id,
    title,
    agency,
    deadline,
    state: stateOf(call),
    excerpt: isCut ? `${text.slice(0, EXCERPT_CHARACTERS).replace(/\s+\S{0,30}$/, '')}…` : text,
    topics: keyphrases.slice(0, LISTED_TOPICS).map(({ phrase }) => phrase),
    isFictional: call.isFictional === 1,
    canManage: canManage(call, user),
  };
}

export function presentOpportunity(call: OpportunityRow, user: User | undefined): Opportunity {
  const { text, url, version, method } = call;
  return {
    ...presentSummary(call, user),
    text,
    url,
    version,
    method,
    earlierDates: listOf(call.earlierDates),
    isExpired: hasPassed(call.deadline),
    keyphrases: JSON.parse(call.keyphrases),
    removedPhrases: canManage(call, user) ? listOf(call.removedPhrases) : undefined,
  };
}
