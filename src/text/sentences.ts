import { isLowerAt } from './characters.js';
import type { Document } from './document.js';
import { BARRIER, CAPITALIZED, isContent, NUMBER, SENTENCE_START, STOPWORD, TERMINATOR } from './flags.js';

const CLOSERS = '"\'”’»)]」』）';
/** Lines shorter than this, three in a row, are a list and not wrapped prose. */
const LIST_LINE = 28;
/** No one wraps prose this wide. */
const UNWRAPPED_LINE = 200;

function endsSentence(document: Document, token: number, next: number): boolean {
  const { flags, starts, ends } = document;
  const isInitialism = !(flags[token] & BARRIER);
  if (!isInitialism && (document.form(token).text !== '.' || token === 0 || ends[token - 1] !== starts[token]))
    return true;
  // "config.yaml"
  if (starts[next] === ends[token] && isLowerAt(document.form(next).text, 0)) return false;
  const before = document.form(token - 1);
  const isAbbreviated =
    isInitialism ||
    (before.text.length === 1 && before.flags & CAPITALIZED) ||
    (before.text.length <= 2 && before.flags & NUMBER && document.language.pack.dottedOrdinals) ||
    document.language.abbreviations.has(before.word.text);
  // After "Dr." or "U.S.", only a word such as "The" shows that a sentence has begun.
  return !isAbbreviated || (flags[next] & (CAPITALIZED | STOPWORD)) === (CAPITALIZED | STOPWORD);
}

/** Whether the end of line `line` ends a heading, a list item or a paragraph, and does not just wrap a sentence. */
function endsBlock(widths: number[], line: number, lastFlags: number, nextFlags: number): boolean {
  if (!isContent(lastFlags) && !(lastFlags & NUMBER)) return false;
  const isShort = (at: number) => widths[at] > 0 && widths[at] < LIST_LINE;
  if (isShort(line) && isShort(line + 1) && (isShort(line - 1) || isShort(line + 2))) return true;
  if (!(nextFlags & (CAPITALIZED | NUMBER))) return false;
  return widths[line] > UNWRAPPED_LINE || widths[line] < 0.7 * Math.max(widths[line - 1] ?? 0, widths[line + 1]);
}

function markLineBreaks(document: Document, text: string, first: number, end: number): void {
  const lineFeed = text.includes('\n') ? '\n' : '\r';
  if (!text.includes(lineFeed)) return;
  const { flags, starts, ends } = document;
  const lines = text.split(lineFeed);
  const widths = lines.map((line) => line.trim().length);
  let line = 0;
  let lineEnd = lines[0].length;
  for (let token = first; token < end; token++) {
    const from = line;
    while (starts[token] > lineEnd) lineEnd += lines[++line].length + 1;
    if (line === from || token === first || ends[token - 1] > lineEnd - lines[line].length) continue;
    if (line > from + 1 || endsBlock(widths, from, flags[token - 1], flags[token])) flags[token] |= SENTENCE_START;
  }
}

/** Sets SENTENCE_START among the tokens from `first` to `end`, which come from `text`. Capitals are not needed. */
export function markSentences(document: Document, text: string, first: number, end: number): void {
  if (first === end) return;
  const { flags, starts, ends } = document;
  flags[first] |= SENTENCE_START;
  for (let token = first; token < end; token++) {
    if (!(flags[token] & TERMINATOR)) continue;
    const terminator = token;
    while (token + 1 < end && flags[token + 1] & BARRIER) {
      const closes = starts[token + 1] === ends[token] && CLOSERS.includes(document.form(token + 1).text);
      if (!closes && !(flags[token + 1] & TERMINATOR)) break;
      token++;
    }
    if (token + 1 < end && endsSentence(document, terminator, token + 1)) flags[token + 1] |= SENTENCE_START;
  }
  markLineBreaks(document, text, first, end);
}
