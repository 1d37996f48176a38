import { createHash, randomBytes } from 'node:crypto';

export const DAY_MS = 86_400_000;

export const newId = () => randomBytes(10).toString('hex');
export const newSecret = () => randomBytes(32).toString('base64url');

/** Secrets are long and random, so a fast hash keeps them safe in the database. */
export const digestOf = (text: string) => createHash('sha256').update(text).digest('base64url');

/** Times are stored as ISO text, which sorts alike in SQLite and PostgreSQL. */
export const timestamp = (offsetMs = 0) => new Date(Date.now() + offsetMs).toISOString();

/** YYYY-MM-DD in the server's time zone. */
export const today = () => timestamp(-new Date().getTimezoneOffset() * 60_000).slice(0, 10);

/** Text without letter case, accents or runs of spaces, for searching and for telling duplicates. */
export function fold(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .trim();
}

/** The first item of each key, in order. */
export function uniqueBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size < seen.add(keyOf(item)).size);
}

export function* chunksOf<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
