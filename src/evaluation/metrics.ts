import type { Judgement } from './judge.js';

export interface Counts {
  /** Phrases that were right. */
  hits: number;
  /** Known keywords that were found. It differs from `hits` only under `loose`, which counts their words. */
  found: number;
  predicted: number;
  gold: number;
}

export interface Quality {
  precision: number;
  recall: number;
  f1: number;
}

export interface DocumentScore extends Counts, Quality {
  averagePrecision: number;
}

export interface CorpusScore extends Quality {
  /** Mean average precision. */
  map: number;
  /** The same figures from counts added up over the documents. */
  pooled: Quality;
}

const ratio = (part: number, whole: number) => (whole === 0 ? 0 : part / whole);

export function qualityOf({ hits, found, predicted, gold }: Counts): Quality {
  const precision = ratio(hits, predicted);
  const recall = ratio(found, gold);
  return { precision, recall, f1: ratio(2 * precision * recall, precision + recall) };
}

export function scoreJudgement(judgement: Judgement): DocumentScore {
  const hits = judgement.hitRanks.length;
  const found = judgement.found.length;
  const predicted = judgement.predicted.length;
  const gold = judgement.gold.length;
  const { precision, recall, f1 } = qualityOf({ hits, found, predicted, gold });
  let precisionsAtHits = 0;
  for (let hit = 0; hit < hits; hit++) precisionsAtHits += (hit + 1) / (judgement.hitRanks[hit] + 1);
  const averagePrecision = ratio(precisionsAtHits, Math.max(gold, hits));
  return { hits, found, predicted, gold, precision, recall, f1, averagePrecision };
}

/** Means over documents, with the pooled figures beside them. */
export function averageScores(scores: readonly DocumentScore[]): CorpusScore {
  const counts = { hits: 0, found: 0, predicted: 0, gold: 0 };
  const sums = { precision: 0, recall: 0, f1: 0, averagePrecision: 0 };
  for (const score of scores) {
    counts.hits += score.hits;
    counts.found += score.found;
    counts.predicted += score.predicted;
    counts.gold += score.gold;
    sums.precision += score.precision;
    sums.recall += score.recall;
    sums.f1 += score.f1;
    sums.averagePrecision += score.averagePrecision;
  }
  return {
    precision: ratio(sums.precision, scores.length),
    recall: ratio(sums.recall, scores.length),
    f1: ratio(sums.f1, scores.length),
    map: ratio(sums.averagePrecision, scores.length),
    pooled: qualityOf(counts),
  };
}
