import type { Match } from 'keysift/matching';
import { toCsv } from 'keysift/node';
import type { User } from '../accounts/schemas.js';
import type { Portal } from '../portal.js';
import { presentProfile } from '../researchers/visibility.js';
import type { Candidate } from './schemas.js';

/** The researchers of one call, each with what staff decided and what they said themselves. */
export async function candidatesOf({ db, matching }: Portal, id: string, user: User) {
  const [decisions, responses] = await Promise.all([
    db.selectFrom('decisions').selectAll().where('opportunityId', '=', id).execute(),
    db.selectFrom('responses').selectAll().where('opportunityId', '=', id).execute(),
  ]);
  const decisionOf = new Map(decisions.map(({ researcherId, decision }) => [researcherId, decision]));
  const interestOf = new Map(responses.map(({ researcherId, note }) => [researcherId, { note }]));
  const except = [...decisionOf.keys()].filter((researcherId) => decisionOf.get(researcherId) === 'dismissed');

  async function describe<Found extends Match>(matches: Found[]): Promise<(Found & Candidate)[]> {
    if (matches.length === 0) return [];
    const ids = matches.map((match) => match.id);
    const rows = await db.selectFrom('researchers').selectAll().where('id', 'in', ids).execute();
    const profiles = new Map(rows.map((row) => [row.id, presentProfile(row, user)]));
    return matches.flatMap((match) => {
      const researcher = profiles.get(match.id);
      const standing = { decision: decisionOf.get(match.id) ?? null, interest: interestOf.get(match.id) ?? null };
      return researcher ? [{ ...match, ...standing, researcher }] : [];
    });
  }

  return {
    /** The best matches that staff have not dismissed. */
    ranked: async (options: { top: number; exhaustive?: boolean }) =>
      describe(await matching.ask('researchersFor', { ...options, id, except })),

    /** Everyone who was shortlisted, invited or dismissed, or who declared interest. */
    async involved() {
      const researcherIds = [...new Set([...decisionOf.keys(), ...interestOf.keys()])];
      const matches = await matching.ask('pairs', { id, researcherIds });
      return describe(matches.sort((one, other) => other.score - one.score));
    },

    async team(size: number) {
      const { members, uncovered } = await matching.ask('teamFor', { id, size, except });
      return { members: await describe(members), uncovered };
    },
  };
}

export function candidatesCsv(candidates: readonly Candidate[]): string {
  const header = [
    'name',
    'affiliation',
    'email',
    'score',
    'fit',
    'decision',
    'interested',
    'note',
    'phrases',
    'evidence',
  ];
  const rows = candidates.map(({ researcher, score, fit, decision, interest, reasons }) => [
    researcher.name,
    researcher.affiliation,
    researcher.email,
    score.toFixed(3),
    fit,
    decision,
    interest ? 'yes' : 'no',
    interest?.note,
    [...new Set(reasons.flatMap(({ phrases }) => phrases))],
    reasons.map(({ title }) => title),
  ]);
  return toCsv(header, rows);
}
