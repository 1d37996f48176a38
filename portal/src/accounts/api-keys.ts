import { LRUCache } from 'lru-cache';
import type { Database } from '../db/database.js';
import { Refusal } from '../errors.js';
import { digestOf, newId, newSecret, timestamp } from '../values.js';
import type { User } from './schemas.js';
import { selectUsers } from './users.js';

const MAX_KEYS = 20;

/** A look-up would cost more than an extraction. So an ended key or session works this much longer on other servers. */
export const REMEMBERED_MS = 1000;

/** A key acts as its account. Only its digest is stored. */
export function createApiKeys(db: Database) {
  const holders = new LRUCache<string, { user?: User }>({
    max: 1000,
    ttl: REMEMBERED_MS,
    ignoreFetchAbort: true,
    fetchMethod: async (key) => ({
      user: await selectUsers(db)
        .innerJoin('apiKeys', 'apiKeys.userId', 'user.id')
        .where('apiKeys.digest', '=', digestOf(key))
        .executeTakeFirst(),
    }),
  });
  const list = (userId: string) =>
    db
      .selectFrom('apiKeys')
      .select(['id', 'name', 'hint', 'createdAt'])
      .where('userId', '=', userId)
      .orderBy('createdAt')
      .execute();

  return {
    list,
    holderOf: async (key: string) => (await holders.fetch(key))?.user,

    /** Call after an account changes or goes. */
    forgetHolders: () => holders.clear(),

    async create(userId: string, name: string) {
      if ((await list(userId)).length >= MAX_KEYS) {
        throw new Refusal('conflict', `An account has at most ${MAX_KEYS} keys. Revoke one first.`);
      }
      const key = `ks_${newSecret()}`;
      const shown = { id: newId(), name, hint: key.slice(-4), createdAt: timestamp() };
      await db
        .insertInto('apiKeys')
        .values({ ...shown, userId, digest: digestOf(key) })
        .execute();
      return { ...shown, key };
    },

    /** Revokes one key, or without an id all of the account's. Returns whether there was any. */
    async revoke(userId: string, id?: string): Promise<boolean> {
      const own = db.deleteFrom('apiKeys').where('userId', '=', userId);
      const { numDeletedRows } = await (id ? own.where('id', '=', id) : own).executeTakeFirstOrThrow();
      holders.clear();
      return numDeletedRows > 0;
    },
  };
}
