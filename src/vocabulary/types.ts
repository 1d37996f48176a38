/** A value for every language, or one for each language by its code. The code `und` stands for every language. */
export type ByLanguage<Value> = Value | Readonly<Record<string, Value>>;

/** One entry of a thesaurus. */
export interface Concept {
  /** Returned as `Keyphrase.concept`. Without it, the label. */
  id?: string;
  /** The preferred label. A bracket at its end, as in "Mercury (planet)", need not stand in the text. */
  label: ByLanguage<string>;
  /** Other names, which are returned as the preferred label. */
  synonyms?: ByLanguage<readonly string[]>;
}

/** A string is a concept with that label. It is plain data, and survives JSON. */
export type Vocabulary = readonly (string | Concept)[];

export const vocabularyModes = ['restrict', 'steer'] as const;
export type VocabularyMode = (typeof vocabularyModes)[number];
