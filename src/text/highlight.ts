import { oneOf } from '../errors.js';
import type { Keyphrase, Occurrence } from '../types.js';
import { escapeHtml } from './escape.js';

export interface HighlightOptions {
  /** `html` (the default) escapes the text and uses `<mark>`; `ansi` uses a terminal's reverse video. */
  format?: 'html' | 'ansi';
  /** Which field `text` is. Default: `text`. */
  field?: Occurrence['field'];
}

export interface TextPiece<Phrase> {
  text: string;
  /** The keyphrase that this piece spells, if any. */
  keyphrase?: Phrase;
}

/** Cuts `text` at its keyphrases. Joined, the pieces give the text back. Of overlapping phrases the first and longest wins. */
export function splitAtKeyphrases<Phrase extends Pick<Keyphrase, 'occurrences'>>(
  text: string,
  keyphrases: readonly Phrase[],
  field: Occurrence['field'] = 'text',
): TextPiece<Phrase>[] {
  const marks = keyphrases
    .flatMap((keyphrase) => keyphrase.occurrences.map((occurrence) => ({ ...occurrence, keyphrase })))
    .filter((mark) => mark.field === field && mark.start < text.length)
    .sort((a, b) => a.start - b.start || b.end - a.end);
  const pieces: TextPiece<Phrase>[] = [];
  let done = 0;
  for (const { start, end, keyphrase } of marks) {
    if (start < done) continue;
    if (start > done) pieces.push({ text: text.slice(done, start) });
    pieces.push({ text: text.slice(start, end), keyphrase });
    done = end;
  }
  if (done < text.length) pieces.push({ text: text.slice(done) });
  return pieces;
}

/** Marks the keyphrases in `text`, and changes nothing else about it. */
export function highlight(
  text: string,
  keyphrases: readonly Pick<Keyphrase, 'occurrences'>[],
  { format = 'html', field }: HighlightOptions = {},
): string {
  const isHtml = oneOf('highlight format', format, ['html', 'ansi']) === 'html';
  const [open, close] = isHtml ? ['<mark>', '</mark>'] : ['\x1b[7m', '\x1b[27m'];
  return splitAtKeyphrases(text, keyphrases, field)
    .map((piece) => {
      const content = isHtml ? escapeHtml(piece.text) : piece.text;
      return piece.keyphrase ? open + content + close : content;
    })
    .join('');
}
