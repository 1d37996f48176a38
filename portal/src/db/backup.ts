import { createReadStream, createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { InputError, messageOf } from 'keysift';
import { type Kysely, sql } from 'kysely';
import type { Database } from './database.js';
import { MIGRATION_NAMES, migrate } from './migrate.js';

type AnyTables = Kysely<Record<string, Record<string, unknown>>>;
type Line = { format?: string; schema?: string; table?: string; rows?: Record<string, unknown>[]; end?: true };

const FORMAT = 'keysift-portal-backup';

/** Each table with its key, parents first. Sessions, reset tokens and the signing secret are left out on purpose. */
export const BACKED_UP: Record<string, string[]> = {
  user: ['id'],
  account: ['id'],
  apiKeys: ['id'],
  researchers: ['id'],
  publications: ['id'],
  invitations: ['id'],
  opportunities: ['id'],
  decisions: ['opportunityId', 'researcherId'],
  responses: ['opportunityId', 'researcherId'],
  revision: ['latest'],
  changes: ['revision'],
  jobs: ['id'],
  jobBatches: ['jobId', 'number'],
};

/** Writes one consistent snapshot, while servers run, as gzipped JSON lines that either database can restore. */
export async function backUp(db: Database, path: string): Promise<void> {
  const unfinished = `${path}.unfinished`;
  const snapshot = db.transaction().setAccessMode('read only').setIsolationLevel('repeatable read');
  try {
    await snapshot.execute((transaction) =>
      pipeline(
        linesOf(transaction as unknown as AnyTables),
        createGzip(),
        createWriteStream(unfinished, { mode: 0o600, flush: true }),
      ),
    );
    await rename(unfinished, path);
  } finally {
    await rm(unfinished, { force: true });
  }
}

async function* linesOf(db: AnyTables): AsyncGenerator<string> {
  const line = (content: Line) => `${JSON.stringify(content)}\n`;
  const applied = await db.selectFrom('kysely_migration').select('name').orderBy('name', 'desc').execute();
  yield line({ format: FORMAT, schema: String(applied[0].name) });
  for (const [table, key] of Object.entries(BACKED_UP)) {
    const columns = sql.join(key.map((column) => sql.ref(column)));
    const first = db
      .selectFrom(table)
      .selectAll()
      .orderBy(columns)
      .limit(table === 'jobBatches' ? 4 : 200);
    for (let rows = await first.execute(); rows.length > 0; ) {
      yield line({ table, rows });
      const last = rows[rows.length - 1];
      rows = await first.where(sql<boolean>`(${columns}) > (${sql.join(key.map((column) => last[column]))})`).execute();
    }
  }
  yield line({ end: true });
}

/** Fills an empty database, completely or not at all. */
export async function restore(db: Database, url: string, path: string): Promise<void> {
  const lines = readLines(path);
  const { format, schema = '' }: Line = (await lines.next()).value ?? {};
  if (format !== FORMAT) throw new InputError(`${path} is not a backup of the portal.`);
  if (!MIGRATION_NAMES.includes(schema)) throw new InputError(`${path} was written by a newer release. Upgrade first.`);
  const tables = db as unknown as AnyTables;
  await refuseUnlessEmpty(tables);
  await migrate(db, url, schema);
  await tables.transaction().execute(async (transaction) => {
    await transaction.deleteFrom('revision').execute();
    for await (const { table, rows, end } of lines) {
      if (end) return;
      if (table && rows) await transaction.insertInto(table).values(rows).execute();
    }
    throw new InputError(`${path} is cut short. Nothing was restored.`);
  });
  await migrate(db, url);
}

async function refuseUnlessEmpty(db: AnyTables): Promise<void> {
  for (const { name } of await db.introspection.getTables()) {
    if (!['user', 'researchers', 'opportunities'].includes(name)) continue;
    if (await db.selectFrom(name).select('id').limit(1).executeTakeFirst()) {
      throw new InputError('The database already holds data. Point DATABASE_URL at an empty one.');
    }
  }
}

async function* readLines(path: string): AsyncGenerator<Line> {
  const text = createGunzip().setEncoding('utf8');
  // The pipeline's errors come out of the loop below.
  pipeline(createReadStream(path), text).catch(() => {});
  let unended = '';
  try {
    for await (const chunk of text) {
      const lines: string[] = chunk.split('\n');
      lines[0] = unended + lines[0];
      unended = lines.pop() ?? '';
      for (const line of lines) yield JSON.parse(line);
    }
  } catch (error) {
    throw new InputError(`${path} cannot be read as a backup (${messageOf(error)}). Nothing was restored.`);
  }
}
