import type { Encoder, EncoderOptions } from '../methods/embedding/encoder.js';
import type { ExtractOptions } from '../options.js';
import type { TextRecord } from '../types.js';

export interface MatcherOptions {
  /** The language of every text. Without it, each text's own, or else the detected one. */
  lang?: string;
  /** Also match by a sentence encoder's embeddings; `{}` is the default model. Without it, no encoder is loaded. */
  encoder?: EncoderOptions | Encoder;
  /** Whether to use the shipped English lexicon of related words and acronyms. Without it, yes. */
  related?: boolean;
  /** The year from which papers' ages are counted. Without it, the current one. */
  year?: number;
  /** How a call's topics are extracted. Without it, by the default method. */
  extraction?: Omit<ExtractOptions, 'lang'>;
}

export interface Publication {
  /** Any id of the caller's. It comes back in reasons. */
  id?: string;
  title?: string;
  /** The abstract, or more. A title alone is enough. */
  text?: string;
  /** Recent papers count a little more. Without a year, a paper counts as a few years old. */
  year?: number;
  /** The authors' own keywords. */
  keywords?: readonly string[];
  /** An ISO 639-1 code. Without it, the language is detected. */
  lang?: string;
}

/** Stated interests and publications; either may be missing. */
export interface Researcher {
  id: string;
  name?: string;
  interests?: readonly string[];
  publications?: readonly Publication[];
}

export interface Opportunity extends TextRecord {
  id: string;
  /** Phrases that a person chose as the call's topics. They weigh most, whether or not the text holds them. */
  keyphrases?: readonly string[];
  /** Phrases that a person struck out. They count for nothing, and appear in no reason or topic. */
  excluded?: readonly string[];
}

/** Means the same in an office of five researchers as among fifty thousand. */
export type Fit = 'strong' | 'possible' | 'weak';

/** One piece of evidence: a stated interest or a paper, and what it shares with the call. */
export interface Reason {
  source: 'interest' | 'publication';
  /** The interest as the researcher stated it, or the paper's title. */
  title: string;
  /** The publication's id, where it has one. */
  id?: string;
  year?: number;
  /** The shared phrases as the call spells them, most telling first. Empty where the link is one of meaning alone. */
  phrases: string[];
}

export interface Match {
  /** The researcher's id when ranking researchers, the opportunity's when ranking opportunities. */
  id: string;
  /** In [0, 1]. A pair has the same score in both directions. */
  score: number;
  fit: Fit;
  /** Strongest first. Empty where nothing is shared. */
  reasons: Reason[];
}

/** Which ids may be returned. Without it, all. */
export type IdFilter = Iterable<string> | ((id: string) => boolean);

export interface RankOptions {
  /** How many matches to return, however weak. 10 by default. */
  top?: number;
  only?: IdFilter;
  /** Score every researcher in full instead of a shortlist. Slow in a large index; meant for checking. */
  exhaustive?: boolean;
}

export interface TeamOptions {
  /** The most members. 4 by default; a team is smaller where more people would add nothing. */
  size?: number;
  only?: IdFilter;
}

export interface TeamMember extends Match {
  /** The call's topics that this member covers. */
  topics: string[];
}

export interface Team {
  members: TeamMember[];
  /** The call's topics that no member covers. */
  uncovered: string[];
}

export interface SuggestOptions {
  /** 10 by default. */
  top?: number;
  /** Phrases not to suggest, in any letter case, singular or plural: those already accepted or rejected. */
  except?: readonly string[];
}

export interface SuggestedInterest {
  phrase: string;
  /** In [0, 1]; higher is better. */
  score: number;
  /** How many of the publications it comes from. */
  publications: number;
}
