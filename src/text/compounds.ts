import { classAt, endOfRun, fold, isDigitAt, isLowerAt, isUpperAt, NEWLINE, SPACE, WORD } from './characters.js';
import type { LanguagePack } from './language-pack.js';

/** What may follow a dot inside a name, as in "Node.js" and "ASP.NET". */
const DOTTED_ENDINGS = /^(?:js|JS|ts|py|net|NET|Net|io|ai|com|org|edu|gov)$/;
/** After these, a line-end hyphen is a suspended one: "short-\nand long-term". */
const CONJUNCTIONS = /^(?:and|or|to|et|ou|und|oder|y|e|o|en|of)$/;
const ADDRESS =
  /(?:[a-z][a-z\d+]{1,12}:\/\/|www\.|mailto:|doi:\s?10\.|10\.\d{4,9}\/|(?:[\w-]{1,63}\.){1,6}(?:com|org|net|edu|gov|io|fr|de|uk|eu)\/)[^\s<>"\u3000-\u9fff\uff00-\uffef]*|[\p{L}\d_.+%'-]{1,64}@[\p{L}\d-]{1,63}(?:\.[\p{L}\d-]{1,63}){1,6}/iuy;

/** The end of the URL, DOI or mail address that starts at `start`, or -1. */
export function endOfAddress(text: string, start: number): number {
  ADDRESS.lastIndex = start;
  if (!ADDRESS.test(text)) return -1;
  let end = ADDRESS.lastIndex;
  while ('.,;:!?)]'.includes(text[end - 1])) end--;
  return end;
}

/** Where the rest of a word stands when the hyphen at `hyphen` breaks it over a line end, or -1. */
function wrappedRest(text: string, hyphen: number): number {
  const lineEnd = endOfRun(text, hyphen + 1, SPACE);
  if (classAt(text, lineEnd) !== NEWLINE) return -1;
  const rest = endOfRun(text, lineEnd + 1, SPACE);
  if (classAt(text, rest) !== WORD) return -1;
  const end = endOfRun(text, rest, WORD);
  return text[end] !== '-' && CONJUNCTIONS.test(text.slice(rest, end)) ? -1 : rest;
}

function endOfApostrophe(text: string, part: number, end: number, pack: LanguagePack): number {
  if (pack.elisions?.includes(fold(text.slice(part, end)))) return -(end + 1);
  const rest = endOfRun(text, end + 1, WORD);
  return rest === end + 1 || pack.clitics?.includes(fold(text.slice(end + 1, rest))) ? end : rest;
}

function endOfDot(text: string, start: number, part: number, end: number): number {
  const rest = endOfRun(text, end + 1, WORD);
  const isLetter = end - part === 1 && !isDigitAt(text, part);
  if (rest > end + 1) {
    if (isDigitAt(text, end - 1) && isDigitAt(text, end + 1)) return rest;
    if (end - part <= 2 && rest === end + 2 && !isDigitAt(text, part) && !isDigitAt(text, end + 1)) return rest;
    return DOTTED_ENDINGS.test(text.slice(end + 1, rest)) ? rest : end;
  }
  if (isLetter && part > start && text[part - 1] === '.') return end + 1;
  const isGenus =
    isLetter && part === start && isUpperAt(text, part) && text[end + 1] === ' ' && isLowerAt(text, end + 2);
  return isGenus ? end + 1 : end;
}

/** An en dash joins names and peers ("Navier–Stokes", "cyber–physical"). Beside a number or a stop word it is a dash. */
function isJoiningDash(text: string, part: number, dash: number, { stopwords }: LanguagePack): boolean {
  const words = [text.slice(part, dash), text.slice(dash + 1, endOfRun(text, dash + 1, WORD))];
  if (words.every((word) => isUpperAt(word, 0))) return true;
  return words.every((word) => !isDigitAt(word, 0) && !stopwords.includes(fold(word)));
}

/** How far the symbol at `end` carries a token on: `end` for not at all, a negative end for "to here and no further". */
function endOfJoint(text: string, start: number, part: number, end: number, pack: LanguagePack): number {
  const followed = classAt(text, end + 1) === WORD;
  switch (text[end]) {
    case '-':
    case '\u2010':
    case '\u2011': {
      const rest = followed ? end + 1 : wrappedRest(text, end);
      return rest < 0 ? end : endOfRun(text, rest, WORD);
    }
    case '\u2013':
      return followed && isJoiningDash(text, part, end, pack) ? endOfRun(text, end + 1, WORD) : end;
    case "'":
    case '’':
      return endOfApostrophe(text, part, end, pack);
    case '.':
      return endOfDot(text, start, part, end);
    case ',':
      return isDigitAt(text, start) && isDigitAt(text, end - 1) && isDigitAt(text, end + 1)
        ? endOfRun(text, end + 1, WORD)
        : end;
    case '&':
      return followed && end - part <= 3 ? endOfRun(text, end + 1, WORD) : end;
    case '/':
      // "I/O" and "TCP/IP" are names; "CPU/GPU" and "and/or" are two words.
      return /^(?:[A-Z]\/[A-Z]|TCP\/IP|CI\/CD|HIV\/AIDS)\b/.test(text.slice(part, end + 6))
        ? endOfRun(text, end + 1, WORD)
        : end;
    case '+':
      if (isDigitAt(text, start)) return end;
      if (text[end + 1] === '+') return endOfRun(text, end + 2, WORD);
      return !followed && isUpperAt(text, part) ? end + 1 : end;
    case '#':
      return !followed && end - part === 1 ? end + 1 : end;
    case '\u200d':
      return endOfRun(text, end + 1, WORD);
    default:
      return end;
  }
}

/** Extends the run of letters from `start` to `firstEnd` over the symbols that belong to a word: IL-6, R&D, C++, Node.js. */
export function endOfCompound(text: string, start: number, firstEnd: number, pack: LanguagePack): number {
  let part = start;
  let end = firstEnd;
  for (;;) {
    const next = endOfJoint(text, start, part, end, pack);
    if (next < 0) return -next;
    if (next === end) return end;
    part = end + 1;
    end = next;
  }
}

/** The end of a token that starts with a symbol: ".NET", the "'s" of "river's", a run of dots, or the symbol alone. */
export function endOfSymbol(text: string, start: number, width: number, pack: LanguagePack): number {
  const symbol = text[start];
  const afterWord = classAt(text, start - 1) === WORD || text[start - 1] === '.';
  if (symbol === "'" || symbol === '’') {
    const end = endOfRun(text, start + 1, WORD);
    if (afterWord && pack.clitics?.includes(fold(text.slice(start + 1, end)))) return end;
  } else if (symbol === '.' && !afterWord && /^net\b/i.test(text.slice(start + 1, start + 5))) {
    return start + 4;
  }
  let end = start + width;
  if (symbol === '.' || symbol === '-') while (text[end] === symbol) end++;
  return end;
}
