import { type CorpusRecord, type Extractor, InputError, messageOf } from 'keysift';
import { isFailure, type ReadFailure, toResult } from 'keysift/node';
import { chunksOf } from '../values.js';

export interface BatchResult {
  /** A JSON line for each record, as `keysift extract --format jsonl` prints it. */
  output: string;
  failed: number;
}

/** Results that become text soon die young, which spares the garbage collector. No service's batch is larger. */
const RECORDS_AT_ONCE = 64;

export async function extractBatch(extractor: Extractor, input: string, needsService: boolean): Promise<BatchResult> {
  const batch = { output: '', failed: 0 };
  for (const lines of chunksOf(input.split('\n'), RECORDS_AT_ONCE)) {
    const { output, failed } = await extractLines(extractor, lines, needsService);
    batch.output += output;
    batch.failed += failed;
  }
  return batch;
}

async function extractLines(extractor: Extractor, lines: string[], needsService: boolean): Promise<BatchResult> {
  const records: (CorpusRecord | ReadFailure)[] = lines.map((line) => JSON.parse(line));
  const documents = records.filter((record): record is CorpusRecord => !isFailure(record));
  const extractions = await extractor.runMany(documents).catch((error) => {
    // A service or a model that fails, as with a wrong key, would fail every document. As a refusal, it ends the job.
    if (needsService) throw new InputError(messageOf(error));
    return Promise.all(documents.map((document) => extractor.run(document).catch((own: Error) => own)));
  });
  let next = 0;
  const results = records.map((record) => (isFailure(record) ? record : toResult(record.id, extractions[next++])));
  return {
    output: results.map((result) => `${JSON.stringify(result)}\n`).join(''),
    failed: results.filter(isFailure).length,
  };
}
