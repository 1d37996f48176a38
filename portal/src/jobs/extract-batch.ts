import { type CorpusRecord, type Extractor, InputError, messageOf } from 'keysift';
import { isFailure, type ReadFailure } from 'keysift/node';

export interface BatchResult {
  /** A JSON line for each record, as `keysift extract --format jsonl` prints it. */
  output: string;
  failed: number;
}

export async function extractBatch(loadExtractor: () => Promise<Extractor>, input: string): Promise<BatchResult> {
  const records: (CorpusRecord | ReadFailure)[] = input.split('\n').map((line) => JSON.parse(line));
  const documents = records.filter((record): record is CorpusRecord => !isFailure(record));
  // Only what would fail every document, such as a wrong key, rejects. As a refusal, it ends the job.
  const extractions = await loadExtractor()
    .then((extractor) => extractor.runMany(documents))
    .catch((error) => Promise.reject(new InputError(messageOf(error))));
  let next = 0;
  const results = records.map((record) => {
    if (isFailure(record)) return record;
    const { id } = record;
    const extraction = extractions[next++];
    return extraction instanceof Error
      ? { id, error: extraction.message }
      : { id, lang: extraction.lang, keywords: extraction.keywords };
  });
  return {
    output: results.map((result) => `${JSON.stringify(result)}\n`).join(''),
    failed: results.filter(isFailure).length,
  };
}
