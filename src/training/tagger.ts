import { CAPITALIZED, SENTENCE_START } from '../text/flags.js';
import type { Language } from '../text/language.js';
import { encodeNumbers, type ModelHeader, sealModel } from '../text/model-file.js';
import {
  allowedTags,
  CLOSED,
  formFeatures,
  HISTORIES,
  headOf,
  historyOf,
  NO_TAG,
  ROLE_OFFSETS,
  ROLE_SLOTS,
  TAGGER_FORMAT,
  type TaggerFile,
  wordHash,
} from '../text/tagger.js';
import { PROPN, TAG_COUNT } from '../text/tags.js';
import { seededRandom, shuffle } from './random.js';
import { alignTags, joinCompounds, type TaggedDocument, type TreebankSentence } from './treebank.js';

const EPOCHS = 8;
const FOLDS = 8;
/** A word seen this often takes no tag that it was not seen with. */
const CLOSED_FROM = 20;
/** The right tag must win by this much, which generalises better than merely winning. */
const MARGIN = 12;
/** Smaller averaged weights are dropped, and the rest are stored in units of this. */
const WEIGHT_UNIT = 0.25;
const LEAST_WEIGHT = 6;

/** By word: the set of tags that it was seen with. */
function tagDictionary(sentences: readonly TaggedDocument[]): Map<string, number> {
  const counts = new Map<string, number[]>();
  for (const { document, tags } of sentences) {
    document.forms.forEach((form, token) => {
      const head = headOf(form);
      // Any word can be part of a name, and a compound's tag is not its head's.
      if (head !== '0' && head !== form.word.text) return;
      const row = counts.get(head) ?? new Array<number>(TAG_COUNT).fill(0);
      counts.set(head, row);
      row[tags[token]] += tags[token] === PROPN && form.flags & CAPITALIZED ? 0.2 : 1;
    });
  }
  const dictionary = new Map<string, number>();
  for (const [word, row] of counts) {
    const total = row.reduce((sum, count) => sum + count);
    const seen = row.reduce((set, count, tag) => (count > total * 0.01 ? set | (1 << tag) : set), 0);
    dictionary.set(word, total >= CLOSED_FROM ? seen | CLOSED : seen);
  }
  return dictionary;
}

/** Weights that remember their mean over all steps, which is what the averaged perceptron keeps. */
class AveragedWeights {
  readonly current: Float32Array;
  private readonly timed: Float64Array;

  constructor(size: number) {
    this.current = new Float32Array(size);
    this.timed = new Float64Array(size);
  }

  shift(base: number, right: number, wrong: number, step: number): void {
    this.current[base + right]++;
    this.timed[base + right] += step;
    this.current[base + wrong]--;
    this.timed[base + wrong] -= step;
  }

  stored(index: number, steps: number): number {
    return Math.round((this.current[index] - this.timed[index] / steps) / WEIGHT_UNIT);
  }
}

interface Example extends TaggedDocument {
  /** By token: the rows of its features, and the tags that it may take. */
  rows: number[][];
  allowed: number[];
}

/** Each sentence is looked up in a dictionary made without it, so that training meets unknown words as real text does. */
function toExamples(sentences: readonly TaggedDocument[][], rowOf: Map<number, number>): Example[] {
  return Array.from({ length: FOLDS }).flatMap((_, fold) => {
    const dictionary = tagDictionary(sentences.filter((_, index) => index % FOLDS !== fold).map(([plain]) => plain));
    const own = sentences.filter((_, index) => index % FOLDS === fold).flat();
    return own.map((sentence) => {
      const seen = sentence.document.forms.map((form) => dictionary.get(headOf(form)) ?? 0);
      const rows = sentence.document.forms.map((form, token) =>
        formFeatures(form, seen[token]).map((hash) => rowOf.get(hash) ?? rowOf.set(hash, rowOf.size).size - 1),
      );
      const allowed = sentence.document.forms.map((form, token) => allowedTags(form, headOf(form), seen[token]));
      return { ...sentence, rows, allowed };
    });
  });
}

