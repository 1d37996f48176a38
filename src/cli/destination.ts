import { stat } from 'node:fs/promises';
import manifest from '../../package.json' with { type: 'json' };
import { UsageError } from '../errors.js';
import type { Job } from '../io/batch.js';
import type { Position } from '../io/checkpoint.js';
import { CollectionSummary, type GroupSummary } from '../io/collection-summary.js';
import { checkOutput, isStandardOutput, PendingFile, writeOutput } from '../io/output.js';
import { findSources, type Source } from '../io/source.js';
import type { Tally } from '../io/views.js';
import type { ExtractFlags } from './extract.js';
import { filesOf } from './extraction-flags.js';
import { formatResults, type OutputFlags, type Results } from './output.js';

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
  if (job.view.format === 'tally') return summarise(flags);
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

function summarise(flags: ExtractFlags): Destination {
  const summary = new CollectionSummary();
  return {
    async write(text) {
      for (const line of text.split('\n').slice(0, -1)) {
        const { keywords, groups }: Tally = JSON.parse(line);
        summary.add(keywords, groups);
      }
    },
    commit() {
      const format = flags.format as OutputFlags['format'];
      const text = formatResults(format, summaryResults(summary.top(flags.limit), flags.by));
      return writeOutput(flags.output, flags.bom ? `\ufeff${text}` : text);
    },
  };
}

function summaryResults(groups: GroupSummary[], field: string | undefined): Results {
  const ifGrouped = <Cell>(cell: Cell) => (field === undefined ? [] : [cell]);
  return {
    items: field === undefined ? groups.map(({ documents, keywords }) => ({ documents, keywords })) : groups,
    header: [...ifGrouped(field ?? ''), 'rank', 'phrase', 'documents', 'of', 'score'],
    rows: groups.flatMap(({ group, documents: all, keywords }) =>
      keywords.map(({ phrase, documents, score }, rank) => [
        ...ifGrouped(group),
        rank + 1,
        phrase,
        documents,
        all,
        score.toFixed(3),
      ]),
    ),
  };
}
