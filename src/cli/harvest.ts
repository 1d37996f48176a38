import { rm, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Argument, Command, InvalidArgumentError } from 'commander';
import { UsageError } from '../errors.js';
import { accountOf } from '../io/harvest/account.js';
import type { Work } from '../io/harvest/archive.js';
import { type ArchiveName, archiveNames, DEFAULT_LIMIT, type HarvestOptions, harvest } from '../io/harvest/harvest.js';
import { checkOutput, isStandardOutput, writeOutput } from '../io/output.js';
import { positiveInteger, repeated } from './input-flags.js';
import { addOutputFlags, type OutputFlags, printResults, warn } from './output.js';
import { startProgress } from './progress.js';

interface HarvestFlags
  extends OutputFlags,
    Pick<HarvestOptions, 'author' | 'collection' | 'lang' | 'limit' | 'keepIncomplete' | 'retries'> {
  filter?: string[];
  url?: string;
  dropped?: string;
}

const COLUMNS = ['id', 'lang', 'title', 'text', 'keywords', 'year', 'domain', 'authors', 'doi'] as const;
const TERMINAL_COLUMNS = ['id', 'year', 'lang', 'title'] as const;

const EXAMPLES = `
Examples:
  keysift harvest hal "coastal erosion" -o erosion.jsonl
  keysift harvest hal --collection INRIA --filter "producedDateY_i:[2020 TO *]" --lang fr -o inria.jsonl
  keysift harvest openalex --author 0000-0002-1825-0097 --keep-incomplete -o publications.csv

With --output, a harvest that was interrupted goes on where it stopped when it is run again.
OpenAlex's key is read from OPENALEX_API_KEY.`;

function wholeNumber(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError('Give a whole number, 0 or more.');
  return Number(value);
}

function printWorks(works: Work[], flags: HarvestFlags): Promise<void> {
  const isForTerminal = process.stdout.isTTY && !flags.output && command.getOptionValueSource('format') === 'default';
  const format = isForTerminal ? 'table' : flags.format;
  const header = format === 'table' ? TERMINAL_COLUMNS : COLUMNS;
  const rows = works.map((work) => header.map((column) => work[column]));
  return printResults({ ...flags, format }, { items: works, header, rows });
}

/** A pipe or a device has no place beside it for a journal. */
async function journalFor(output: string | undefined): Promise<string | undefined> {
  if (isStandardOutput(output)) return undefined;
  const existing = await stat(output).catch(() => undefined);
  return existing && !existing.isFile() ? undefined : `${output}.journal`;
}

async function run(archive: ArchiveName, words: string[], flags: HarvestFlags): Promise<void> {
  if (flags.dropped && resolve(flags.dropped) === resolve(flags.output ?? '-')) {
    throw new UsageError('--dropped needs a file of its own, not that of --output.');
  }
  await Promise.all([checkOutput(flags.output), checkOutput(flags.dropped)]);
  const journal = await journalFor(flags.output);
  const progress = startProgress('records');
  let shown = 0;
  const result = await harvest(archive, {
    ...flags,
    query: words.join(' '),
    filters: flags.filter,
    baseUrl: flags.url,
    journal,
    onRetry: (problem, seconds) => warn(`${problem} Trying again in ${Math.ceil(seconds)} s.`),
    onProgress(fetched, total) {
      progress.advance(fetched - shown, fetched / total);
      shown = fetched;
    },
  })
    .catch((error: unknown) => {
      if (journal && shown > 0) warn(`${shown} records are saved in ${journal}. Run the same command to go on.`);
      throw error;
    })
    .finally(progress.stop);

  await printWorks(result.works, flags);
  if (flags.dropped) {
    const lines = Object.entries(result.dropped).flatMap(([reason, ids]) => ids.map((id) => ({ id, reason })));
    await writeOutput(
      flags.dropped,
      lines.map((line) => `${JSON.stringify(line)}\n`),
    );
  }
  for (const line of accountOf(result)) warn(line);
  const isCut = result.works.length === (flags.limit ?? DEFAULT_LIMIT) && result.fetched < result.total;
  if (isCut) warn('It stopped at the limit. Raise --limit for more.');
  if (journal) await rm(journal, { force: true });
}

export const command = new Command('harvest')
  .description('Builds a corpus of abstracts and keywords from an open archive.')
  .addArgument(new Argument('<archive>', 'where to look').choices(archiveNames))
  .argument('[query...]', "what to search for, in the archive's own syntax")
  .option('--author <author>', 'HAL: an idHAL, an ORCID or a full name; OpenAlex: an author id or an ORCID')
  .option('--collection <id>', "HAL: a collection's code; OpenAlex: the id of an institution or a source")
  .option('--filter <condition>', "one more condition, in the archive's own syntax; may be repeated", repeated)
  .option('-l, --lang <code>', 'keep only abstracts in this language')
  .option('--limit <n>', `stop once this many are kept (default: ${DEFAULT_LIMIT})`, positiveInteger)
  .option('--keep-incomplete', 'keep works that have no abstract or no keywords')
  .option('--dropped <file>', 'write the id and the reason of each dropped record, as JSON Lines')
  .option('--url <address>', "the service's address, for a mirror or a proxy")
  .option('--retries <n>', 'further tries after throttling or a failure (default: 5)', wholeNumber)
  .addHelpText('after', EXAMPLES)
  .action(run);
addOutputFlags(command, ['jsonl', 'json', 'csv', 'table']);
