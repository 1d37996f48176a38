import { ASSIGNED, type Memory, NO_MEMORY } from '../methods/sift/memory.js';
import type { SiftRanker } from '../methods/sift/model.js';
import { Network } from '../methods/sift/network.js';
import { COLLECTION_LAYER, Proposals } from '../methods/sift/proposals.js';
import type { Tuned } from '../methods/sift/user-model.js';
import type { Language } from '../text/language.js';
import { adapt, type Example, remember } from './adapt.js';
import { type Keyword, type LabelledRecord, readKeywords } from './labels.js';
import { Lessons } from './lessons.js';
import { indexNeighbours, listLabels } from './neighbours.js';
import { randomNetwork } from './network-learner.js';
import { seededRandom } from './random.js';

/** Few documents need more rounds, and many can do with one. */
function epochsFor(documents: number, lessons: number, most: number): number {
  return Math.max(1, Math.min(most, Math.round(lessons / documents)));
}

/** A memory that knows this share of a collection's keywords has counted the collection itself. */
const ALL_BUT_A_FEW = 0.97;

export function hasCounted(memory: Memory, keywords: readonly Keyword[]): boolean {
  const known = keywords.filter(({ hash }) => memory.levels[memory.rowOf(hash) + ASSIGNED] > 0);
  return known.length > ALL_BUT_A_FEW * keywords.length;
}

/** The network for keywords that a text lacks. Where no document had any to propose, it never proposes one. */
export function teachAbsent(lessons: Lessons): Network {
  if (!lessons.inputs) return new Network(['none'], 4, new Float32Array(14).fill(-20, 1, 2));
  const start = randomNetwork(lessons.inputs, 12, seededRandom(3));
  // Most proposals are wrong, and a small collection has too few to learn even that in time.
  start.weights[lessons.inputs.length] = -4;
  return lessons.teach(start, { epochs: epochsFor(lessons.list.length, 16_000, 40), rate: 0.01, restraint: 0.1 });
}

const MOST_LESSONS = 20_000;
const TERMS_A_DOCUMENT = 60;

/** Adapts a shipped ranker to labelled documents of one language. The examples can go on to teach sift-semantic. */
export function learnCollection(
  shipped: SiftRanker,
  records: readonly LabelledRecord[],
  language: Language,
): Required<Tuned> & { examples: Example[] } {
  const examples: Example[] = records.map((record) => ({
    record,
    language,
    keywords: readKeywords(record.keywords, language),
    weight: 1,
    memories: shipped.memories,
  }));
  // A memory that holds the answers would be trusted far more than it deserves on new documents.
  const keywords = examples.flatMap((example) => example.keywords);
  const unspoilt = shipped.memories.map((memory) => (hasCounted(memory, keywords) ? NO_MEMORY : memory));
  for (const example of examples) example.memories = unspoilt;
  const memory = remember(examples, COLLECTION_LAYER, { word: 2, phrase: 2, assigned: 1 });
  const start = { ...shipped, memories: [...unspoilt, memory], shortlist: shipped.shortlist + 8 };
  start.neighbours = indexNeighbours(start, examples, TERMS_A_DOCUMENT);
  const { labels, voters } = listLabels(examples);

  const absentLessons = new Lessons();
  const epochs = epochsFor(records.length, 10_000, 8);
  const plan = { screenRate: 0.03, screenCaution: 5, epochs, rate: 0.002, restraint: 0.1, lessons: MOST_LESSONS };
  const ranker = adapt(start, examples, plan, (index, evidence, poll) => {
    const proposals = new Proposals(evidence, poll, labels);
    const absent = proposals.absentLabels();
    absentLessons.add(
      proposals.absentTable(absent),
      absent.map((label) => (voters.documentLabels[index].includes(label) ? 1 : 0)),
    );
  });
  return { examples, ranker, collection: { labels, absent: teachAbsent(absentLessons) } };
}
