import { InputError, messageOf } from '../errors.js';
import type { Vocabulary } from '../vocabulary/types.js';
import { decode } from './decode.js';
import { binaryFormatOf } from './formats.js';
import { DEFAULT_LIMITS } from './limits.js';
import type { FileBytes } from './read-options.js';
import { findSources, gather, peek, readBytes, type Source } from './source.js';
import { Thesaurus } from './vocabulary/thesaurus.js';

const SAMPLE_LENGTH = 8192;
const TURTLE =
  /^\s*(?:@prefix\s|@base\s|prefix\s+[\w.-]*:\s*<|base\s+<|(?:<[^<>\s]*>|_:\S+)\s+(?:<[^<>\s]+>|a)\s+[<"_])/im;
const XML = /^\s*<(?:\?xml|!doctype|!--|[\w.-]+:RDF\b)/i;

async function readSource(source: Source): Promise<Vocabulary> {
  const name = source.name.toLowerCase().replace(/\.gz$/, '');
  const bytes = await peek(readBytes(source, DEFAULT_LIMITS), SAMPLE_LENGTH);
  if (binaryFormatOf(Buffer.concat(bytes.head), name.endsWith('.xlsx') ? 'xlsx' : undefined)) {
    const whole = Buffer.concat(await gather(bytes.all, 'The file', DEFAULT_LIMITS.file));
    return (await import('./vocabulary/table.js')).readLabelTable({ name, bytes: whole });
  }

  const { head, all } = await peek(decode(bytes.all), SAMPLE_LENGTH);
  const sample = head.join('').slice(0, SAMPLE_LENGTH);
  if (sample.includes('\0')) throw new InputError('It is not text in a known format. Save it as UTF-8.');
  const thesaurus = new Thesaurus();
  // Thesauri run to gigabytes, so these two are read as a stream.
  if (XML.test(sample)) {
    await (await import('./vocabulary/rdf-xml.js')).readRdfXml(all, thesaurus);
    return thesaurus.concepts();
  }
  if (/\.(?:ttl|nt|n3|nq|trig)$/.test(name) || TURTLE.test(sample)) {
    await (await import('./vocabulary/turtle.js')).readTurtle(all, thesaurus);
    return thesaurus.concepts();
  }
  const text = (await gather(all, 'The file', DEFAULT_LIMITS.file)).join('');
  if (/\.(?:json|jsonld|jsonl|ndjson)$/.test(name) || /^\s*(?:\[\s*["{]|\{\s*")/.test(sample)) {
    return (await import('./vocabulary/json.js')).readJsonVocabulary(text);
  }
  return (await import('./vocabulary/list.js')).readListOrTable(text, name);
}

/**
 * Reads a list of labels, a table of labels and synonyms (CSV, TSV, XLSX, JSON, Parquet), or a SKOS thesaurus (Turtle,
 * N-Triples, RDF/XML, JSON-LD), gzipped or not, for the `vocabulary` option.
 */
export async function readVocabulary(input: string | FileBytes): Promise<Vocabulary> {
  const parts: Vocabulary[] = [];
  for (const source of await findSources(input)) {
    const vocabulary = await readSource(source).catch((error: unknown) => {
      throw new InputError(`${source.name}: ${messageOf(error)}`);
    });
    if (vocabulary.length === 0) throw new InputError(`${source.name}: it holds no labels.`);
    parts.push(vocabulary);
  }
  return parts.flat();
}
