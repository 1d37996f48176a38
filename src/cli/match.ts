import { Command, Option } from 'commander';
import { InputError, UsageError } from '../errors.js';
import type { ExtractOptions } from '../index.js';
import { readResearchers } from '../io/matching-researchers.js';
import { checkOutput } from '../io/output.js';
import { isFailure } from '../io/record-mapper.js';
import { readRecords } from '../io/records.js';
import {
  createMatcher,
  createOverlapMatcher,
  type Matcher,
  type MatcherOptions,
  type Opportunity,
  type Researcher,
} from '../matching/index.js';
import { addExtractionFlags, type ExtractionFlags, extractOptions, filesOf } from './extraction-flags.js';
import { addInputFlags, type InputFlags, positiveInteger, readOptionsOf } from './input-flags.js';
import { type Answer, resultsOf } from './match-output.js';
import { addOutputFlags, type OutputFlags, printResults, warn } from './output.js';
import { startProgress } from './progress.js';

interface Flags extends Omit<ExtractionFlags, 'top'>, InputFlags, OutputFlags {
  researchers: string[];
  opportunities: string[];
  researchersSheet?: string;
  top: number;
  for: 'opportunities' | 'researchers';
  team?: number;
  semantic?: boolean;
  cache: boolean;
  overlap?: boolean;
}

const EXAMPLES = `
Examples:
  keysift match -r people.csv -c calls.csv                    the ten best researchers for each call, and why
  keysift match -r people.csv -c call.pdf --team 3            up to three people who cover one call's topics
  keysift match -r dept.bib -c calls.csv --for researchers    the best calls for each author of a bibliography
  keysift match -r people.csv -c calls.csv --overlap -m rake  the baseline: keyphrases that are stated interests`;

export const command = new Command('match')
  .description('Ranks researchers for each opportunity, or opportunities for each researcher, and gives the reasons.')
  .requiredOption('-r, --researchers <file...>', 'people with interests or publications, or a bibliography')
  .requiredOption('-c, --opportunities <file...>', 'a table of calls, or a document for each')
  .option('--researchers-sheet <name>', 'as --sheet, for the researchers')
  .option('-n, --top <n>', 'matches for each, however weak', positiveInteger, 10)
  .addOption(
    new Option('--for <side>', 'who gets a list').choices(['opportunities', 'researchers']).default('opportunities'),
  )
  .addOption(new Option('--team [size]', 'suggest a team for each opportunity').preset('4').argParser(positiveInteger))
  .option('--semantic', 'also match by embeddings; needs @huggingface/transformers, or --encoder-url')
  .option('--no-cache', 'with --semantic: neither read nor keep vectors on disk')
  .addOption(
    new Option('--overlap', 'the baseline: keyphrases of --method (default: yake) among interests').conflicts([
      'team',
      'semantic',
    ]),
  )
  .addHelpText('after', EXAMPLES)
  .action(run);
addInputFlags(addExtractionFlags(addOutputFlags(command), { omit: ['top'] }));

async function run(flags: Flags): Promise<void> {
  const isForResearchers = flags.for === 'researchers';
  if (isForResearchers && (flags.team || flags.overlap)) {
    throw new UsageError('--team and --overlap list researchers for opportunities; leave out --for.');
  }
  if ((flags.encoder || flags.encoderUrl) && !flags.semantic && !flags.method) {
    throw new UsageError('To match with that encoder, add --semantic.');
  }
  const inputs = [...flags.researchers, ...flags.opportunities, ...filesOf({ ...flags, top: undefined })];
  await checkOutput(flags.output, { inputs });
  const extraction = await extractOptions({ ...flags, top: undefined });
  const researchers = await readResearchers(flags.researchers, {
    encoding: flags.encoding,
    sheet: flags.researchersSheet,
  });
  if (researchers.length === 0) throw new InputError(`There are no researchers in ${flags.researchers.join(', ')}.`);
  const entries = await readOpportunities(flags, extraction.exclude);

  const answers = isForResearchers
    ? await answerResearchers(researchers, entries, flags, extraction)
    : await answerOpportunities(researchers, entries, flags, extraction);
  await printResults(flags, resultsOf(answers, flags), { inputs });
  const unmatched = answers.filter(
    (answer) => 'matches' in answer && answer.matches.every(({ fit }) => fit === 'weak'),
  );
  if (unmatched.length > 0) warn(`${unmatched.length} of ${answers.length} ${flags.for} have only weak matches.`);
}

