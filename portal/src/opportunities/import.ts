import type { User } from '../accounts/schemas.js';
import { skip } from '../import-report.js';
import type { Portal } from '../portal.js';
import { chunksOf } from '../values.js';
import { pairKeys } from './identity.js';
import type { callsOfTable, ImportedCall } from './read-table.js';
import { newOpportunity, saveOpportunities, type Unsaved } from './store.js';
import { canManage, type OpportunityRow } from './visibility.js';

type Fields = ImportedCall['fields'];

const PER_TRANSACTION = 25;

/** Adds a table's new calls and updates its known ones. */
export async function importCalls(
  portal: Portal,
  user: User,
  { calls, stated, report }: ReturnType<typeof callsOfTable>,
) {
  const stored = portal.db.selectFrom('opportunities');
  const known = await stored.select('sourceKey').where('sourceKey', 'is not', null).execute();
  const twinKeys = pairKeys(
    calls.map(({ sourceKey }) => sourceKey),
    known.map(({ sourceKey }) => sourceKey ?? ''),
  );
  const pairs = calls.map((call, index) => ({ call, twinKey: twinKeys[index] ?? '' }));

  for (const chunk of chunksOf(pairs, PER_TRANSACTION)) {
    const keys = chunk.map(({ twinKey }) => twinKey);
    const twins = await stored.selectAll().where('sourceKey', 'in', keys).execute();
    const toSave: Unsaved[] = [];
    for (const { call, twinKey } of chunk) {
      const { fields, sourceKey } = call;
      const twin = twins.find((row) => row.sourceKey === twinKey);
      if (!twin) {
        toSave.push({ ...newOpportunity(fields, user), ...fields, sourceKey, imported: JSON.stringify(fields) });
        report.added++;
      } else if (!canManage(twin, user)) {
        skip(report, fields.title, 'another agency has imported it already.');
      } else {
        const merged = merge(twin, call, stated);
        report[merged ? 'updated' : 'unchanged']++;
        if (merged) toSave.push(merged);
      }
    }
    if (toSave.length > 0) await saveOpportunities(portal, toSave);
  }
  return report;
}

/** Takes the source's changes, except in fields that staff have edited. Returns nothing if the source is as it was. */
function merge(stored: OpportunityRow, { fields, sourceKey }: ImportedCall, stated: (keyof Fields)[]) {
  const before: Fields = JSON.parse(stored.imported ?? '{}');
  const changed = stated.filter((name) => fields[name] !== before[name]);
  if (changed.length === 0) return undefined;
  const pick = (names: (keyof Fields)[]) => Object.fromEntries(names.map((name) => [name, fields[name]]));
  const unedited = changed.filter((name) => stored[name] === before[name]);
  return { ...stored, ...pick(unedited), sourceKey, imported: JSON.stringify({ ...before, ...pick(changed) }) };
}
