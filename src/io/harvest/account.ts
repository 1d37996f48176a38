import { plural } from '../../evaluation/evaluation.js';
import type { Harvest } from './harvest.js';

const LISTED_VALUES = 8;

/** "en 120, fr 31", the commonest first. */
function tally(values: readonly (string | undefined)[]): string {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value ?? 'unknown', (counts.get(value ?? 'unknown') ?? 0) + 1);
  const listed = [...counts].sort((a, b) => b[1] - a[1]).slice(0, LISTED_VALUES);
  const more = counts.size > listed.length ? ` and ${counts.size - listed.length} more` : '';
  return listed.map(([value, count]) => `${value} ${count}`).join(', ') + more;
}

/** What a harvest fetched, dropped and kept, a sentence a line. */
export function accountOf({ works, total, fetched, resumed, dropped }: Harvest): string[] {
  if (fetched === 0) return ['Nothing matches the search.'];
  const earlier = resumed > 0 ? ` (${resumed} of them in an earlier run)` : '';
  const reasons = Object.entries(dropped).map(([reason, ids]) => `${reason} ${ids.length}`);
  const lines = [
    `Fetched ${fetched} of ${plural(total, 'matching record')}${earlier}.`,
    `Dropped ${fetched - works.length}${reasons.length > 0 ? `: ${reasons.join(', ')}` : ''}.`,
  ];
  if (works.length === 0) return [...lines, 'Kept none.'];
  const keywords = works.reduce((sum, work) => sum + work.keywords.length, 0);
  return [
    ...lines,
    `Kept ${works.length}, with ${(keywords / works.length).toFixed(1)} keywords each.`,
    `Languages: ${tally(works.map((work) => work.lang))}.`,
    `Domains: ${tally(works.map((work) => work.domain))}.`,
  ];
}
