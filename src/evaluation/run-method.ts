import type { Extractor } from '../extractor.js';
import type { CorpusRecord, TextRecord } from '../types.js';
import type { Step } from './pace.js';
import { addPrediction, type Run, startRun } from './runs.js';

const BATCH_DOCUMENTS = 32;
const COLD_SECONDS = 2;

async function timeBatch(extractor: Extractor, inputs: TextRecord[]) {
  const start = performance.now();
  const results = await extractor.runMany(inputs);
  return { results, seconds: (performance.now() - start) / 1000 };
}

/**
 * Runs and times a method. Its first seconds, and each new language, go to loading and compiling, which whichever
 * method came first would pay for the others; so those documents are timed again. A neural model is spared that: its
 * cache would answer, or its bill grow.
 */
export async function runMethod(
  { name, extractor, usesModel }: { name: string; extractor: Extractor; usesModel: boolean },
  records: readonly CorpusRecord[],
  step: Step,
): Promise<Run> {
  const run = { ...startRun(name), seconds: 0 };
  const cold: { inputs: TextRecord[]; seconds: number }[] = [];
  const languages = new Set<string>();
  for (let first = 0; first < records.length; first += BATCH_DOCUMENTS) {
    const batch = records.slice(first, first + BATCH_DOCUMENTS);
    // The extractor is not shown the known keywords.
    const inputs = batch.map(({ title, text, lang }) => ({ title, text, lang }));
    const { results, seconds } = await timeBatch(extractor, inputs);
    const knownLanguages = languages.size;
    results.forEach((result, index) => {
      const { id } = batch[index];
      if (!(result instanceof Error)) languages.add(result.lang);
      addPrediction(run, result instanceof Error ? { id, error: result.message } : { id, ...result });
    });
    const isCold = run.seconds < COLD_SECONDS || languages.size > knownLanguages;
    if (isCold && !usesModel) cold.push({ inputs, seconds });
    run.seconds += seconds;
    await step(batch.length);
  }
  for (const { inputs, seconds } of cold) run.seconds += (await timeBatch(extractor, inputs)).seconds - seconds;
  return run;
}
