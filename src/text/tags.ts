/** The Universal Dependencies parts of speech. `Document.tags` holds indexes into this list. */
export const TAG_NAMES = [
  'NOUN',
  'PROPN',
  'ADJ',
  'VERB',
  'ADV',
  'ADP',
  'DET',
  'PRON',
  'AUX',
  'CCONJ',
  'SCONJ',
  'PART',
  'NUM',
  'PUNCT',
  'SYM',
  'INTJ',
  'X',
] as const;

export type TagName = (typeof TAG_NAMES)[number];

export const TAG_COUNT: number = TAG_NAMES.length;
export const NOUN = 0;
export const PROPN = 1;
export const ADJ = 2;
export const VERB = 3;
export const ADV = 4;

export function isNoun(tag: number): boolean {
  return tag <= PROPN;
}

/** A set of tags as bits, for `hasTag`. */
export function tagSet(names: readonly TagName[]): number {
  return names.reduce((set, name) => set | (1 << TAG_NAMES.indexOf(name)), 0);
}

export function hasTag(set: number, tag: number): boolean {
  return (set & (1 << tag)) !== 0;
}
