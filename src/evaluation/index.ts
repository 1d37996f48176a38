export { averageScores, type CorpusScore, type DocumentScore, type Quality } from './metrics.js';
export { type Cutoff, type MatchRule, matchRules, type ProtocolName, protocolNames } from './protocols.js';
export { createScorer, type Scorer, type ScorerOptions } from './scorer.js';
