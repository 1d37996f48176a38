// What sift's first stage knows about tokens and candidates. A trait is a slot in one table of weights.
import { ints } from '../../text/arrays.js';
import { BARRIER, CAPITALIZED, isContent, NUMBER, SENTENCE_START, STOPWORD, UPPERCASE } from '../../text/flags.js';
import { hashStep } from '../../text/hash.js';
import type { Evidence } from './evidence.js';
import { ASSIGNED, CHOSEN, PART, SEEN, STEPS } from './memory.js';

const TABLE_BITS = 17;
export const SCREEN_SIZE = 1 << TABLE_BITS;
/** How many slots each part has. */
export const EDGE_SLOTS = 9;
export const MOST_SLOTS = 17;
export const WORD_SLOTS = 2;

const { imul } = Math;
const SHIFT = 32 - TABLE_BITS;

/** Kept short, or V8 would not inline all its calls. */
function slot(trait: number, a: number, b = 0): number {
  return imul(imul(imul(trait, 0x2c9277b5) + a, 0x85ebca6b) + b, 0x9e3779b1) >>> SHIFT;
}

/** 0, 1, 2, 3, 4-5, 6-7, 8-11, 12-15...: two buckets a doubling. */
function bucket(count: number): number {
  const bits = 31 - Math.clz32(count);
  return count < 4 ? count : 2 * bits + ((count >> (bits - 1)) & 1);
}

const NO_TAG = 17;
const EDGE = 18;
const LONG_WORD = 12;

/** Works out which slots speak of each token and candidate. Training updates the very slots that scoring sums. */
export class Traits {
  /** By token: the word where the model knows it, else its kind. */
  private readonly identities: Int32Array;
  /** By token: its tag or, without a tagger, its kind. */
  private readonly kinds: Int32Array;
  /** By lemma number: buckets of how common the word is, and of how often it is part of a keyword. */
  private readonly commonness: Int32Array;
  private readonly keyness: Int32Array;
  /** By lemma number: the hash of its last three characters. */
  private readonly endings: Int32Array;
  /** Keeps apart what holds for languages with different word orders, or with no tagger. */
  private readonly grammar: number;
  private readonly sizeClass: number;
  private readonly caseFlags: number;

  constructor(private readonly evidence: Evidence) {
    const { document, lemmas, recalls, tags, knowsWords } = evidence;
    const { flags, length, language } = document;
    const { ids } = lemmas;
    const list = evidence.lemmaList;
    const [background, style] = recalls;
    this.grammar = tags ? (language.pack.trailingAdjectives ? 2 : 1) : 0;
    this.sizeClass = bucket(evidence.length >> 6) >> 1;
    this.caseFlags = language.pack.capitalizesNouns ? UPPERCASE : CAPITALIZED | UPPERCASE;
    this.commonness = ints(list.length);
    this.keyness = ints(list.length);
    this.endings = ints(list.length);
    const isKnown = ints(list.length);
    for (let id = 0; id < list.length; id++) {
      const row = background.wordRows[id];
      const styleRow = style.wordRows[id];
      const seen = background.levels[row + SEEN];
      const styleSeen = style.levels[styleRow + SEEN];
      const rarelyKey = ((seen - background.levels[row + PART]) / (STEPS / 2)) | 0;
      const rarelyStyleKey = ((styleSeen - style.levels[styleRow + PART]) / STEPS) | 0;
      this.commonness[id] = knowsWords ? (seen / STEPS) | 0 : 32 + Math.min(LONG_WORD, list[id].length);
      this.keyness[id] = (seen < 2 * STEPS ? 31 : rarelyKey) * 32 + (styleSeen < 2 * STEPS ? 31 : rarelyStyleKey);
      this.endings[id] = knowsWords ? list[id].ending : 0;
      isKnown[id] = seen >= 4 * STEPS || styleSeen >= 2.5 * STEPS ? 1 : 0;
    }
    this.identities = ints(length);
    this.kinds = ints(length);
    for (let token = 0; token < length; token++) {
      const kind = flags[token] & (STOPWORD | NUMBER | BARRIER);
      const isNamed = kind === 0 ? isKnown[ids[token]] === 1 : kind === BARRIER || (kind === STOPWORD && knowsWords);
      this.identities[token] = isNamed ? list[ids[token]].hash : kind;
      this.kinds[token] = (tags ? tags[token] : NO_TAG) * 8 + kind;
    }
  }

