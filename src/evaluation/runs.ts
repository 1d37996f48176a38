import { InputError } from '../errors.js';
import { addUsage, type Price } from '../methods/llm/prices.js';
import type { Keyphrase, Usage } from '../types.js';
import type { Corpus } from './corpus.js';

/** What a tool returned for one document. A line of `keysift extract --format jsonl` is one. */
export interface Prediction {
  id: string;
  /** Best first. */
  keywords?: readonly (string | Pick<Keyphrase, 'phrase'>)[];
  usage?: Usage;
  /** Why the tool gave nothing for this document. */
  error?: string;
}

export interface RecordedRun {
  name: string;
  predictions: readonly Prediction[];
}

/** One tool's answers, in the order of the corpus's documents. A document without an answer scores 0. */
export interface Run {
  name: string;
  phrases: string[][];
  /** The ids of the documents that the run lacks. */
  missing: string[];
  /** The ids in the run that the corpus lacks. */
  unknown: string[];
  failed: { id: string; error: string }[];
  /** Known for the methods that ran here. */
  seconds?: number;
  usage?: Usage;
  /** Zero for an offline method; undefined where it is not known. */
  price?: Price;
}

export const FREE: Price = { input: 0, output: 0 };

export function startRun(name: string): Run {
  return { name, phrases: [], missing: [], unknown: [], failed: [] };
}

/** Adds the answer for the corpus's next document. */
export function addPrediction(run: Run, { id, keywords = [], usage, error }: Prediction): void {
  run.phrases.push(keywords.map((keyword) => (typeof keyword === 'string' ? keyword : keyword.phrase)));
  if (error !== undefined) run.failed.push({ id, error });
  if (!usage) return;
  run.usage ??= { inputTokens: 0, outputTokens: 0 };
  addUsage(run.usage, usage);
}

function byId<Item extends { id: string }>(items: readonly Item[], owner: string): Map<string, Item> {
  const found = new Map<string, Item>();
  for (const item of items) {
    if (found.has(item.id))
      throw new InputError(`${owner} has the id "${item.id}" twice, so it cannot be matched by id.`);
    found.set(item.id, item);
  }
  return found;
}

export function alignRun({ name, predictions }: RecordedRun, corpus: Corpus): Run {
  const records = byId(
    corpus.documents.map(({ record }) => record),
    'The corpus',
  );
  const answers = byId(predictions, `The run ${name}`);
  const run = startRun(name);
  for (const id of records.keys()) {
    const answer = answers.get(id);
    if (!answer) run.missing.push(id);
    addPrediction(run, answer ?? { id });
  }
  if (run.missing.length === records.size) {
    const its = predictions.length === 0 ? 'it is empty' : `its first is "${predictions[0].id}"`;
    throw new InputError(`The run ${name} has no id of the corpus: ${its}, and the corpus's is "${run.missing[0]}".`);
  }
  const unlabelled = new Set(corpus.unlabelled);
  run.unknown = [...answers.keys()].filter((id) => !records.has(id) && !unlabelled.has(id));
  return run;
}
