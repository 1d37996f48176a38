import type { Extractor } from '../extractor.js';
import type { CorpusRecord } from '../types.js';
import { addPrediction, type Run, startRun } from './runs.js';

const BATCH_DOCUMENTS = 32;
const COLD_SECONDS = 1;
const PAUSE_EVERY_SECONDS = 0.1;

async function timedPass(
  name: string,
  extractor: Extractor,
  records: readonly CorpusRecord[],
  onBatch?: (documents: number) => void,
): Promise<Run & { seconds: number }> {
  const run = { ...startRun(name), seconds: 0 };
  let nextPause = PAUSE_EVERY_SECONDS;
  for (let first = 0; first < records.length; first += BATCH_DOCUMENTS) {
    const batch = records.slice(first, first + BATCH_DOCUMENTS);
    // The extractor is not shown the known keywords.
    const inputs = batch.map(({ title, text, lang }) => ({ title, text, lang }));
    const start = performance.now();
    const results = await extractor.runMany(inputs);
    run.seconds += (performance.now() - start) / 1000;
    results.forEach((result, index) => {
      const { id } = batch[index];
      addPrediction(run, result instanceof Error ? { id, error: result.message } : { id, ...result });
    });
    onBatch?.(batch.length);
    if (run.seconds < nextPause) continue;
    // Lets a page or a progress bar redraw.
    await new Promise((resolve) => setTimeout(resolve));
    nextPause = run.seconds + PAUSE_EVERY_SECONDS;
  }
  return run;
}

export async function runMethod(
  name: string,
  extractor: Extractor,
  records: readonly CorpusRecord[],
  onBatch: (documents: number) => void,
): Promise<Run> {
  const run = await timedPass(name, extractor, records, onBatch);
  // A short pass mostly times loading and compiling, which whichever method came first would pay for the others.
  const isWorthRepeating = run.seconds < COLD_SECONDS && !run.usage && run.failed.length === 0;
  if (isWorthRepeating) run.seconds = (await timedPass(name, extractor, records)).seconds;
  return run;
}
