import { BestFirst } from '../ranking/heap.js';
import type { Sentence } from './sentences.js';

export interface Budget {
  sentences: number;
  words: number;
}

export interface Choice {
  index: number;
  /** What the sentence added to those chosen before it. */
  gain: number;
}

/** What is left of a word's weight each time that the summary has said it. */
const SAID_BEFORE = 0.8;
/** Two sentences repeat each other if this share of their words is common to both. */
const REPEAT_SHARE = 0.7;
/** What is left of a word budget is filled only by a sentence worth this much of one that was too long for it. */
const FILLER_SHARE = 0.5;

/** The sentences chosen so far, looked up by their words. */
class Said {
  private readonly byStem = new Map<number, Sentence[]>();

  add(sentence: Sentence): void {
    for (const stem of sentence.stems) {
      const sentences = this.byStem.get(stem) ?? [];
      this.byStem.set(stem, sentences);
      sentences.push(sentence);
    }
  }

  repeats({ stems }: Sentence): boolean {
    // A repeat cannot miss all of the rarest words, so the commonest need no looking up.
    const lists = stems.map((stem) => this.byStem.get(stem) ?? []).sort((a, b) => a.length - b.length);
    const rarest = lists.slice(0, Math.floor((1 - REPEAT_SHARE) * stems.length) + 1);
    const own = new Set(stems);
    return rarest.flat().some((other) => {
      const shared = other.stems.filter((stem) => own.has(stem)).length;
      return shared >= REPEAT_SHARE * Math.max(stems.length, other.stems.length);
    });
  }
}

/**
 * Takes the sentence that adds the most weight, again and again, until the budget is spent. A word weighs less each
 * time that it has been said. `weights` is by stem, and is used up; `priors` is by sentence.
 */
export function chooseSentences(
  sentences: readonly Sentence[],
  weights: Float64Array,
  priors: Float64Array,
  budget: Budget,
): Choice[] {
  const gains = new Float64Array(sentences.length);
  const chosen: Choice[] = [];
  const said = new Said();
  let wordsLeft = budget.words;
  let leastGain = 0;
  for (;;) {
    sentences.forEach(({ stems }, index) => {
      if (gains[index] > -Infinity) gains[index] = priors[index] * stems.reduce((sum, stem) => sum + weights[stem], 0);
    });
    const queue = new BestFirst(gains.slice());
    // Long summaries grow by a tenth between two scorings, which keeps the time near linear.
    const roundEnd = chosen.length + 1 + Math.floor(chosen.length / 10);
    while (chosen.length < roundEnd) {
      const index = queue.next();
      if (index < 0 || chosen.length === budget.sentences || gains[index] < leastGain) return chosen;
      const sentence = sentences[index];
      const gain = gains[index];
      gains[index] = -Infinity;
      if (sentence.stems.length === 0 || said.repeats(sentence)) continue;
      if (sentence.words > wordsLeft) {
        if (chosen.length > 0) leastGain ||= FILLER_SHARE * gain;
        continue;
      }
      chosen.push({ index, gain });
      said.add(sentence);
      wordsLeft -= sentence.words;
      for (const stem of sentence.stems) weights[stem] *= SAID_BEFORE;
    }
  }
}
