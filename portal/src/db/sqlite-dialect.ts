import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from 'kysely';
import pLimit from 'p-limit';
import { ThreadPool } from '../threads/pool.js';
import type { SqliteTasks } from './sqlite-thread.js';

/** So that a migration which is cut short leaves nothing half done. */
class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl() {
    return true;
  }
}

/** SQLite's calls block, so they run in a thread of their own and never hold up the event loop. */
export function sqliteDialect(path: string): Dialect {
  return {
    createDriver: () => createDriver(path),
    createAdapter: () => new TransactionalAdapter(),
    createQueryCompiler: () => new SqliteQueryCompiler(),
    createIntrospector: (db) => new SqliteIntrospector(db),
  };
}

function createDriver(path: string): Driver {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const thread = new ThreadPool<SqliteTasks>('sqlite-thread', {
    workerData: path,
    minThreads: 1,
    maxThreads: 1,
    atomics: 'sync',
  });
  const connection: DatabaseConnection = {
    executeQuery: <Row>({ sql, parameters }: CompiledQuery) =>
      thread.run('query', { sql, parameters }) as Promise<QueryResult<Row>>,
    streamQuery() {
      throw new Error('Read SQLite in pages, not as a stream.');
    },
  };
  const execute = async (sql: string) => void (await connection.executeQuery(CompiledQuery.raw(sql)));
  const oneAtATime = pLimit(1);
  let release = () => {};
  return {
    init: async () => {},
    acquireConnection: () =>
      new Promise((acquired) =>
        oneAtATime(
          () =>
            new Promise<void>((released) => {
              release = released;
              acquired(connection);
            }),
        ),
      ),
    releaseConnection: async () => release(),
    // A deferred transaction that later writes fails at once if another process wrote first.
    beginTransaction: (_, { accessMode }) => execute(accessMode === 'read only' ? 'begin' : 'begin immediate'),
    commitTransaction: () => execute('commit'),
    rollbackTransaction: () => execute('rollback'),
    async destroy() {
      await oneAtATime(() => thread.run('close', undefined));
      await thread.close();
    },
  };
}
