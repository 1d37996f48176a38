import { InputError } from '../../errors.js';
import { tooLarge } from '../limits.js';
import { OVERLONG_LINE, splitLines } from './lines.js';
import type { Row } from './table.js';

/**
 * Cuts a bibliography into entries at each line that matches `start`, and parses them one by one. So it streams, and a
 * broken entry spoils no other.
 */
export async function* readEntriesOf(
  text: AsyncIterable<string>,
  limit: number,
  start: RegExp,
  parse: (lines: string[], lineNumber: number) => Row[],
): AsyncGenerator<Row[]> {
  let entry: { lines: string[]; lineNumber: number; length: number } | undefined;
  let lineNumber = 0;
  let hasOtherText = false;
  const finish = (): Row[] => {
    if (!entry) return [];
    if (entry.length <= limit) return parse(entry.lines, entry.lineNumber);
    return [{ error: tooLarge(`The entry at line ${entry.lineNumber}`, limit).message }];
  };
  for await (const lines of splitLines(text, limit)) {
    const rows: Row[] = [];
    for (const line of lines) {
      lineNumber++;
      if (line !== OVERLONG_LINE && start.test(line)) {
        rows.push(...finish());
        entry = { lines: [], lineNumber, length: 0 };
      }
      if (entry) {
        entry.length += line === OVERLONG_LINE ? Number.POSITIVE_INFINITY : line.length + 1;
        if (line !== OVERLONG_LINE && entry.length <= limit) entry.lines.push(line);
      } else {
        hasOtherText ||= line === OVERLONG_LINE || line.trim() !== '';
      }
    }
    yield rows;
  }
  if (!entry && hasOtherText) throw new InputError('It holds no entry of a bibliography.');
  yield finish();
}