/** The places in the weights of every feature that speaks of `token`. */
function activeWeights({ document, rows }: Example, token: number, featuresAt: number, random: () => number): number[] {
  const active: number[] = [];
  ROLE_OFFSETS.forEach((offset, role) => {
    const source = token + offset;
    if (source < 0 || source >= document.length) return;
    for (let at = Math.min(token, source) + 1; at <= Math.max(token, source); at++)
      if (document.flags[at] & SENTENCE_START) return;
    // Dropping features at random keeps a word's own identity from crowding out its endings and context.
    for (const row of rows[source]) if (random() > 0.15) active.push(featuresAt + row * ROLE_SLOTS + role * TAG_COUNT);
  });
  return active;
}

export function trainTagger(treebank: readonly TreebankSentence[], language: Language): ModelHeader & TaggerFile {
  const sentences = treebank.map((sentence, index) => {
    const lowered = index % 10 === 0 && { ...sentence, words: sentence.words.map((word) => word.toLowerCase()) };
    const variants = [sentence, joinCompounds(sentence), lowered];
    return variants.flatMap((variant) => (variant ? [alignTags(variant, language)] : []));
  });
  const rowOf = new Map<number, number>();
  const examples = toExamples(sentences, rowOf);
  const featuresAt = HISTORIES * TAG_COUNT;
  const weights = new AveragedWeights(featuresAt + rowOf.size * ROLE_SLOTS);
  const random = seededRandom(1);
  let step = 0;
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const example of shuffle(examples, random)) {
      let last = NO_TAG;
      let beforeLast = NO_TAG;
      example.tags.forEach((right, token) => {
        const flags = example.document.flags[token];
        if (flags & SENTENCE_START) last = beforeLast = NO_TAG;
        const allowed = example.allowed[token];
        let guess = 31 - Math.clz32(allowed);
        step++;
        if (allowed !== 1 << guess) {
          const past = historyOf(beforeLast, last, flags);
          const active = [past, past, ...activeWeights(example, token, featuresAt, random)];
          const scores = Array.from({ length: TAG_COUNT }, (_, tag) =>
            allowed & (1 << tag) ? active.reduce((sum, base) => sum + weights.current[base + tag], 0) : -Infinity,
          );
          guess = scores.indexOf(Math.max(...scores));
          scores[right] -= MARGIN;
          const rival = scores.indexOf(Math.max(...scores));
          if (rival !== right && allowed & (1 << right))
            for (const base of active.slice(1)) weights.shift(base, right, rival, step);
        }
        beforeLast = last;
        last = guess;
      });
    }
  }
  const dictionary = tagDictionary(sentences.map(([plain]) => plain));
  return toFile((index) => weights.stored(index, step), rowOf, dictionary);
}

function toFile(
  weightAt: (index: number) => number,
  rowOf: Map<number, number>,
  dictionary: Map<string, number>,
): ModelHeader & TaggerFile {
  const featuresAt = HISTORIES * TAG_COUNT;
  const features: number[] = [];
  const counts: number[] = [];
  const weights: number[] = [];
  for (const [hash, row] of [...rowOf].sort(([a], [b]) => a - b)) {
    const before = weights.length;
    for (let slot = 0; slot < ROLE_SLOTS; slot++) {
      const weight = weightAt(featuresAt + row * ROLE_SLOTS + slot);
      if (Math.abs(weight) < LEAST_WEIGHT) continue;
      weights.push(Math.max(-127, Math.min(127, weight)) * 256 + slot);
    }
    if (weights.length === before) continue;
    features.push(hash);
    counts.push(weights.length - before);
  }
  const words = [...dictionary].map(([word, tags]) => [wordHash(word), tags]).sort(([a], [b]) => a - b);
  return sealModel(TAGGER_FORMAT, 1, {
    features: encodeNumbers(Int32Array.from(features)),
    weightCounts: encodeNumbers(Uint8Array.from(counts)),
    weights: encodeNumbers(Int16Array.from(weights)),
    history: encodeNumbers(Int16Array.from({ length: featuresAt }, (_, index) => 2 * weightAt(index))),
    words: encodeNumbers(Int32Array.from(words, ([hash]) => hash)),
    wordTags: encodeNumbers(Int32Array.from(words, ([, tags]) => tags)),
  });
}
