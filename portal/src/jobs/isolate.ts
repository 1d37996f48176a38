import type { BatchResult } from './extract-batch.js';

export function failAll(input: string, error: string): BatchResult {
  const lines = input.split('\n').map((line) => `${JSON.stringify({ id: JSON.parse(line).id, error })}\n`);
  return { output: lines.join(''), failed: lines.length };
}

/**
 * Runs a batch of lines so that a record which crashes or hangs its thread fails alone: a batch that goes wrong is
 * halved until that record is found. `attempt` gives a result, or else what went wrong.
 */
export async function isolatingFaults(
  input: string,
  attempt: (input: string) => Promise<BatchResult | string>,
): Promise<BatchResult> {
  const outcome = await attempt(input);
  if (typeof outcome !== 'string') return outcome;
  const lines = input.split('\n');
  if (lines.length === 1) return failAll(input, outcome);
  const first = await isolatingFaults(lines.splice(0, lines.length >> 1).join('\n'), attempt);
  const second = await isolatingFaults(lines.join('\n'), attempt);
  return { output: first.output + second.output, failed: first.failed + second.failed };
}
