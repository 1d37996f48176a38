import type { Explanation } from '../types.js';
import type { LocalConcept } from './concepts.js';
import type { Evidence } from './evidence.js';
import type { Mention } from './mentions.js';
import model from './weights.json' with { type: 'json' };

/** A concept that a document may be about. */
export interface Match {
  concept: LocalConcept;
  /** Of all its labels, in the text's order, and none inside another. */
  mentions: Mention[];
  /** The chance that an indexer would choose it. */
  score: number;
  isBeyondDoubt?: boolean;
  explain(): Explanation;
}

function modelFor({ mentions }: Evidence): { bias: number; weights: Record<string, number> } {
  return mentions.length > 0 ? model.mentioned : model.unmentioned;
}

function logOdds(evidence: Evidence): number {
  const { bias, weights } = modelFor(evidence);
  let sum = bias;
  for (const name in weights) sum += weights[name] * evidence.features[name];
  return sum;
}

function explain(evidence: Evidence): Explanation {
  const { bias, weights } = modelFor(evidence);
  const contributions = Object.entries(evidence.features)
    .filter(([, value]) => value !== 0)
    .map(([feature, value]) => ({ feature, value, effect: weights[feature] * value }));
  const feature = evidence.mentions.length > 0 ? 'a label that the text mentions' : 'a label that the text lacks';
  return {
    rawScore: logOdds(evidence),
    formula: 'The sum of the effects: the log-odds that an indexer chooses the concept.',
    contributions: [{ feature, value: 1, effect: bias }, ...contributions],
  };
}

function outermost(mentions: Mention[]): Mention[] {
  let end = 0;
  return mentions
    .sort((a, b) => a.start - b.start || b.length - a.length || Number(b.isExact) - Number(a.isExact))
    .filter(({ start, length }) => {
      if (start < end) return false;
      end = start + length;
      return true;
    });
}

/** Each concept once, by its best label, the likeliest first. Words that name several concepts go to the likeliest. */
export function rankConcepts(allEvidence: readonly Evidence[], leastScore: number): Match[] {
  const scored = allEvidence
    .map((evidence) => ({ evidence, score: 1 / (1 + Math.exp(-logOdds(evidence))) }))
    .filter(({ evidence, score }) => score >= leastScore || evidence.mentions.length > 0)
    .sort((a, b) => b.score - a.score || a.evidence.label.number - b.evidence.label.number);
  const matches = new Map<LocalConcept, Match>();
  const taken = new Set<string>();
  for (const { evidence, score } of scored) {
    const { concept } = evidence.label;
    const mentions = evidence.mentions.filter(
      ({ start, length, isExact }) => !isExact || taken.size < taken.add(`${start} ${length}`).size,
    );
    if (evidence.mentions.some(({ isExact }) => isExact) && !mentions.some(({ isExact }) => isExact)) continue;
    const match: Match = matches.get(concept) ?? { concept, mentions: [], score, explain: () => explain(evidence) };
    match.mentions = outermost(match.mentions.concat(mentions));
    match.isBeyondDoubt ||= evidence.isBeyondDoubt;
    matches.set(concept, match);
  }
  return [...matches.values()];
}
