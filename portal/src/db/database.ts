import {
  type Dialect,
  Kysely,
  type KyselyPlugin,
  OperationNodeTransformer,
  PostgresDialect,
  type PrimitiveValueListNode,
  type ValueNode,
} from 'kysely';
import { sqliteDialect } from './sqlite-dialect.js';
import type { Tables } from './tables.js';

export type Database = Kysely<Tables>;

export const isPostgres = (url: string) => /^postgres(ql)?:\/\//.test(url);

export async function openDatabase(url: string): Promise<Database> {
  const dialect = isPostgres(url) ? await postgresDialect(url) : sqliteDialect(url);
  return new Kysely<Tables>({ dialect, plugins: [withoutNuls] });
}

async function postgresDialect(connectionString: string): Promise<Dialect> {
  const { default: pg } = await import('pg');
  // Counts and revisions stay far below 2^53.
  pg.types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({ connectionString, connectionTimeoutMillis: 10_000 });
  // A broken connection is dropped and its query rejects; unheard, the event would end the process.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  return new PostgresDialect({ pool });
}

const blankNuls = (value: unknown) => (typeof value === 'string' ? value.replaceAll('\0', ' ') : value);

class NulBlanker extends OperationNodeTransformer {
  protected override transformValue(node: ValueNode): ValueNode {
    return { ...node, value: blankNuls(node.value) };
  }
  protected override transformPrimitiveValueList(node: PrimitiveValueListNode): PrimitiveValueListNode {
    return { ...node, values: node.values.map(blankNuls) };
  }
}

/** PDFs yield NUL characters, which PostgreSQL refuses and SQLite cuts text at. A space keeps offsets true. */
const withoutNuls: KyselyPlugin = {
  transformQuery: ({ node }) => new NulBlanker().transformNode(node),
  transformResult: async ({ result }) => result,
};
