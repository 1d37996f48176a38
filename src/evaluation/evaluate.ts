import { oneOf, UsageError } from '../errors.js';
import { createExtractor } from '../index.js';
import { type Price, priceOf } from '../methods/llm/prices.js';
import { methodNames } from '../methods/registry.js';
import type { ExtractOptions } from '../options.js';
import type { CorpusRecord } from '../types.js';
import { prepareCorpus } from './corpus.js';
import { type TesForm, tesForms } from './cost.js';
import { Evaluation } from './evaluation.js';
import { fieldNamed } from './groups.js';
import { type MethodEntry, planMethods } from './method-plans.js';
import { pace } from './pace.js';
import { type Cutoff, type MatchRule, matchRules, type ProtocolName, protocolNamed } from './protocols.js';
import { type Scoring, scoreRuns } from './results.js';
import { runMethod } from './run-method.js';
import { alignRun, FREE, type RecordedRun, type Run } from './runs.js';
import { checkCutoff } from './scorer.js';

export const titleModes = ['with', 'without', 'both'] as const;

export interface EvaluateOptions {
  /** The methods to run and time. */
  methods?: readonly MethodEntry[];
  /** Options for all the methods, each of which gets those that it takes. `lang` also sets the scorer's stemmer. */
  extraction?: ExtractOptions;
  /** Answers that were made earlier, by keysift or by any other tool. */
  runs?: readonly RecordedRun[];
  /** Without it, `standard`. */
  protocol?: ProtocolName;
  /** Without it, the protocol's rules. */
  match?: MatchRule | readonly MatchRule[];
  /** How many phrases count. Methods are asked for the largest. Without it, the protocol's. */
  top?: Cutoff | readonly Cutoff[];
  /** Also score each group of `lang` or of any field, or, with `presence`, present and absent keywords apart. */
  by?: readonly string[];
  /** Whether the methods see the titles. Without it, they do. */
  titles?: (typeof titleModes)[number];
  /** The run that the others are tested against. Without it, the best. */
  baseline?: string;
  /** By the name of a run. Without one, its model's listed price, if any. */
  prices?: Record<string, Price>;
  /** Without it, `corrected`. */
  tes?: TesForm;
  /** Called as each stage works through the documents. */
  onProgress?: (stage: 'extracting' | 'scoring', done: number, total: number) => void;
}

const DEFAULT_LIST_LENGTH = 10;
const WITHOUT_TITLE = ' (no title)';

function distinct<Item>(what: string, items: Item | readonly Item[], check: (item: Item) => Item): Item[] {
  const list = [...new Set(Array.isArray(items) ? items : [items])].map(check);
  if (list.length === 0) throw new UsageError(`The list of ${what} is empty.`);
  return list;
}

function listLength(cutoffs: readonly Cutoff[]): number {
  return Math.max(...cutoffs.map((cutoff) => (cutoff === 'all' ? DEFAULT_LIST_LENGTH : cutoff)));
}

/** A recording is free if it is named after an offline method, as `yake` and `pke-textrank` are. */
function priceOfRecording(name: string): Price | undefined {
  const words = name.toLowerCase().split(/[^a-z]+/);
  const isOffline = !words.includes('llm') && methodNames.some((method) => words.includes(method));
  return priceOf(name.slice(name.lastIndexOf('/') + 1)) ?? (isOffline ? FREE : undefined);
}

function priceOfMethod({ method, llm, encoder }: ExtractOptions, usesModel: boolean): Price | undefined {
  if (usesModel && method !== 'llm' && typeof encoder === 'object' && 'url' in encoder && encoder.url) return undefined;
  return method === 'llm' && llm ? (llm.price ?? priceOf(llm.model)) : FREE;
}

function checkNames(names: readonly string[], { baseline, prices = {} }: EvaluateOptions): void {
  if (names.length === 0) throw new UsageError('There is nothing to score. Name methods or recorded runs.');
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated !== undefined) throw new UsageError(`Two runs are named "${repeated}". Give one another name.`);
  if (baseline !== undefined) oneOf('baseline', baseline, names);
  for (const name of Object.keys(prices)) oneOf('run to price', name, names);
}

/** Runs methods on the documents, and scores them and any recorded runs against the documents' known keywords. */
export async function evaluate(records: readonly CorpusRecord[], options: EvaluateOptions): Promise<Evaluation> {
  const { methods = [], extraction = {}, runs: recordings = [], prices = {}, onProgress } = options;
  const protocol = protocolNamed(options.protocol);
  const titles = oneOf('choice of titles', options.titles ?? 'with', titleModes);
  const tesForm = oneOf('form of TES', options.tes ?? 'corrected', tesForms);
  const corpus = await prepareCorpus(records, protocol, extraction.lang);
  const scoring: Scoring = {
    protocol,
    match: distinct('match rules', options.match ?? protocol.match, (rule) => oneOf('match rule', rule, matchRules)),
    top: distinct('cutoffs', options.top ?? (extraction.top ? 'all' : protocol.top), checkCutoff),
    by: [...new Set(options.by?.map((field) => fieldNamed(field, corpus.documents)))],
    baseline: options.baseline,
  };

  // Everything that can be refused is, before the first document costs time or money.
  if (titles !== 'with' && methods.length === 0)
    throw new UsageError('Titles can be hidden only from methods that run here.');
  const plans = await planMethods(methods, { ...extraction, top: extraction.top ?? listLength(scoring.top) }, protocol);
  const titled = corpus.documents.map(({ record }) => record);
  const untitled = titled.map((record) => ({ ...record, title: undefined }));
  const passes = [];
  for (const { name, options: own, usesModel } of plans) {
    const pass = { extractor: await createExtractor(own), price: priceOfMethod(own, usesModel), usesModel };
    if (titles !== 'without') passes.push({ ...pass, name, records: titled });
    if (titles !== 'with')
      passes.push({ ...pass, name: name + (titles === 'both' ? WITHOUT_TITLE : ''), records: untitled });
  }
  const recorded = recordings.map((run): Run => ({ ...alignRun(run, corpus), price: priceOfRecording(run.name) }));
  checkNames(
    [...passes, ...recorded].map(({ name }) => name),
    options,
  );

  const runs: Run[] = [];
  const step = pace(passes.length * titled.length, (done, total) => onProgress?.('extracting', done, total));
  for (const pass of passes) runs.push({ ...(await runMethod(pass, pass.records, step)), price: pass.price });
  runs.push(...recorded);
  for (const run of runs) if (Object.hasOwn(prices, run.name)) run.price = prices[run.name];
  const scores = await scoreRuns(corpus.documents, runs, scoring, (done, total) =>
    onProgress?.('scoring', done, total),
  );
  return new Evaluation(corpus, runs, scoring, tesForm, scores);
}
