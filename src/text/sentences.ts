import { classAt, isLowerAt, NEWLINE, SPACE } from './characters.js';
import type { Document } from './document.js';
import { BARRIER, CAPITALIZED, isContent, NUMBER, SENTENCE_START, STOPWORD, TERMINATOR } from './flags.js';

const CLOSERS = '"\'”’»)]」』）';
const LONGEST_ABBREVIATION = 6;
/** Lines shorter than this, three in a row, are a list and not wrapped prose. */
const LIST_LINE = 28;
/** No one wraps prose this wide. */
const UNWRAPPED_LINE = 200;

function isAbbreviation(document: Document, token: number): boolean {
  const { language, flags } = document;
  const length = document.ends[token] - document.starts[token];
  if (length > LONGEST_ABBREVIATION) return false;
  if (length === 1 && flags[token] & CAPITALIZED) return true;
  if (length <= 2 && flags[token] & NUMBER && language.pack.dottedOrdinals) return true;
  return language.abbreviations.has(document.form(token).word.text);
}

function endsSentence(document: Document, token: number, next: number): boolean {
  const { flags, starts, ends } = document;
  const isInitialism = !(flags[token] & BARRIER);
  if (!isInitialism && (document.form(token).text !== '.' || token === 0 || ends[token - 1] !== starts[token]))
    return true;
  // "config.yaml"
  if (starts[next] === ends[token] && isLowerAt(document.form(next).text, 0)) return false;
  // After "Dr." or "U.S.", only a word such as "The" shows that a sentence has begun.
  if ((flags[next] & (CAPITALIZED | STOPWORD)) === (CAPITALIZED | STOPWORD)) return true;
  return !isInitialism && !isAbbreviation(document, token - 1);
}

/** Whether the end of line `line` ends a heading, a list item or a paragraph, and does not just wrap a sentence. */
function endsBlock(widths: number[], line: number, lastFlags: number, nextFlags: number): boolean {
  if (!isContent(lastFlags) && !(lastFlags & NUMBER)) return false;
  const isShort = (at: number) => widths[at] > 0 && widths[at] < LIST_LINE;
  if (isShort(line) && isShort(line + 1) && (isShort(line - 1) || isShort(line + 2))) return true;
  if (!(nextFlags & (CAPITALIZED | NUMBER))) return false;
  return widths[line] > UNWRAPPED_LINE || widths[line] < 0.7 * Math.max(widths[line - 1], widths[line + 1]);
}

function isBlankAt(text: string, index: number): boolean {
  const kind = classAt(text, index);
  return kind === SPACE || kind === NEWLINE;
}

/** Where each line ends, and its width without the blanks around it. An empty line is added at both ends. */
function measureLines(text: string, lineFeed: string): { lineEnds: number[]; widths: number[] } {
  const lineEnds = [-1];
  const widths = [0];
  for (let start = 0; start <= text.length; start = lineEnds[lineEnds.length - 1] + 1) {
    const found = text.indexOf(lineFeed, start);
    let end = found < 0 ? text.length : found;
    lineEnds.push(end);
    while (start < end && isBlankAt(text, start)) start++;
    while (start < end && isBlankAt(text, end - 1)) end--;
    widths.push(end - start);
  }
  widths.push(0);
  return { lineEnds, widths };
}

function markLineBreaks(document: Document, text: string, first: number, end: number): void {
  const lineFeed = text.includes('\n') ? '\n' : '\r';
  if (!text.includes(lineFeed)) return;
  const { flags, starts, ends } = document;
  const { lineEnds, widths } = measureLines(text, lineFeed);
  let line = 1;
  for (let token = first; token < end; token++) {
    if (starts[token] <= lineEnds[line]) continue;
    const from = line;
    while (starts[token] > lineEnds[line]) line++;
    if (token === first || ends[token - 1] > lineEnds[line - 1] + 1) continue;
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
