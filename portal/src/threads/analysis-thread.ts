import { describeMethod, InputError, kindOf, summarize, type TextRecord } from 'keysift';
import { suggestInterests } from 'keysift/matching';
import { type FileBytes, loadRecords, readTable } from 'keysift/node';
import { workerData } from 'piscina';
import type { Config } from '../config.js';
import { asRefusal } from '../errors.js';
import { createExtractors } from '../extraction/extractors.js';
import type { ExtractRequest } from '../extraction/schemas.js';
import { extractBatch } from '../jobs/extract-batch.js';
import type { JobOptions } from '../jobs/schemas.js';
import { type Collection, storeCollection } from '../jobs/store-collection.js';
import { type EditedText, editedKeyphrases } from '../opportunities/keyphrases.js';
import { CALL_HEADERS, callsOfTable } from '../opportunities/read-table.js';
import type { ImportOptions } from '../opportunities/schemas.js';
import { harvestPublications, readPublications } from '../researchers/read-publications.js';
import { readResearchers } from '../researchers/read-roster.js';
import { serveTasks } from './pool.js';

const config: Config = workerData;
const extractorFor = createExtractors(config);

/** A call's topics are whole phrases, as an indexer would list them, not an author's few keywords. */
async function callExtractor(method: string) {
  const { takes } = await describeMethod(method);
  return extractorFor(takes.includes('style') ? { method, style: 'index' } : { method });
}

const tasks = {
  /** Each request gets its answer as JSON text, or its own refusal or fault. */
  extract: (requests: ExtractRequest[]) =>
    Promise.all(
      requests.map(async ({ title, text, ...options }) => {
        try {
          const { lang, keywords } = await (await extractorFor(options)).run({ title, text });
          return JSON.stringify({ lang, keywords });
        } catch (error) {
          const refusal = asRefusal(error);
          return refusal ? { code: refusal.code, message: refusal.message } : { fault: error };
        }
      }),
    ),

  async explain({ title, text, ...options }: ExtractRequest) {
    const extractor = await extractorFor(options);
    const started = performance.now();
    return { ...(await extractor.explain({ title, text })), ms: performance.now() - started };
  },

  summarize: ({ sentences, lang, ...record }: TextRecord & { sentences: number }) =>
    summarize(record, { sentences, lang }),

  callKeyphrases: (calls: (EditedText & { method: string })[]) =>
    Promise.all(calls.map(async (call) => editedKeyphrases(await callExtractor(call.method), call))),

  suggestInterests: ({
    publications,
    except,
  }: {
    publications: Parameters<typeof suggestInterests>[0];
    except: string[];
  }) => suggestInterests(publications, { top: 12, except }),

  async readDocument(file: FileBytes) {
    const records = await loadRecords(file);
    if (records.length > 1) throw new InputError(`${file.name} holds ${records.length} documents, and one is needed.`);
    if (!records[0]?.text.trim()) throw new InputError(`${file.name} holds no text.`);
    // Encoded here, since megabytes of JSON would hold up the server's own thread.
    return new TextEncoder().encode(JSON.stringify({ title: records[0].title ?? '', text: records[0].text }));
  },

  readCalls: async ({ file, options }: { file: FileBytes; options: ImportOptions }) =>
    callsOfTable(await readTable(file, { headerNames: CALL_HEADERS }), options),

  readPublications,
  readResearchers,
  harvestPublications: (request: Parameters<typeof harvestPublications>[1]) => harvestPublications(config, request),

  async storeCollection(collection: Collection) {
    // Wrong options should refuse the job now, not fail it later.
    if (kindOf(collection.options.method) === 'plain') await extractorFor(collection.options);
    return storeCollection(config, collection);
  },

  async extractBatch({ options, input }: { options: JobOptions; input: string }) {
    return extractBatch(await extractorFor(options), input, kindOf(options.method) !== 'plain');
  },
};

export type AnalysisTasks = typeof tasks;
export default serveTasks(tasks);
