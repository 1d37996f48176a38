import { type Expression, type SelectQueryBuilder, type SqlBool, sql } from 'kysely';
import { fold } from '../values.js';

const MAX_WORDS = 8;

/** True where `column`, which must be in lower case, holds every word of `query`. */
export function holdsWords(column: Expression<unknown>, query: string): Expression<SqlBool> {
  const patterns = query.split(' ', MAX_WORDS).map((word) => `%${word.replace(/[!%_]/g, '!$&')}%`);
  const tests = patterns.map((pattern) => sql`${column} like lower(${pattern}) escape '!'`);
  return sql<SqlBool>`(${sql.join(tests, sql` and `)})`;
}

/** Keeps the rows that hold every word of `query`; those with all of them in their name or title come first. */
export function searched<DB, Table extends keyof DB, Out>(rows: SelectQueryBuilder<DB, Table, Out>, query?: string) {
  if (!query) return rows;
  const words = fold(query);
  return rows.where(holdsWords(sql.ref('search'), words)).orderBy(holdsWords(sql.ref('heading'), words), 'desc');
}

export interface Paging {
  page: number;
  size: number;
}

export async function pageOf<DB, Table extends keyof DB, Out, Item>(
  rows: SelectQueryBuilder<DB, Table, Out>,
  { page, size }: Paging,
  toItem: (row: Out) => Item,
) {
  const skipped = (page - 1) * size;
  const found = (await rows.limit(size).offset(skipped).execute()) as Out[];
  const items = found.map(toItem);
  // A short page is the last one, which saves scanning again to count.
  if (found.length < size && (found.length > 0 || page === 1))
    return { items, total: skipped + found.length, page, size };
  const counting = rows.clearSelect().clearOrderBy().select(sql<number>`count(*)`.as('total'));
  const { total } = await counting.$castTo<{ total: number }>().executeTakeFirstOrThrow();
  return { items, total, page, size };
}
