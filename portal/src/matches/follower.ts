import type { Matcher, Publication } from 'keysift/matching';
import type { Database } from '../db/database.js';
import { listOf, type Row } from '../db/tables.js';

const CHANGES_PER_READ = 200;

/** Keeps a matcher equal to the database by reading the change log. The first catch-up loads everything. */
export function followChanges(db: Database, matcher: Matcher) {
  const calls = new Map<string, Pick<Row<'opportunities'>, 'state' | 'deadline' | 'publishedAt' | 'version'>>();
  let researcherChanges = 0;
  let revision = 0;

  async function loadResearchers(ids: string[]): Promise<void> {
    researcherChanges++;
    const [profiles, papers] = await Promise.all([
      db.selectFrom('researchers').select(['id', 'interests']).where('id', 'in', ids).execute(),
      db
        .selectFrom('publications')
        .select(['id', 'researcherId', 'title', 'text', 'year', 'keywords'])
        .where('researcherId', 'in', ids)
        .orderBy('researcherId')
        .orderBy('titleKey')
        .execute(),
    ]);
    const publications = new Map<string, Publication[]>(profiles.map(({ id }) => [id, []]));
    for (const { researcherId, year, keywords, ...paper } of papers) {
      publications.get(researcherId)?.push({ ...paper, year: year ?? undefined, keywords: listOf(keywords) });
    }
    for (const id of ids) if (!publications.has(id)) matcher.removeResearcher(id);
    await matcher.setResearchers(
      profiles.map(({ id, interests }) => ({ id, interests: listOf(interests), publications: publications.get(id) })),
    );
  }

  async function loadOpportunities(ids: string[]): Promise<void> {
    const rows = await db
      .selectFrom('opportunities')
      .select(['id', 'title', 'text', 'addedPhrases', 'removedPhrases', 'state', 'deadline', 'publishedAt', 'version'])
      .where('id', 'in', ids)
      .execute();
    for (const id of ids) {
      if (rows.some((row) => row.id === id)) continue;
      calls.delete(id);
      matcher.removeOpportunity(id);
    }
    for (const { id, title, text, addedPhrases, removedPhrases, ...timing } of rows) {
      calls.set(id, timing);
      // It was read while it was being stored.
      if (timing.version === 1 && matcher.hasOpportunity(id)) continue;
      await matcher.setOpportunity({
        id,
        title,
        text,
        keyphrases: listOf(addedPhrases),
        excluded: listOf(removedPhrases),
      });
    }
  }

  async function catchUp(): Promise<void> {
    for (let isBehind = true; isBehind; ) {
      const log = db.selectFrom('changes').selectAll().where('revision', '>', revision);
      const changes = await log.orderBy('revision').limit(CHANGES_PER_READ).execute();
      const idsOf = (wanted: string) => changes.filter(({ kind }) => kind === wanted).map(({ id }) => id);
      const [researchers, opportunities] = [idsOf('researcher'), idsOf('opportunity')];
      if (researchers.length > 0) await loadResearchers(researchers);
      if (opportunities.length > 0) await loadOpportunities(opportunities);
      revision = changes.at(-1)?.revision ?? revision;
      isBehind = changes.length === CHANGES_PER_READ;
    }
  }

  return { catchUp, calls, researcherChanges: () => researcherChanges };
}
