import { Candidates } from '../candidates/candidates.js';
import { type CandidateKind, findSpans, type WordLimits } from '../candidates/spans.js';
import type { Ranking } from '../ranking/ranking.js';
import type { SelectionRules } from '../ranking/selection.js';
import type { Document } from '../text/document.js';
import type { FrequencyTable } from '../text/frequencies.js';
import type { Language } from '../text/language.js';
import type { EncoderOptions } from './embedding/options.js';
import type { LlmOptions } from './llm/options.js';
import type { ParamSpec, ParamValues } from './params.js';

export const styles = ['author', 'index', 'news', 'tags'] as const;
export type Style = (typeof styles)[number];

/** The user's options, checked and with every default filled in. */
export interface Settings<Params = unknown> extends WordLimits {
  top: number;
  /** Whether the method is to end the list itself, where it expects the best F1. `top` is then only a bound. */
  autoTop: boolean;
  candidates: CandidateKind;
  merge: boolean;
  exclude: readonly string[];
  params: Params;
  style?: Style;
  model?: object;
  frequencies?: FrequencyTable;
  encoder?: EncoderOptions;
  llm?: LlmOptions;
}

/** Ranks the documents of one language at once. It keeps none of their arrays; see `withScratch`. */
interface LocalRanker {
  rank(document: Document): Ranking;
  rankMany?: undefined;
}

/** Waits for a model, and gains from batches. */
interface BatchRanker {
  rank(document: Document): Promise<Ranking>;
  /** A document that fails has its error in its place; throwing stops the whole run. */
  rankMany(documents: readonly Document[]): Promise<(Ranking | Error)[]>;
}

export type Ranker = LocalRanker | BatchRanker;

/** Called once for each language that turns up, to load what the method needs for it. */
export type RankerSource = (language: Language, rules: SelectionRules) => Ranker | Promise<Ranker>;

export interface Method<Spec extends ParamSpec = ParamSpec> {
  /** One sentence, for help texts. */
  summary: string;
  params: Spec;
  /** What the common options are where the user does not set them. */
  defaults: { candidates: CandidateKind; maxWords: number };
  /** Whether it reads parts of speech whatever the candidates are. */
  needsTags?: boolean;
  /** Which of the options that only some methods understand it takes. */
  takes?: readonly ('style' | 'model' | 'frequencies' | 'top auto')[];
  /** Called once for each extractor. */
  create(settings: Settings<ParamValues<Spec>>): RankerSource | Promise<RankerSource>;
}

export function defineMethod<Spec extends ParamSpec>(method: Method<Spec>): Method<Spec> {
  return method;
}

/** The document's candidates of the kind and length that the settings ask for. */
export function findCandidates(document: Document, settings: Settings, allowedTags?: number): Candidates {
  const spans = findSpans(document, settings.candidates, settings, allowedTags);
  return new Candidates(document, spans, settings.merge ? 'lemma' : 'word');
}
