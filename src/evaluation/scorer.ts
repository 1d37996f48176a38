import { oneOf, UsageError } from '../errors.js';
import { createJudge } from './judge.js';
import { loadLexicon } from './lexicon.js';
import { type DocumentScore, scoreJudgement } from './metrics.js';
import { PhraseList } from './phrase-list.js';
import { type Cutoff, type MatchRule, matchRules, type ProtocolName, protocolNamed } from './protocols.js';

export interface ScorerOptions {
  /** Default: `standard`. */
  protocol?: ProtocolName;
  /** Default: the protocol's first rule. */
  match?: MatchRule;
  /** How many phrases count. Default: the protocol's, which is 10, or the whole list under `hal`. */
  top?: Cutoff;
  /** The language of the stems and stop words. Default: English. */
  lang?: string;
}

export interface Scorer {
  /** Scores one document's ranked phrases against its known keywords. */
  score(predicted: readonly string[], gold: readonly string[]): DocumentScore;
}

export function checkCutoff(top: Cutoff): Cutoff {
  if (top === 'all' || (Number.isInteger(top) && top > 0)) return top;
  throw new UsageError(`top must be a whole number above 0, or "all", not ${JSON.stringify(top)}.`);
}

export async function createScorer(options: ScorerOptions = {}): Promise<Scorer> {
  const protocol = protocolNamed(options.protocol);
  const judge = createJudge(oneOf('match rule', options.match ?? protocol.match[0], matchRules), protocol.counting);
  const top = checkCutoff(options.top ?? protocol.top);
  const lexicon = await loadLexicon(options.lang ?? 'en');
  const listOf = (phrases: readonly string[]) => new PhraseList(phrases, protocol.counting, lexicon);
  return {
    score: (predicted, gold) => scoreJudgement(judge(listOf(predicted), listOf(gold), top)),
  };
}