type Entry = Opportunity | Extract<Answer, { error: string }>;

async function readOpportunities(flags: Flags, excluded: readonly string[] | undefined): Promise<Entry[]> {
  const entries: Entry[] = [];
  for await (const record of readRecords(flags.opportunities, readOptionsOf(flags))) {
    if (isFailure(record)) {
      warn(`${record.id}: ${record.error}`);
      process.exitCode = 1;
      entries.push(record);
    } else {
      const { id, title, text, lang, keywords } = record;
      entries.push({ id, title, text, lang, keyphrases: keywords, excluded });
    }
  }
  if (entries.length === 0) throw new InputError(`There are no opportunities in ${flags.opportunities.join(', ')}.`);
  return entries;
}

async function eachWithProgress<Item, Result>(
  unit: string,
  items: Item[],
  work: (item: Item, at: number) => Promise<Result>,
) {
  const progress = startProgress(unit, items.length);
  try {
    const results: Result[] = [];
    for (const [at, item] of items.entries()) {
      results.push(await work(item, at));
      progress.advance();
    }
    return results;
  } finally {
    progress.stop();
  }
}

async function index(
  researchers: Researcher[],
  flags: Flags,
  { lang, ...extraction }: ExtractOptions,
): Promise<Matcher> {
  let encoder: MatcherOptions['encoder'];
  if (flags.semantic) {
    const options = extraction.encoder ?? {};
    encoder = flags.cache ? await (await import('../io/matching-encoder.js')).openCachedEncoder(options) : options;
  }
  const matcher = await createMatcher({ lang, encoder, extraction });
  await eachWithProgress('researchers', researchers, (researcher) => matcher.setResearcher(researcher));
  return matcher;
}

async function answerOpportunities(
  researchers: Required<Researcher>[],
  entries: Entry[],
  flags: Flags,
  extraction: ExtractOptions,
) {
  const names = new Map(researchers.map(({ id, name }) => [id, name]));
  const named = <Item extends { id: string }>({ id, ...rest }: Item) => ({ id, name: names.get(id), ...rest });
  const baseline = flags.overlap && (await createOverlapMatcher(researchers, extraction));
  const matcher = baseline || (await index(researchers, flags, extraction));

  return eachWithProgress('opportunities', entries, async (entry): Promise<Answer> => {
    if (isFailure(entry)) return entry;
    const { id, title } = entry;
    if (typeof matcher === 'function')
      return { id, title, matches: (await matcher(entry, { top: flags.top })).map(named) };
    await matcher.setOpportunity(entry);
    const matches = matcher.researchersFor(id, { top: flags.top }).map(named);
    const team = flags.team ? matcher.teamFor(id, { size: flags.team }) : undefined;
    matcher.removeOpportunity(id);
    return { id, title, matches, team: team && { ...team, members: team.members.map(named) } };
  });
}

async function answerResearchers(
  researchers: Required<Researcher>[],
  entries: Entry[],
  flags: Flags,
  extraction: ExtractOptions,
) {
  const matcher = await index(researchers, flags, extraction);
  // Known by their places, since a file may use an id twice.
  await eachWithProgress('opportunities', entries, async (entry, at) => {
    if (!isFailure(entry)) await matcher.setOpportunity({ ...entry, id: String(at) });
  });
  return eachWithProgress('researchers', researchers, async ({ id, name }): Promise<Answer> => {
    const matches = matcher.opportunitiesFor(id, { top: flags.top }).map(({ id: at, ...match }) => {
      const { id, title } = entries[Number(at)] as Opportunity;
      return { id, title, ...match };
    });
    return { id, name, matches };
  });
}
