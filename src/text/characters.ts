/** What the tokeniser makes of a character. 0 means "not looked up yet", and only WORD is odd. */
export const WORD = 1;
export const SPACE = 2;
export const NEWLINE = 4;
/** A letter of a script that is written without spaces between words. */
export const UNSPACED = 6;
export const SYMBOL = 8;
/** The first half of a surrogate pair: the class depends on the second. */
const PAIR = 10;

const UNSPACED_SCRIPT =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ーｰﾞﾟ]/u;
const WORD_CHARACTER = /[\p{L}\p{M}\p{N}_]|\u00ad|\u200c/u;
const EMOJI_MARK = /[\ufe00-\ufe0f]|\u20e3/;

function classify(character: string): number {
  if (/[\n\f\u0085\u2028\u2029]/.test(character)) return NEWLINE;
  if (/[\s\u200b\u200e\u200f]/.test(character)) return SPACE;
  if (!WORD_CHARACTER.test(character) || EMOJI_MARK.test(character)) return SYMBOL;
  return UNSPACED_SCRIPT.test(character) ? UNSPACED : WORD;
}

/** The class of each UTF-16 unit, filled in as units turn up. Hot loops read it and fall back on `classAt`. */
export const classes = new Uint8Array(0x10000).fill(PAIR, 0xd800, 0xdc00);
for (let code = 33; code < 127; code++) {
  const lower = code | 32;
  classes[code] = (lower >= 97 && lower <= 122) || (code >= 48 && code <= 57) || code === 95 ? WORD : SYMBOL;
}
classes[32] = SPACE;
classes[10] = NEWLINE;

const { charCodeAt } = String.prototype;

/** `text.charCodeAt(index)`. V8 has many kinds of string, and a call that has met five of them is no longer inlined. */
export function codeAt(text: string, index: number): number {
  return charCodeAt.call(text, index);
}

/** The class of the character at `index`; SPACE outside the text. */
export function classAt(text: string, index: number): number {
  if (index < 0 || index >= text.length) return SPACE;
  const code = codeAt(text, index);
  const known = classes[code];
  if (known === PAIR) return classify(text.slice(index, index + widthAt(text, index)));
  if (known !== 0) return known;
  classes[code] = classify(text[index]);
  return classes[code];
}

/** How many UTF-16 units the character at `index` takes. */
export function widthAt(text: string, index: number): number {
  return (text.codePointAt(index) ?? 0) > 0xffff ? 2 : 1;
}

/** Where the run of characters of class `kind` that starts at `index` ends. */
export function endOfRun(text: string, index: number, kind: number): number {
  let end = index;
  const { length } = text;
  while (end < length && classAt(text, end) === kind)
    end += classes[codeAt(text, end)] === PAIR ? widthAt(text, end) : 1;
  return end;
}

export function isDigitAt(text: string, index: number): boolean {
  return text[index] >= '0' && text[index] <= '9';
}

export function isLowerAt(text: string, index: number): boolean {
  const character = text.charAt(index);
  return character !== character.toUpperCase();
}

export function isUpperAt(text: string, index: number): boolean {
  const character = text.charAt(index);
  return character !== character.toLowerCase();
}

/** The spelling that words are compared by: lower case, composed accents, no ligatures, one kind of hyphen and apostrophe. */
export function fold(text: string): string {
  if (!/[^ -~]/.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKC')
    .replace(/İ/g, 'i')
    .toLowerCase()
    .replace(/[’ʼ]/g, "'")
    .replace(/[\u2010\u2011\u2013]/g, '-')
    .replace(/\u00ad/g, '');
}
