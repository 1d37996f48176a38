import { InputError, messageOf } from '../errors.js';
import type { ExtractOptions } from '../index.js';
import { decode } from './decode.js';
import { DEFAULT_LIMITS } from './limits.js';
import { findSources, gather, readBytes } from './source.js';

/**
 * Extraction options that name files instead of holding them, so that any thread or process can build the same
 * extractor from them.
 */
export interface ExtractorSpec extends ExtractOptions {
  /** A model from `keysift train`. */
  modelFile?: string;
  /** A table of document frequencies. */
  frequenciesFile?: string;
  /** A controlled vocabulary. */
  vocabularyFile?: string;
}

export async function loadOptions(spec: ExtractorSpec): Promise<ExtractOptions> {
  const { modelFile, frequenciesFile, vocabularyFile, ...options } = spec;
  if (modelFile !== undefined) options.model = await readJsonFile(modelFile);
  if (frequenciesFile !== undefined) options.frequencies = await readJsonFile(frequenciesFile);
  return options;
}

/** The whole text of a file, whatever its encoding, gzipped or not. */
export async function readTextFile(path: string): Promise<string> {
  const [source] = await findSources(path);
  if (source.name !== path) throw new InputError(`${path}: name one file.`);
  return (await gather(decode(readBytes(source, DEFAULT_LIMITS)), path, DEFAULT_LIMITS.file)).join('');
}

async function readJsonFile<Value>(path: string): Promise<Value> {
  const text = await readTextFile(path);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${path} is not a file that keysift saved: ${messageOf(error)}`);
  }
}
