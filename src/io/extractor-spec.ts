import { InputError, messageOf } from '../errors.js';
import { analyze, type ExtractOptions } from '../index.js';
import { FrequencyCounter } from '../text/frequencies.js';
import { DEFAULT_LIMITS } from './limits.js';
import { isFailure } from './record-mapper.js';
import { readRecords } from './records.js';
import { findSources, peek, readBytes, readTextFile } from './source.js';

/**
 * Extraction options that name files instead of holding them, so that any thread or process can build the same
 * extractor from them.
 */
export interface ExtractorSpec extends ExtractOptions {
  /** A model from `keysift train`. */
  modelFile?: string;
  /** A saved table of document frequencies, or a collection (a file, a folder or a glob) to count them in. */
  frequenciesFile?: string;
  /** A controlled vocabulary. */
  vocabularyFile?: string;
}

export async function loadOptions(spec: ExtractorSpec): Promise<ExtractOptions> {
  const { modelFile, frequenciesFile, vocabularyFile, ...options } = spec;
  if (vocabularyFile !== undefined)
    options.vocabulary = await (await import('./vocabulary.js')).readVocabulary(vocabularyFile);
  if (modelFile !== undefined) options.model = await readJsonFile(modelFile);
  if (frequenciesFile !== undefined) options.frequencies = await readFrequencies(frequenciesFile, options.lang);
  return options;
}

async function readFrequencies(path: string, lang?: string): Promise<object> {
  const [first] = await findSources(path);
  if (!first.stats) throw new InputError(`${path}: frequencies must come from files, not from a pipe.`);
  const { head } = await peek(readBytes(first, DEFAULT_LIMITS), 100);
  if (/^\{\s*"format":\s*"keysift/.test(Buffer.concat(head).toString('latin1', 0, 100))) return readJsonFile(path);
  const counter = new FrequencyCounter();
  for await (const record of readRecords(path)) {
    if (isFailure(record)) throw new InputError(`${path}: cannot count the words of ${record.id}. ${record.error}`);
    counter.add(await analyze(record, { lang }));
  }
  return counter.table();
}

async function readJsonFile(path: string): Promise<object> {
  const text = await readTextFile(path);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${path} is not a file that keysift saved: ${messageOf(error)}`);
  }
}
