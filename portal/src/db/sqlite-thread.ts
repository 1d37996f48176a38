import Sqlite from 'libsql';
import { LRUCache } from 'lru-cache';
import { workerData } from 'piscina';
import { serveTasks } from '../threads/pool.js';

const database = new Sqlite(workerData);
database.exec('pragma busy_timeout = 30000; pragma journal_mode = wal; pragma foreign_keys = on');
// What someone deletes must not linger in the file's free pages.
database.exec('pragma secure_delete = on');

const statements = new LRUCache<string, Sqlite.Statement>({ max: 200, memoMethod: (sql) => database.prepare(sql) });

const tasks = {
  query({ sql, parameters }: { sql: string; parameters: readonly unknown[] }) {
    const statement = statements.memo(sql);
    const values = parameters.map((value) => (typeof value === 'boolean' ? Number(value) : (value ?? null)));
    if (statement.reader) return { rows: statement.all(values) };
    return { rows: [], numAffectedRows: BigInt(statement.run(values).changes) };
  },
  close() {
    database.exec('pragma wal_checkpoint(passive)');
    database.close();
  },
};

export type SqliteTasks = typeof tasks;
export default serveTasks(tasks);
