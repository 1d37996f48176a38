import type { Candidates } from '../candidates/candidates.js';
import { floats } from '../text/arrays.js';
import type { Contribution } from '../types.js';
import type { Ranking } from './ranking.js';

export interface WordWeights {
  /** By token: its term's number. */
  ids: Int32Array;
  /** By term number. */
  weights: Float64Array;
  /** What a word's weight is, for explanations. */
  meaning: string;
  /** Whether a phrase gets the mean of its words' weights, and not their sum. */
  mean?: boolean;
}

/** Scores each candidate from the weights of its words. */
export function rankByWords(candidates: Candidates, { ids, weights, meaning, mean }: WordWeights): Ranking {
  const { starts, lengths, size, document } = candidates;
  const scores = floats(size);
  for (let candidate = 0; candidate < size; candidate++) {
    const end = starts[candidate] + lengths[candidate];
    let sum = 0;
    for (let token = starts[candidate]; token < end; token++) sum += weights[ids[token]];
    scores[candidate] = mean ? sum / lengths[candidate] : sum;
  }
  return {
    candidates,
    scores,
    explain(candidate) {
      const contributions: Contribution[] = [];
      for (let token = starts[candidate]; token < starts[candidate] + lengths[candidate]; token++) {
        const value = weights[ids[token]];
        contributions.push({
          feature: document.forms[token].word.text,
          value,
          effect: mean ? value / lengths[candidate] : value,
        });
      }
      const formula = `The ${mean ? 'mean' : 'sum'} of each word's ${meaning}.`;
      return { rawScore: scores[candidate], formula, contributions };
    },
  };
}
