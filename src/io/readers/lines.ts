/** Stands for a line past the limit, whose text was dropped as it came. */
export const OVERLONG_LINE = Symbol('overlong line');

export type Line = string | typeof OVERLONG_LINE;

/** Splits text at any kind of line end, and never holds much more than `limit` characters. */
export async function* splitLines(text: AsyncIterable<string> | string[], limit: number): AsyncGenerator<Line[]> {
  let unfinished = '';
  let dropping = false;
  let afterReturn = false;
  for await (const whole of text) {
    if (whole === '') continue;
    const chunk: string = afterReturn && whole.startsWith('\n') ? whole.slice(1) : whole;
    afterReturn = chunk.endsWith('\r');
    const pieces = chunk.includes('\r') ? chunk.split(/\r\n?|\n/) : chunk.split('\n');
    const lines: Line[] = [];
    for (const [index, piece] of pieces.entries()) {
      if (!dropping) unfinished += piece;
      if (unfinished.length > limit) {
        lines.push(OVERLONG_LINE);
        unfinished = '';
        dropping = true;
      }
      if (index === pieces.length - 1) break;
      if (!dropping) lines.push(unfinished);
      unfinished = '';
      dropping = false;
    }
    if (lines.length > 0) yield lines;
  }
  if (unfinished !== '') yield [unfinished];
}
