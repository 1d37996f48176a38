import type { Database } from '../db/database.js';
import type { ImportReport } from '../http/schemas.js';
import { emptyReport, skip } from '../import-report.js';
import { chunksOf, digestOf, fold, newId } from '../values.js';
import { MAX_PUBLICATIONS, type NewPublication } from './schemas.js';

/** Archives spell one title with different punctuation, so only its letters and digits count. */
const titleKeyOf = (title: string) => digestOf(fold(title).replace(/[^\p{L}\p{N}\p{M}+#]/gu, '') || title);

export function publicationRow(researcherId: string, { keywords, ...fields }: NewPublication) {
  return {
    ...fields,
    id: newId(),
    researcherId,
    titleKey: titleKeyOf(fields.title),
    keywords: JSON.stringify(keywords),
  };
}

export async function insertPublications(db: Database, rows: ReturnType<typeof publicationRow>[]): Promise<void> {
  for (const chunk of chunksOf(rows, 100)) await db.insertInto('publications').values(chunk).execute();
}

/** Adds the new titles. Of a known title, it fills in only what was missing. Call it inside `editProfile`. */
export async function addPublications(
  transaction: Database,
  researcherId: string,
  publications: readonly NewPublication[],
  report: ImportReport = emptyReport(),
): Promise<ImportReport> {
  const stored = await transaction
    .selectFrom('publications')
    .selectAll()
    .where('researcherId', '=', researcherId)
    .execute();
  const known = new Map(stored.map((row) => [row.titleKey, row]));
  const fresh = new Set<(typeof stored)[number]>();
  for (const row of publications.map((publication) => publicationRow(researcherId, publication))) {
    const twin = known.get(row.titleKey);
    if (!twin && known.size >= MAX_PUBLICATIONS) {
      skip(report, row.title, `a profile holds at most ${MAX_PUBLICATIONS} publications.`);
    } else if (!twin) {
      known.set(row.titleKey, row);
      fresh.add(row);
      report.added++;
    } else {
      const { id, text, year, keywords } = twin;
      const filled = {
        text: text || row.text,
        year: year ?? row.year,
        keywords: keywords === '[]' ? row.keywords : keywords,
      };
      const isChanged = filled.text !== text || filled.year !== year || filled.keywords !== keywords;
      report[isChanged ? 'updated' : 'unchanged']++;
      Object.assign(twin, filled);
      if (isChanged) await transaction.updateTable('publications').set(filled).where('id', '=', id).execute();
    }
  }
  await insertPublications(transaction, [...fresh]);
  return report;
}
