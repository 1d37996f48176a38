import type { Candidates } from '../candidates/candidates.js';
import type { Explanation, Usage } from '../types.js';

/** A phrase that a method proposes although the text does not hold it. */
export interface AbsentPhrase {
  phrase: string;
  /** In [0, 1], on the scale of the ranking's other final scores. */
  score: number;
  explain(): Explanation;
}

/** What a method makes of one document. */
export interface Ranking {
  candidates: Candidates;
  /** By candidate. Higher is better, and -Infinity leaves the candidate out. */
  scores: Float64Array;
  /** The candidates to return, in their final order. Without it, the order of `scores`. */
  order?: readonly number[];
  /** The final score in [0, 1]. Without it, the share of the best score, which must not be negative. */
  unitScore?(candidate: number): number;
  /** The first token of the occurrence whose spelling is shown. Without it, the most frequent spelling. */
  shownAt?(candidate: number): number;
  explain(candidate: number): Explanation;
  absent?: readonly AbsentPhrase[];
  usage?: Usage;
}
