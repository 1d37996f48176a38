/** Loads a model file's JSON. Packs load their data on first use, so that a method pays only for what it reads. */
export type ModelLoader = () => Promise<{ default: unknown }>;

/** All that keysift knows about one language. */
export interface LanguagePack {
  code: string;
  /** Folded; see `fold`. */
  stopwords: readonly string[];
  /** Acronyms that are spelt like a stop word. */
  acronyms?: readonly string[];
  /** Two words, one of them a stop word, that belong together. */
  expressions?: readonly string[];
  /** Words whose full stop need not end a sentence. */
  abbreviations?: readonly string[];
  /** Whether a full stop after a small number makes it an ordinal, as in "3. Oktober". */
  dottedOrdinals?: boolean;
  /** What stands before an apostrophe as a word of its own, as in "l'énergie". */
  elisions?: readonly string[];
  /** What stands after an apostrophe as a word of its own, as in "river's". */
  clitics?: readonly string[];
  /** Prepositions that join two noun phrases into one term, as in "réseau de neurones". */
  nounLinks?: readonly string[];
  /** Whether adjectives may follow their noun. */
  trailingAdjectives?: boolean;
  /** The endings of verb forms that may follow a noun as adjectives do. */
  participles?: RegExp;
  /** Whether every noun has a capital, which then says nothing about names. */
  capitalizesNouns?: boolean;
  stem(word: string): string;
  /** A readable normal form for keys. Without it, keys are made of stems. */
  singular?(word: string): string;
  tagger?: ModelLoader;
  frequencies?: ModelLoader;
  sift: ModelLoader;
}

export function wordList(words: string): string[] {
  return words.trim().split(/\s+/);
}
