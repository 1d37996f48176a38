import type { Call } from './call.js';
import type { Collection } from './collection.js';
import { cosine } from './directions.js';
import type { Evidence, Profile } from './profile.js';
import type { Fit } from './types.js';

// The numbers of this file were chosen on the development splits of bench/matching.ts.

const PAIR_WEIGHT = 0.8;
/** A call's weights are divided by at least this length: that of two rare words, or of twenty if it is padded. */
const LEAST_LENGTH = { plain: 15, padded: 45 };
/** Any two texts share about this much by chance. */
const CHANCE = 0.004;

/** What a cosine adds: a weight times a power of it. A few interests share few words with any call, and need more. */
const RELATED = { paper: { weight: 0.05, power: 1.5 }, interests: { weight: 0.14, power: 1.5 } };
const MEANING = { paper: { weight: 0.25, power: 2.5 }, interests: { weight: 0.2, power: 1.5 } };
/** Stands in for related words where the lexicon knows none, so that other languages' scores are not lower. */
const WITHOUT_RELATED = 1.25;

/** Only a person's best few papers count, each less than the one before, so that a long list does not beat a fitting one. */
const BEST_PAPERS = 8;
const NEXT_PAPER = 0.75;
const AGEING = { perYear: 0.005, least: 0.8, unknownAge: 6 };
/** A paper says less about each of many authors. */
const AUTHORS_SHARE = Array.from({ length: 13 }, (_, authors) => Math.max(1, authors) ** -0.22);
/** Beside many papers, interests mostly repeat them. Alone, they must do for a newcomer what papers do for others. */
const INTERESTS = { besidePapers: 0.08, alone: 1.8, asNewField: 0.85 };

/** The sum that gives a score of one half. An encoder adds to every sum. */
const MIDPOINT = { words: 0.185, encoder: 0.27 };
const STRONG = 0.5;
export const POSSIBLE = 0.35;

export function fitOf(score: number): Fit {
  return score >= STRONG ? 'strong' : score >= POSSIBLE ? 'possible' : 'weak';
}

export interface Context {
  collection: Collection;
  year: number;
  /** The cosine that the encoder gives to unrelated texts. */
  unrelated: number;
}

/** A call, weighted by the collection as it now is. It gives a pair's one score, whichever way the question is asked. */
export class Query {
  readonly revision: number;
  /** By the call's terms. At most a unit vector. */
  readonly weights: Float64Array;
  /** Below 1 for a call that says too little of a topic to be answered well by anyone. */
  private readonly substance: number;
  private readonly best = new Float64Array(BEST_PAPERS + 1);

  constructor(
    readonly call: Call,
    private readonly context: Context,
  ) {
    const { collection } = context;
    const weights = new Float64Array(call.terms.length);
    let squares = 0;
    let fullSquares = 0;
    for (let place = 0; place < weights.length; place++) {
      const { weight, fullWeight, isPair, usualShare } = call.terms[place];
      const rarity = collection.weightOf(call.table.ids[place], usualShare) * (isPair ? PAIR_WEIGHT : 1);
      weights[place] = weight * rarity;
      squares += weights[place] ** 2;
      fullSquares += (fullWeight * rarity) ** 2;
    }
    // Scaled up to length 1, the few words that are left of boilerplate would pass for a sharp topic.
    const length = Math.max(
      Math.sqrt(squares),
      LEAST_LENGTH.plain,
      Math.min(Math.sqrt(fullSquares), LEAST_LENGTH.padded),
    );
    this.weights = weights.map((weight) => weight / length);
    this.substance = squares / length ** 2;
    this.revision = collection.revision;
  }

  score(profile: Profile): number {
    const { best } = this;
    const { evidence } = profile;
    let sum = 0;
    let least = 0;
    best.fill(0);
    for (let item = 0; item < evidence.length; item++) {
      const shared = this.shared(profile, item);
      const value = (shared + this.kinship(profile, item)) * this.standing(evidence[item], evidence.length);
      if (evidence[item].title === undefined) {
        sum = value;
        // Someone who states a new field is found in it, whatever their papers are about.
        least = shared * INTERESTS.asNewField;
        continue;
      }
      let place = BEST_PAPERS;
      for (; place > 0 && best[place - 1] < value; place--) best[place] = best[place - 1];
      best[place] = value;
    }
    for (let place = 0, share = 1; place < BEST_PAPERS; place++, share *= NEXT_PAPER) sum += share * best[place];
    sum = Math.max(sum, least);
    return sum / (sum + (profile.meanings ? MIDPOINT.encoder : MIDPOINT.words));
  }

  /** How like the call one paper is, or the stated interests are. */
  likeness(profile: Profile, item: number): number {
    return this.shared(profile, item) + this.kinship(profile, item);
  }

  /** The cosine of the terms that both hold. */
  private shared({ evidence, terms, strengths, scales, related }: Profile, item: number): number {
    const { call, weights } = this;
    const { start, end } = evidence[item];
    let sum = call.table.dot(weights, terms, strengths, start, end);
    sum *= scales[item] * (call.related && related.scales[item] > 0 ? 1 : WITHOUT_RELATED);
    return (sum * sum) / (sum + CHANCE);
  }

  /** What related words and the encoder add. */
  private kinship({ evidence, related, meanings }: Profile, item: number): number {
    const { call } = this;
    const kind = evidence[item].title === undefined ? 'interests' : 'paper';
    let sum = call.related ? gain(cosine(call.related, related, item), RELATED[kind]) : 0;
    if (call.meaning && meanings) {
      const { unrelated } = this.context;
      sum += gain((cosine(call.meaning, meanings, item) - unrelated) / (1 - unrelated), MEANING[kind]);
    }
    return sum * this.substance;
  }

  /** How far a piece of evidence, one of `count`, speaks for its owner. */
  private standing({ title, year, fingerprint }: Evidence, count: number): number {
    if (title === undefined) return INTERESTS.besidePapers + (INTERESTS.alone - INTERESTS.besidePapers) / count ** 2;
    const age = year === undefined ? AGEING.unknownAge : Math.max(0, this.context.year - year);
    const authors = Math.min(AUTHORS_SHARE.length - 1, this.context.collection.authorsOf(fingerprint));
    return Math.max(AGEING.least, 1 - AGEING.perYear * age) * AUTHORS_SHARE[authors];
  }
}

function gain(closeness: number, { weight, power }: { weight: number; power: number }): number {
  return closeness > 0 ? weight * Math.exp(power * Math.log(closeness)) : 0;
}
