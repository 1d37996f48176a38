import { DenseGraph, pageRank } from '../../src/ranking/pagerank.js';
import type { Budget } from '../../src/summary/choose.js';
import { type Sentence, sentencesOf, spell } from '../../src/summary/sentences.js';
import type { Document } from '../../src/text/document.js';

/** Puts a document's sentences in the order in which a summary takes them. */
export type Baseline = (sentences: Sentence[]) => Sentence[];

export const lead: Baseline = (sentences) => sentences;

/** Mihalcea and Tarau (2004), section 4: PageRank over sentences, linked by the words that they share. */
export const textRank: Baseline = (sentences) => {
  const size = sentences.length;
  const weights = new Float64Array(size * size);
  sentences.forEach((a, row) => {
    const stems = new Set(a.stems);
    sentences.slice(0, row).forEach((b, column) => {
      const similarity = b.stems.filter((stem) => stems.has(stem)).length / (Math.log(a.words) + Math.log(b.words));
      weights[row * size + column] = weights[column * size + row] = similarity;
    });
  });
  const ranks = pageRank(new DenseGraph(size, weights), { damping: 0.85, tolerance: 1e-4 });
  return [...ranks.keys()].sort((a, b) => ranks[b] - ranks[a]).map((index) => sentences[index]);
};

/** The baselines get keysift's sentences and its filter for prose, and fill the same budget. */
export function summarizeBy(baseline: Baseline, document: Document, budget: Budget): string {
  const chosen: Sentence[] = [];
  let wordsLeft = budget.words;
  for (const sentence of baseline(sentencesOf(document).filter(({ isProse }) => isProse))) {
    if (chosen.length === budget.sentences || sentence.words > wordsLeft) continue;
    chosen.push(sentence);
    wordsLeft -= sentence.words;
  }
  return chosen
    .sort((a, b) => a.first - b.first)
    .map((sentence) => spell(document, sentence))
    .join(' ');
}
