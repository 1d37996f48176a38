import { distance } from 'fastest-levenshtein';

const SURROGATE = /[\uD800-\uDFFF]/;

/** One bit for each kind of character in `text`, for `isWithinDistance`. */
function characterMask(text: string): number {
  let mask = 0;
  for (let index = 0; index < text.length; index++) mask |= 1 << (text.charCodeAt(index) & 31);
  return mask;
}

function hasMoreBitsThan(bits: number, limit: number): boolean {
  let rest = bits;
  for (let cleared = 0; cleared < limit; cleared++) rest &= rest - 1;
  return rest !== 0;
}

/** Respells both strings with one code unit for each character, so that "𝛼" counts as one edit and not as two. */
function narrowed(first: string, second: string): [string, string] {
  const alphabet = [...new Set(first + second)];
  const narrow = (text: string) => Array.from(text, (char) => String.fromCharCode(alphabet.indexOf(char))).join('');
  return [narrow(first), narrow(second)];
}

export interface Spelling {
  text: string;
  mask: number;
  hasSurrogates: boolean;
}

export function spellingOf(text: string): Spelling {
  return { text, mask: characterMask(text), hasSurrogates: SURROGATE.test(text) };
}

/** Whether at most `limit` insertions, deletions and substitutions turn one spelling into the other. */
export function isWithinDistance(first: Spelling, second: Spelling, limit: number): boolean {
  if (first.hasSurrogates || second.hasSurrogates) return distance(...narrowed(first.text, second.text)) <= limit;
  // Each character that only one side has costs an edit, which settles most pairs without the full computation.
  return (
    Math.abs(first.text.length - second.text.length) <= limit &&
    !hasMoreBitsThan(first.mask & ~second.mask, limit) &&
    !hasMoreBitsThan(second.mask & ~first.mask, limit) &&
    distance(first.text, second.text) <= limit
  );
}
