import { stat } from 'node:fs/promises';
import manifest from '../../package.json' with { type: 'json' };
import { UsageError } from '../errors.js';
import type { Job } from '../io/batch.js';
import type { Position } from '../io/checkpoint.js';
import { checkOutput, isStandardOutput, PendingFile, writeOutput } from '../io/output.js';
import { findSources, type Source } from '../io/source.js';
import { collectionOutput } from './collection-output.js';
import type { ExtractFlags } from './extract.js';
import { filesOf } from './extraction-flags.js';

/** Where `extract` sends its text. */
export interface Destination {
  resumedAt?: Position;
  write(text: string, position: Position): Promise<void>;
  commit(closing: string): Promise<void>;
  /** Called when the run fails. Says whether a later run can continue this one. */
  suspend?(): Promise<boolean>;
}

export async function openDestination(flags: ExtractFlags, job: Job, sources: Source[]): Promise<Destination> {
  const { output, resume = false } = flags;
  if (job.view.format === 'tally') return collectionOutput(flags);
  const isFile = !isStandardOutput(output) && (await stat(output).catch(() => undefined))?.isFile() !== false;
  const canResume = isFile && sources.every(({ stats }) => stats);
  if (resume && !canResume) throw new UsageError('--resume needs files to read, and --output with a file to write.');
  if (isStandardOutput(output)) {
    const write = (text: string) => writeOutput(undefined, text);
    return { write, commit: write };
  }
  if (!isFile) {
    const device = await PendingFile.open(output, '');
    return { write: (text) => device.write(text), commit: (text) => device.write(text).then(() => device.close()) };
  }

  const { ResumableFile, PARTIAL_SUFFIX } = await import('../io/checkpoint.js');
  await checkOutput(output + PARTIAL_SUFFIX, { inputs: sources.filter(({ stats }) => stats).map(({ name }) => name) });
  const files = [...sources, ...(await findSources(filesOf(flags)))];
  const versions = files.map(({ name, stats }) => [name, stats?.size, stats?.mtimeMs]);
  const run = [manifest.version, versions, decisive(job), flags.bom];
  return ResumableFile.open(output, run, { resume, canResume });
}

/** A job without the settings that a user may change between two runs: speeds and budgets. */
function decisive(job: Job): string {
  const free = ['threads', 'concurrency', 'timeout', 'retries', 'price', 'maxCost', 'cache'];
  return JSON.stringify(job, (key, value) => (free.includes(key) ? undefined : value));
}
