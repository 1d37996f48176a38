import { createWriteStream } from 'node:fs';
import { mkdtemp, readdir, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Database } from '../db/database.js';
import type { Portal } from '../portal.js';
import { READING_MINUTES } from '../threads/analysis.js';
import { DAY_MS, newId, timestamp } from '../values.js';
import { deleteJob } from './store.js';
import type { Collection } from './store-collection.js';

const FOLDER_PREFIX = 'keysift-upload-';

/** Returns the job's id once every document is in the database, so a job that was accepted survives any restart. */
export async function submitJob(
  { analysis, db, scheduler }: Portal,
  userId: string,
  upload: Pick<Collection, 'name' | 'options' | 'columns'>,
  bytes: AsyncIterable<Uint8Array>,
): Promise<string> {
  const jobId = newId();
  const folder = await mkdtemp(join(tmpdir(), FOLDER_PREFIX));
  try {
    const { name, options } = upload;
    const path = join(folder, `collection${/(\.\w{1,10}){0,2}$/.exec(name)?.[0]}`);
    await pipeline(bytes, createWriteStream(path));
    await db
      .insertInto('jobs')
      .values({ id: jobId, userId, name, options: JSON.stringify(options), state: 'receiving', createdAt: timestamp() })
      .execute();
    const total = await analysis.storeCollection({ ...upload, jobId, path });
    await db.updateTable('jobs').set({ state: 'running', total }).where('id', '=', jobId).execute();
    scheduler.wake();
    return jobId;
  } catch (error) {
    await deleteJob(db, jobId);
    throw error;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Clears what a server that was killed during an upload left behind. Its caller saw the upload fail. */
export async function removeAbandonedUploads(db: Database): Promise<void> {
  const tooOld = timestamp(-READING_MINUTES * 60_000);
  await db.deleteFrom('jobs').where('state', '=', 'receiving').where('createdAt', '<', tooOld).execute();
  for (const name of await readdir(tmpdir())) {
    if (!name.startsWith(FOLDER_PREFIX)) continue;
    const folder = join(tmpdir(), name);
    const found = await stat(folder).catch(() => undefined);
    if (found && Date.now() - found.mtimeMs > DAY_MS) await rm(folder, { recursive: true, force: true });
  }
}
