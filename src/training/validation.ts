import { createScorer } from '../evaluation/scorer.js';
import type { Settings } from '../methods/method.js';
import { LONGEST_PHRASE } from '../methods/sift/spans.js';
import type { Tuned } from '../methods/sift/user-model.js';
import { judge, toRanking } from '../methods/sift/verdict.js';
import { Bans } from '../ranking/bans.js';
import { selectKeyphrases } from '../ranking/selection.js';
import type { Language } from '../text/language.js';
import type { LabelledRecord } from './labels.js';

export function plainSettings(top: number): Settings {
  return {
    top,
    autoTop: false,
    minWords: 1,
    maxWords: LONGEST_PHRASE,
    candidates: 'ngrams',
    merge: true,
    exclude: [],
    params: {},
  };
}

/** The F1 of each record's best `top` phrases, by protocol `standard`. */
export async function scoreRecords(
  tuned: Tuned,
  records: readonly LabelledRecord[],
  language: Language,
  top: number,
): Promise<number[]> {
  const scorer = await createScorer({ top, lang: language.code });
  const rules = { merge: true, bans: new Bans([], language) };
  const settings = plainSettings(top);
  return records.map((record) => {
    const ranking = toRanking(judge(language.analyze(record), tuned, settings), settings, tuned.ranker.missed);
    const phrases = selectKeyphrases(ranking, rules, top, false).map(({ phrase }) => phrase);
    return scorer.score(phrases, record.keywords).f1;
  });
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
