import { createMatcher, type Match, type RankOptions } from 'keysift/matching';
import { workerData } from 'piscina';
import type { Config } from '../config.js';
import { openDatabase } from '../db/database.js';
import { notFound } from '../errors.js';
import { stateOf } from '../opportunities/visibility.js';
import { serveTasks } from '../threads/pool.js';
import { today } from '../values.js';
import { followChanges } from './follower.js';
import { USUAL_TOP } from './schemas.js';

const config: Config = workerData;
const db = await openDatabase(config.DATABASE_URL);
const encoder = config.SEMANTIC_MATCHING
  ? await (await import('keysift/node')).openCachedEncoder({ model: config.EMBEDDING_MODEL })
  : undefined;
const matcher = await createMatcher({ encoder });
const { catchUp, calls, researcherChanges } = followChanges(db, matcher);

/** Every answer starts from the database's latest changes, whichever server made them. */
function upToDate<Input, Output>(answer: (input: Input) => Output) {
  return async (input: Input) => {
    await catchUp();
    return answer(input);
  };
}

function requireCall(id: string): string {
  if (!matcher.hasOpportunity(id)) throw notFound('call');
  return id;
}

function allBut(ids: readonly string[]) {
  const barred = new Set(ids);
  return barred.size === 0 ? undefined : (id: string) => !barred.has(id);
}

function rank(id: string, options: RankOptions): Match[] {
  return matcher.researchersFor(requireCall(id), options).filter(({ score }) => score > 0);
}

let anticipated: { id: string; researcherChanges: number; matches: Match[] } | undefined;

const tasks = {
  catchUp,

  /** Ranks a call that is still being stored, since its poster will ask next. The change log adds it for good. */
  async anticipate(call: { id: string; title: string; text: string }) {
    if (calls.has(call.id)) return;
    // The one before may never have been stored.
    if (anticipated && !calls.has(anticipated.id)) matcher.removeOpportunity(anticipated.id);
    await matcher.setOpportunity(call);
    anticipated = { id: call.id, researcherChanges: researcherChanges(), matches: rank(call.id, { top: USUAL_TOP }) };
  },

  researchersFor: upToDate(
    ({ id, except, top, exhaustive }: { id: string; top: number; except: string[]; exhaustive?: boolean }) => {
      const isUsual = top === USUAL_TOP && except.length === 0 && !exhaustive;
      const isUnchanged = calls.get(id)?.version === 1 && anticipated?.researcherChanges === researcherChanges();
      if (anticipated?.id === id && isUsual && isUnchanged) return anticipated.matches;
      return rank(id, { top, exhaustive, only: allBut(except) });
    },
  ),

  teamFor: upToDate(({ id, size, except }: { id: string; size: number; except: string[] }) =>
    matcher.teamFor(requireCall(id), { size, only: allBut(except) }),
  ),

  pairs: upToDate(({ id, researcherIds }: { id: string; researcherIds: string[] }) =>
    researcherIds
      .filter((researcherId) => matcher.hasResearcher(researcherId))
      .map((researcherId) => ({ ...matcher.match(requireCall(id), researcherId), id: researcherId })),
  ),

  /** Open calls only. */
  opportunitiesFor: upToDate(
    ({ id, top, publishedAfter }: { id: string; top: number; publishedAfter?: string | null }) => {
      if (!matcher.hasResearcher(id)) return [];
      const day = today();
      const only = (callId: string) => {
        const call = calls.get(callId);
        return call !== undefined && stateOf(call, day) === 'open' && (call.publishedAt ?? '') > (publishedAfter ?? '');
      };
      return matcher.opportunitiesFor(id, { top, only }).filter(({ score }) => score > 0);
    },
  ),
};

export type MatchingTasks = typeof tasks;
export default serveTasks(tasks);
