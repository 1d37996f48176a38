import { InputError, kindOf } from 'keysift';
import { isFailure, type ReadOptions, readRecords } from 'keysift/node';
import type { Config } from '../config.js';
import { openDatabase } from '../db/database.js';
import type { JobOptions } from './schemas.js';

export interface Collection {
  jobId: string;
  path: string;
  name: string;
  options: JobOptions;
  columns: ReadOptions;
}

/** A batch is the work that a killed worker loses, so the slower the method, the smaller it is. */
const BATCH_DOCUMENTS = { plain: 1000, embedding: 64, llm: 16 };
const BATCH_CHARACTERS = 1_000_000;

/** Streams an uploaded file into a job's batches, and returns how many records it holds. */
export async function storeCollection(config: Config, { jobId, path, name, options, columns }: Collection) {
  const db = await openDatabase(config.DATABASE_URL);
  const batchDocuments = BATCH_DOCUMENTS[kindOf(options.method)];
  // The upload's place on our disk must not show in ids or messages.
  const named = (text: string) => text.replaceAll(path, () => name);
  let lines: string[] = [];
  let [characters, number, total, readable] = [0, 0, 0, 0];
  let firstError = 'It holds no documents.';

  async function flush(): Promise<void> {
    const batch = { jobId, number: number++, size: lines.length, input: lines.join('\n') };
    await db.insertInto('jobBatches').values(batch).execute();
    [lines, characters] = [[], 0];
  }

  try {
    for await (const record of readRecords(path, columns)) {
      const id = named(record.id);
      const line = isFailure(record)
        ? JSON.stringify({ id, error: named(record.error) })
        : JSON.stringify({ id, title: record.title, text: record.text, lang: record.lang });
      if (!isFailure(record)) readable++;
      else if (total === 0) firstError = named(record.error);
      total++;
      characters += line.length;
      if (lines.push(line) >= batchDocuments || characters >= BATCH_CHARACTERS) await flush();
    }
    if (readable === 0) throw new InputError(`${name}: ${firstError}`);
    if (lines.length > 0) await flush();
    return total;
  } catch (error) {
    if (error instanceof Error) error.message = named(error.message);
    throw error;
  } finally {
    await db.destroy();
  }
}
