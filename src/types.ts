/** One document. Its title and text are read together, and offsets point into each on its own. */
export interface TextRecord {
  title?: string;
  text: string;
  /** An ISO 639-1 code. Without it, the language is detected. */
  lang?: string;
}

export type DocumentInput = string | TextRecord;

/** A document of a collection, as the readers return it. */
export interface CorpusRecord extends TextRecord {
  id: string;
  /** Its known keywords, where the collection has them. */
  keywords?: string[];
  /** Every other field or column of the source (year, domain, controlled...), by its own name. */
  fields?: Record<string, unknown>;
}

/** Where a phrase stands: `record[field].slice(start, end)`, in UTF-16 code units. */
export interface Occurrence {
  field: 'title' | 'text';
  start: number;
  end: number;
}

export interface Keyphrase {
  /** The phrase as the text spells it, or a vocabulary's preferred label. */
  phrase: string;
  /** Its normal form, equal for its variants in any document. */
  key: string;
  /** In [0, 1]; higher is better. */
  score: number;
  occurrences: Occurrence[];
  /** Set where the text does not hold the phrase. Only a vocabulary, a trained model or an opt-in gives these. */
  absent?: true;
  /** The id of the vocabulary's concept that the phrase names. */
  concept?: string;
}

/** What one named feature gave to a phrase's raw score. */
export interface Contribution {
  feature: string;
  /** The feature's own value. */
  value: number;
  /** Its effect on the raw score, combined with the others as `Explanation.formula` says. */
  effect: number;
}

export interface Explanation {
  /** The score on the method's own scale. */
  rawScore: number;
  /** One sentence on how the effects make the raw score. */
  formula: string;
  contributions: Contribution[];
}

export interface ExplainedKeyphrase extends Keyphrase {
  explanation: Explanation;
}

/** What a paid call used. A reply from the cache uses nothing. */
export interface Usage {
  inputTokens: number;
  outputTokens: number;
  /** In dollars, where the model's prices are known. */
  cost?: number;
}

/** All that is known after one document's extraction. */
export interface Extraction<Phrase extends Keyphrase = Keyphrase> {
  lang: string;
  keywords: Phrase[];
  usage?: Usage;
}
