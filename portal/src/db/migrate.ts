import { type Kysely, Migrator } from 'kysely';
import { type Database, isPostgres, openDatabase } from './database.js';
import { up as initial } from './migrations/0001-initial.js';

/** In order. A migration that has been released is never changed; add another. */
const MIGRATIONS = { '0001-initial': initial };

export const MIGRATION_NAMES = Object.keys(MIGRATIONS);

/** Brings the schema up to `version`, the newest by default. It refuses a database that a newer release wrote. */
export async function migrate(db: Database, url: string, version?: string): Promise<void> {
  const migrations = Object.entries(MIGRATIONS).map(([name, up]) => [
    name,
    { up: (transaction: Kysely<unknown>) => up(transaction, isPostgres(url)) },
  ]);
  const migrator = new Migrator({ db, provider: { getMigrations: async () => Object.fromEntries(migrations) } });
  const { error } = await (version ? migrator.migrateTo(version) : migrator.migrateToLatest());
  if (error) throw error;
}

export async function openMigrated(url: string): Promise<Database> {
  const db = await openDatabase(url);
  try {
    await migrate(db, url);
    return db;
  } catch (error) {
    await db.destroy();
    throw error;
  }
}
