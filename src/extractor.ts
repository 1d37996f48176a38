import type { Ranker, Settings } from './methods/method.js';
import { defaultMethod, loadMethod, type MethodName } from './methods/registry.js';
import { type ExtractOptions, resolveSettings } from './options.js';
import { Bans } from './ranking/bans.js';
import type { Ranking } from './ranking/ranking.js';
import { type SelectionRules, selectKeyphrases } from './ranking/selection.js';
import { withScratch } from './text/arrays.js';
import type { Document } from './text/document.js';
import { checkRecord, type Language, toRecord } from './text/language.js';
import type { LanguageSource } from './text/language-source.js';
import type { DocumentInput, ExplainedKeyphrase, Extraction, Keyphrase, TextRecord } from './types.js';
import type { Guide } from './vocabulary/guide.js';

/** A method with its options, loaded once for any number of documents. */
export interface Extractor {
  extract(document: DocumentInput): Promise<Keyphrase[]>;
  /** In the input's order. The first document that fails rejects the call. */
  extractMany(documents: Iterable<DocumentInput>): Promise<Keyphrase[][]>;
  /** As `extract`, with the language and any cost. */
  run(document: DocumentInput): Promise<Extraction>;
  /** A document that fails has its error in its place. Only what would fail them all, such as a wrong key, rejects the call. */
  runMany(documents: Iterable<DocumentInput>): Promise<(Extraction | Error)[]>;
  /** As `run`, with what each feature gave to each phrase's score. */
  explain(document: DocumentInput): Promise<Extraction<ExplainedKeyphrase>>;
}

/** An extractor, with the insides that summaries and explanations read. */
export interface Engine {
  extractor: Extractor;
  method: MethodName;
  settings: Settings;
  /** As `run` or `explain`, beside the document as the method read it. */
  inspect(input: DocumentInput, explained: boolean): Promise<{ document: Document; extraction: Extraction }>;
}

/** Everything that one language's documents go through. */
interface Pipeline {
  language: Language;
  rules: SelectionRules;
  ranker: Ranker;
  guide?: Guide;
}

interface Waiting {
  index: number;
  document: Document;
}

/** How many analysed documents wait for a method that ranks in batches. */
const BATCH = 512;

export async function buildExtractor(languages: LanguageSource, options: ExtractOptions): Promise<Extractor> {
  return (await buildEngine(languages, options)).extractor;
}

export async function buildEngine(languages: LanguageSource, options: ExtractOptions): Promise<Engine> {
  const name = options.method ?? defaultMethod;
  const method = await loadMethod(name);
  const settings = resolveSettings(name, method, options);
  const { lang, stopwords, extraStopwords } = options;
  const guides =
    options.vocabulary === undefined
      ? undefined
      : (await import('./vocabulary/guides.js')).createGuides(options, settings);
  const rankerFor = await method.create(guides ? { ...settings, findLabels: guides.findLabels } : settings);
  const ready = new Map<string, Pipeline>();
  const opening = new Map<string, Promise<Pipeline>>();

  async function open(code: string): Promise<Pipeline> {
    let language = await languages.load(code);
    if (stopwords || extraStopwords?.length) language = language.withStopwords(stopwords, extraStopwords);
    if (method.needsTags || settings.candidates === 'noun-phrases') await language.loadTagger();
    const rules = { merge: settings.merge, bans: new Bans(settings.exclude, language) };
    const guide = await guides?.open(language, rules);
    const pipeline = { language, rules, guide, ranker: await rankerFor(language, { ...rules, labels: guide?.labels }) };
    ready.set(code, pipeline);
    return pipeline;
  }

  function pipelineFor(code: string): Pipeline | Promise<Pipeline> {
    if (!opening.has(code)) opening.set(code, open(code));
    return ready.get(code) ?? (opening.get(code) as Promise<Pipeline>);
  }

  /** Synchronous once the language is loaded: an `await` for each step would cost the fastest methods a tenth of their time. */
  function pipelineOf(record: TextRecord): Pipeline | Promise<Pipeline> {
    const code = lang ?? languages.codeOf(record);
    return typeof code === 'string' ? pipelineFor(code) : code.then(pipelineFor);
  }

  function analyze({ language, rules }: Pipeline, record: TextRecord): Document {
    const document = language.analyze(record);
    rules.bans.cutOut(document);
    return document;
  }

  function finish({ language, rules, guide }: Pipeline, ranking: Ranking, explained: boolean): Extraction {
    const keywords = guide?.select(ranking, explained) ?? selectKeyphrases(ranking, rules, settings.top, explained);
    return ranking.usage ? { lang: language.code, keywords, usage: ranking.usage } : { lang: language.code, keywords };
  }

  function runIn(pipeline: Pipeline, record: TextRecord, explained: boolean): Extraction | Promise<Extraction> {
    const { ranker } = pipeline;
    if (ranker.rankMany)
      return ranker.rank(analyze(pipeline, record)).then((done) => finish(pipeline, done, explained));
    return withScratch(() => finish(pipeline, ranker.rank(analyze(pipeline, record)), explained));
  }

  async function run(input: DocumentInput, explained: boolean): Promise<Extraction> {
    const record = toRecord(input);
    const found = pipelineOf(record);
    return runIn(found instanceof Promise ? await found : found, record, explained);
  }

  async function runMany(inputs: Iterable<DocumentInput>): Promise<(Extraction | Error)[]> {
    const results: (Extraction | Error)[] = [];
    const waiting = new Map<Pipeline, Waiting[]>();
    const flush = async (pipeline: Pipeline, batch: Waiting[]) => {
      waiting.delete(pipeline);
      const rankings = await pipeline.ranker.rankMany?.(batch.map(({ document }) => document));
      rankings?.forEach((ranking, place) => {
        results[batch[place].index] = ranking instanceof Error ? ranking : finish(pipeline, ranking, false);
      });
    };
    let index = 0;
    for (const input of inputs) {
      const at = index++;
      const record = checkRecord(input);
      if (record instanceof Error) {
        results[at] = record;
        continue;
      }
      const found = pipelineOf(record);
      const pipeline = found instanceof Promise ? await found : found;
      if (!pipeline.ranker.rankMany) {
        results[at] = await runIn(pipeline, record, false);
        continue;
      }
      const batch = waiting.get(pipeline) ?? [];
      waiting.set(pipeline, batch);
      if (batch.push({ index: at, document: analyze(pipeline, record) }) === BATCH) await flush(pipeline, batch);
    }
    for (const [pipeline, batch] of waiting) await flush(pipeline, batch);
    return results;
  }

  async function inspect(input: DocumentInput, explained: boolean) {
    const record = toRecord(input);
    const pipeline = await pipelineOf(record);
    const document = analyze(pipeline, record);
    return { document, extraction: finish(pipeline, await pipeline.ranker.rank(document), explained) };
  }

  if (lang !== undefined) await pipelineFor(lang);
  const extractor: Extractor = {
    extract: async (document) => (await run(document, false)).keywords,
    extractMany: async (documents) =>
      (await runMany(documents)).map((result) => {
        if (result instanceof Error) throw result;
        return result.keywords;
      }),
    run: (document) => run(document, false),
    runMany,
    explain: (document) => run(document, true) as Promise<Extraction<ExplainedKeyphrase>>,
  };
  return { extractor, method: name, settings, inspect };
}