  /** Writes the slots of `token` as a phrase's first word (`side` -1) or as its last (`side` 1). */
  edge(token: number, side: number, slots: Int32Array): void {
    const { identities, kinds, grammar, evidence } = this;
    const { flags, length } = evidence.document;
    const id = evidence.lemmas.ids[token];
    const outside = token + side;
    const isOpen = outside < 0 || outside >= length || (flags[side < 0 ? token : outside] & SENTENCE_START) !== 0;
    const outsideKind = isOpen ? EDGE * 8 : kinds[outside];
    const outsideIdentity = isOpen ? -1 : identities[outside];
    const trait = side < 0 ? 0 : 10;
    const heading = token < evidence.layout.headingEnd ? 1 : 0;
    const ownCase = heading || flags[token] & SENTENCE_START ? flags[token] & UPPERCASE : flags[token] & this.caseFlags;
    const outsideCase = isOpen || heading ? 0 : flags[outside] & this.caseFlags;
    const beyond = outside + side;
    const isNear = !isOpen && beyond >= 0 && beyond < length && !(flags[side < 0 ? outside : beyond] & SENTENCE_START);
    const outsideWord = isOpen || !isContent(flags[outside]) ? -1 : evidence.lemmas.ids[outside];
    slots[0] = slot(trait + 1, identities[token]);
    slots[1] = slot(trait + 2, outsideIdentity, heading);
    slots[2] = slot(trait + 3, kinds[token] * 256 + outsideKind, grammar);
    slots[3] = slot(trait + 4, this.endings[id], kinds[token]);
    slots[4] = slot(trait + 5, ownCase * 256 + outsideCase, heading * 2 + (outsideWord < 0 ? 0 : 1));
    slots[7] = slot(trait + 9, isNear ? identities[beyond] : -1);
    slots[8] = slot(trait + 10, isNear ? kinds[beyond] : -1, outsideWord < 0 ? outsideIdentity : outsideKind + grammar);
    slots[5] = slot(trait + 6, this.keyness[id], this.commonness[id] >> 2);
    slots[6] =
      outsideWord < 0
        ? slot(trait + 7, outsideIdentity, kinds[token])
        : slot(
            trait + 8,
            this.keyness[outsideWord] >> 5,
            bucket(evidence.lemmas.counts[outsideWord]) - bucket(evidence.lemmas.counts[id]),
          );
  }

  /** Writes the slots of `token` as any word of a phrase. */
  word(token: number, slots: Int32Array): void {
    const { lemmas, inHeading, document } = this.evidence;
    const id = lemmas.ids[token];
    const standing = bucket(this.evidence.wordCounts[id]) * 2 + inHeading[id];
    slots[0] = slot(21, this.identities[token]);
    slots[1] = isContent(document.flags[token])
      ? slot(22, standing * 16 + this.sizeClass, this.commonness[id] >> 1)
      : slot(23, this.kinds[token], this.grammar);
  }

  /** Writes the slots of the candidate as a whole, and returns how many they are. */
  phrase(candidate: number, slots: Int32Array): number {
    const { evidence, sizeClass, kinds } = this;
    const { candidates, recalls, lemmas, layout, inHeading } = evidence;
    const start = candidates.starts[candidate];
    const length = candidates.lengths[candidate];
    const words = Math.min(length, 4);
    const count = bucket(candidates.counts[candidate]);
    const heading = start < layout.headingEnd ? 2 : layout.headingEnd > 0 ? 1 : 0;
    let pattern = this.grammar;
    let fewest = 0x3fffffff;
    let allInHeading = 1;
    for (let token = start; token < start + length; token++) {
      pattern = hashStep(pattern, kinds[token]);
      if (!isContent(evidence.document.flags[token])) continue;
      fewest = Math.min(fewest, evidence.wordCounts[lemmas.ids[token]]);
      allInHeading &= inHeading[lemmas.ids[token]];
    }
    slots[0] = slot(31, length > 4 ? length : pattern);
    slots[1] = slot(32, words * 64 + count, sizeClass);
    slots[2] = slot(33, words * 4 + heading, Math.min(count, 4) * 2 + allInHeading);
    slots[3] = slot(34, bucket(evidence.position(start) >> 2) * 4 + heading, sizeClass);
    slots[4] = slot(35, words * 64 + bucket(fewest), count);
    slots[5] = slot(36, length === 1 ? this.identities[start] : length);
    const { echoes } = evidence;
    slots[6] = slot(37, bucket(echoes.counts[candidate]) * 8 + Math.min(count, 4), echoes.roles[candidate]);
    slots[7] = slot(38, (echoes.roles[candidate] * 2 + echoes.inHeading[candidate]) * 4 + heading, words);
    for (let layer = 0; layer < recalls.length; layer++) {
      const { levels } = recalls[layer];
      const row = recalls[layer].phraseRows[candidate];
      const seen = (levels[row + SEEN] / STEPS) | 0;
      const chosen = (levels[row + CHOSEN] / STEPS) | 0;
      const single = length === 1 ? 1 : 0;
      slots[8 + 3 * layer] = slot(40 + layer, seen * 32 + chosen, single);
      slots[9 + 3 * layer] = slot(50 + layer, (levels[row + ASSIGNED] / STEPS) | 0, words);
      slots[10 + 3 * layer] = slot(
        60 + layer,
        ((levels[row + SEEN] - levels[row + CHOSEN]) / (STEPS / 2)) | 0,
        Math.min(chosen, 3),
      );
    }
    return 8 + 3 * recalls.length;
  }
}
