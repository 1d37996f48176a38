import { basename } from 'node:path';
import { Command, Option } from 'commander';
import { oneOf } from '../errors.js';
import { tesForms } from '../evaluation/cost.js';
import { type EvaluateOptions, evaluate, titleModes } from '../evaluation/evaluate.js';
import { type Cutoff, matchRules, protocolNames } from '../evaluation/protocols.js';
import { loadLabelledCorpus } from '../io/labelled-corpus.js';
import { checkOutput, writeOutput } from '../io/output.js';
import { loadRuns } from '../io/recorded-runs.js';
import { commaList, cutoffs, methodEntries, prices } from './eval-flags.js';
import { formatDocuments, formatReport, REPORT_FORMATS, type ReportFormat } from './eval-output.js';
import { addExtractionFlags, type ExtractionFlags, extractOptions, filesOf } from './extraction-flags.js';
import { addInputFlags, type InputFlags, readOptionsOf } from './input-flags.js';
import { addOutputFlags, OUTPUT_FORMATS, type OutputFlags, warn } from './output.js';
import { startProgress } from './progress.js';

interface EvalFlags
  extends Omit<ExtractionFlags, 'method' | 'top'>,
    InputFlags,
    OutputFlags<ReportFormat>,
    Pick<EvaluateOptions, 'protocol' | 'by' | 'titles' | 'baseline' | 'tes'> {
  method?: string[];
  run?: string[];
  match?: string[];
  top?: (Cutoff | 'auto')[];
  price?: EvaluateOptions['prices'];
  perDocument?: boolean;
}

const EXAMPLES = `
Examples:
  keysift eval papers.csv                                  every offline method, ranked
  keysift eval papers.jsonl --method sift yake --top 5,10  two methods at two cutoffs
  keysift eval papers.jsonl --method yake yake:window=3    one method with two settings
  keysift eval papers.jsonl --by lang,presence             by language; present and absent keywords
  keysift eval papers.jsonl --run gpt-4o.jsonl --method sift --protocol hal -o report.html

Name the corpus first: --method, --run and --match take every word up to the next flag.`;

async function run(paths: string[], { method, top, ...flags }: EvalFlags): Promise<void> {
  const documentFormat = flags.perDocument && oneOf('format for --per-document', flags.format, OUTPUT_FORMATS);
  const match = flags.match?.map((rule) => oneOf('match rule', rule, matchRules));
  const methods = methodEntries(method ?? (flags.run ? [] : ['all']));
  const inputs = [...paths, ...(flags.run ?? []), ...filesOf(flags)];
  await checkOutput(flags.output, { inputs });

  const { records, strayKeys } = await loadLabelledCorpus(paths, readOptionsOf(flags));
  for (const path of strayKeys) warn(`${path} has no document, and is left out.`);
  const methodNames = methods.map(({ name }) => name);
  const runs = await loadRuns(flags.run ?? [], methodNames);
  const extraction = await extractOptions({ ...flags, top: top?.includes('auto') ? 'auto' : undefined });

  const bars = { extracting: startProgress('extractions'), scoring: startProgress('scored') };
  const shown = { extracting: 0, scoring: 0 };
  const { protocol, by, titles, baseline, tes } = flags;
  const evaluation = await evaluate(records, {
    ...{ methods, extraction, runs, protocol, match, by, titles, baseline, tes },
    top: top?.map((cutoff) => (cutoff === 'auto' ? 'all' : cutoff)),
    prices: flags.price,
    onProgress(stage, done, total) {
      bars[stage].advance(done - shown[stage], done / total);
      shown[stage] = done;
      if (stage === 'extracting' && done === total) bars.extracting.stop();
    },
  }).finally(() => {
    for (const bar of Object.values(bars)) bar.stop();
  });

  const report = documentFormat
    ? formatDocuments(evaluation, documentFormat)
    : await formatReport(evaluation, flags.format, paths.map((path) => basename(path)).join(', '));
  await writeOutput(flags.output, report, { inputs });
  for (const warning of evaluation.warnings) warn(warning);
  if (evaluation.runs.some(({ name, failed }) => failed.length > 0 && methodNames.includes(name))) process.exitCode = 1;
}

export const command = new Command('eval')
  .description("Scores methods, and recorded runs, against a corpus's known keywords.")
  .argument('<corpus...>', 'files with a keyword field or column, or folders that hold docsutf8/ and keys/')
  .optionsGroup('What to compare:')
  .option('-m, --method <name...>', 'methods to run, as NAME or NAME:SETTING=VALUE (default: all the offline ones)')
  .option('--run <file...>', 'recorded runs: JSON Lines of id and keywords')
  .addOption(new Option('--titles <choice>', 'whether the methods see the titles (default: with)').choices(titleModes))
  .optionsGroup('Scoring:')
  .addOption(new Option('--protocol <name>', 'whose way of scoring (default: standard)').choices(protocolNames))
  .option('--match <rule...>', "exact, stem, levenshtein:0 to 4, partial, loose (default: the protocol's)", commaList)
  .option('-n, --top <n,...>', "how many phrases count: numbers, all, or auto (default: the protocol's)", cutoffs)
  .option('--by <field,...>', 'also score by lang, by any field, or by presence in the text', commaList)
  .option('--baseline <run>', 'the run that the others are tested against (default: the best)')
  .option('--price <run=in,out>', "a run's price in dollars per million tokens; may be repeated", prices)
  .addOption(new Option('--tes <form>', 'the Token Efficiency Score (default: corrected)').choices(tesForms))
  .option('--per-document', "print each document's scores, hits and misses instead")
  .addHelpText('after', EXAMPLES)
  .action(run);
addInputFlags(addExtractionFlags(addOutputFlags(command, REPORT_FORMATS), { omit: ['method', 'top'] }));
