// Every sift ranker is made by this one step: from nothing to the general one, from that to each style, and from
// a style to a user's collection.
import { Evidence } from '../methods/sift/evidence.js';
import type { Memory } from '../methods/sift/memory.js';
import type { SiftRanker } from '../methods/sift/model.js';
import { Shortlist } from '../methods/sift/shortlist.js';
import { siftSpans } from '../methods/sift/spans.js';
import type { Poll } from '../methods/sift/votes.js';
import { withScratch } from '../text/arrays.js';
import type { Language } from '../text/language.js';
import type { TextRecord } from '../types.js';
import { type Keyword, labelCandidates } from './labels.js';
import { Lessons } from './lessons.js';
import { FOLDS, MemoryCounter, type Thresholds } from './memory-counter.js';
import type { Schedule } from './network-learner.js';
import { seededRandom, shuffle } from './random.js';
import { ScreenLearner } from './screen-learner.js';

export interface Example {
  record: TextRecord;
  language: Language;
  keywords: readonly Keyword[];
  /** How much it counts beside the others. */
  weight: number;
  /** The memories to read it with, none of which may have counted it. */
  memories: readonly Memory[];
}

/** Counts the examples into a memory, and gives each example one without its own fold as layer `layer`. */
export function remember(examples: readonly Example[], layer: number, least: Thresholds): Memory {
  const counter = new MemoryCounter();
  for (const { language, record, keywords } of examples)
    withScratch(() => counter.add(language.analyze(record), keywords));
  const memories = counter.memories(least);
  examples.forEach((example, index) => {
    example.memories = example.memories.toSpliced(layer, 1, memories[index % FOLDS]);
  });
  return memories[FOLDS];
}

export function evidenceOf(
  { record, language, memories }: Pick<Example, 'record' | 'language' | 'memories'>,
  knowsWords: boolean,
): Evidence {
  return new Evidence(language.analyze(record), { memories, knowsWords, level: 'lemma', findSpans: siftSpans });
}

export interface Plan extends Schedule {
  screenRate: number;
  screenCaution: number;
  /** The second stage learns from the last this many examples. Without it, from all. */
  lessons?: number;
}

/** Called with each example that the second stage learns from, where the ranker has neighbours. */
export type Visitor = (index: number, evidence: Evidence, poll: Poll) => void;

/**
 * One pass teaches the first stage. Each document is screened before that stage learns from it, so the second stage
 * sees first-stage scores as they will be on new documents. Any neighbours of `start` are the examples themselves.
 */
export function adapt(start: SiftRanker, examples: readonly Example[], plan: Plan, visit?: Visitor): SiftRanker {
  const random = seededRandom(1);
  const learner = new ScreenLearner(Float32Array.from(start.screen), plan.screenRate, plan.screenCaution);
  const lessons = new Lessons();
  let missed = 0;
  let weights = 0;
  const learnFrom = (index: number, done: number) => {
    const { keywords, weight } = examples[index];
    const evidence = evidenceOf(examples[index], start.knowsWords);
    const shortlist = new Shortlist(evidence, learner.weights, start.shortlist);
    const labels = labelCandidates(evidence.candidates, evidence.hashes, keywords);
    if (done >= examples.length - (plan.lessons ?? Infinity)) {
      const listed = shortlist.members.map((member) => labels[member]);
      const poll = start.neighbours?.poll(evidence, { self: index, withAbsent: visit !== undefined });
      if (poll) visit?.(index, evidence, poll);
      lessons.add(shortlist.table(poll), listed, weight);
      missed += weight * listed.reduce((left, label) => left - label, keywords.length);
      weights += weight;
    }
    learner.learn(evidence, shortlist.screening, labels, weight);
  };
  for (const [done, index] of shuffle([...examples.keys()], random).entries())
    withScratch(() => learnFrom(index, done));
  return { ...start, missed: missed / weights, screen: learner.rounded(), network: lessons.teach(start.network, plan) };
}
