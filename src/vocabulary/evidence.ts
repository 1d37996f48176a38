import { topIndexes } from '../ranking/heap.js';
import type { Ranking } from '../ranking/ranking.js';
import type { Document } from '../text/document.js';
import type { Label, LabelIndex, Root } from './label-index.js';
import type { Findings, Mention } from './mentions.js';

/** What speaks for or against one label. Each feature is named as explanations show it. */
export interface Evidence {
  label: Label;
  /** Empty where the text holds only some of the label's words, or holds them apart. */
  mentions: Mention[];
  features: Record<string, number>;
  /** Whether the text has all of a label of several words, word for word and not just within a longer label. */
  isBeyondDoubt?: boolean;
}

/** How many of the method's best phrases lend weight to their words. */
const RANKS_HEEDED = 40;
/** A label is not considered unless the text holds this share of its words, each weighed by its rarity. */
const LEAST_COVERAGE = 0.3;
/** Only this many of the labels that the text holds in part are weighed in full. */
const SHORTLIST = 100;
/** What a word that the text lacks takes from a label's promise. */
const MISSING_WORD = 1;
const KIN_LETTERS = 5;

const sum = (roots: readonly Root[], value: (root: Root) => number) =>
  roots.reduce((total, root) => total + value(root), 0);
const rarityOf = (root: Root) => root.rarity;
/** Bounded, since the weights were fitted on a vocabulary of 2,000 labels and must serve far larger ones. */
const commonnessOf = (root: Root) => Math.log(Math.min(100, root.labels.length || 1));
/** A number or a lone letter is what tells "type 1 diabetes" from "type 2 diabetes". */
const isEssential = ({ text }: Root) => text.length === 1 || /\d/.test(text);

/** Weighs labels against one document and the method's ranking of it. */
class Witness {
  private readonly document: Document;
  /** From 0 to 1, by the rank of the best phrase that holds the root, or that has the key. */
  private readonly rootRanks = new Map<Root, number>();
  private readonly keyRanks = new Map<string, number>();
  /** By token: the length of the longest exact mention that covers it. */
  private readonly covers: Int32Array;
  private readonly mentionedRoots = new Set<Root>();
  private readonly beginnings = new Set<string>();
  private readonly headingLength: number;
  private readonly mostPlaces: number;

  constructor(
    ranking: Ranking,
    index: LabelIndex,
    private readonly findings: Findings,
  ) {
    const { candidates } = ranking;
    const { document, starts, lengths } = candidates;
    this.document = document;
    this.headingLength = document.headingLength;
    // Ranks serve for scores, whose scales differ among methods.
    for (const [rank, candidate] of [...topIndexes(ranking.scores, RANKS_HEEDED).entries()].reverse()) {
      const value = 1 / (1 + rank / 5);
      this.keyRanks.set(candidates.key(candidate), value);
      for (const { word } of document.forms.slice(starts[candidate], starts[candidate] + lengths[candidate])) {
        for (const root of index.rootsOf(word)) this.rootRanks.set(root, value);
      }
    }
    this.covers = new Int32Array(document.length);
    for (const [label, mentions] of findings.mentions) {
      for (const { start, length } of mentions.filter(({ isExact }) => isExact)) {
        for (let token = start; token < start + length; token++)
          this.covers[token] = Math.max(this.covers[token], length);
      }
      if (label.roots.length > 1) for (const root of label.roots) this.mentionedRoots.add(root);
    }
    for (const { root } of findings.places) this.beginnings.add(root.text.slice(0, KIN_LETTERS));
    this.mostPlaces = [...findings.placesOf.values()].reduce((most, { length }) => Math.max(most, length), 1);
  }

  holds = (root: Root): boolean => this.findings.placesOf.has(root);

  /** A rough worth of a root that the text holds, from 0 to 3. */
  promiseOf(root: Root): number {
    const frequency = Math.log1p(this.findings.placesOf.get(root)?.length ?? 0) / Math.log1p(this.mostPlaces);
    return (this.rootRanks.get(root) ?? 0) + frequency + root.rarity;
  }

  private wordFeatures({ roots, qualifiers }: Label): Record<string, number> {
    const { places, placesOf } = this.findings;
    const held = roots.filter(this.holds);
    const mean = (value: (root: Root, at: number[]) => number) =>
      sum(held, (root) => value(root, placesOf.get(root) ?? [])) / (held.length || 1);
    return {
      "the method's rank of its words": mean((root) => this.rootRanks.get(root) ?? 0),
      'frequency of its words': mean((_, at) => Math.log1p(at.length)) / Math.log1p(this.mostPlaces),
      'words in the title': mean((_, at) => Number(places[at[0]].token < this.headingLength)),
      'rarity of its words': mean(rarityOf),
      'words found': Math.log(held.length || 1),
      'labels that share its words': mean(commonnessOf),
      'bracket found': qualifiers.length > 0 ? qualifiers.filter(this.holds).length / qualifiers.length : 0,
    };
  }

  mentioned(label: Label, mentions: Mention[]): Evidence {
    const { document, covers } = this;
    const isFree = ({ start, length, isExact }: Mention) => covers[start] < length + Number(isExact);
    const first = mentions.reduce((least, { start }) => Math.min(least, start), Infinity);
    const isExact = mentions.some((mention) => mention.isExact);
    const features = {
      'exact wording': Number(isExact),
      'one word, in another form': Number(!isExact && label.roots.length === 1),
      'one word': Number(label.roots.length <= 1),
      mentions: Math.log1p(mentions.length) / Math.log1p(this.mostPlaces),
      'only within another label': Number(!mentions.some(isFree)),
      "the method's rank": mentions.reduce(
        (best, { start, length }) => Math.max(best, this.keyRanks.get(document.key(start, length)) ?? 0),
        0,
      ),
      'in the title': Number(first < this.headingLength),
      'first mention': first / document.length,
      ...this.wordFeatures(label),
    };
    const isBeyondDoubt = mentions.some((mention) => mention.isExact && mention.length > 1 && isFree(mention));
    return { label, mentions, features, isBeyondDoubt };
  }

  unmentioned(label: Label): Evidence {
    const { places, placesOf } = this.findings;
    const { roots } = label;
    const held = roots.filter(this.holds);
    const missing = roots.filter((root) => !this.holds(root));
    const anchors = held.map((root) => placesOf.get(root) ?? []).reduce((a, b) => (b.length < a.length ? b : a));
    const hasNeighbour = (at: number, distance: number) =>
      places
        .slice(Math.max(0, at - distance), at + distance + 1)
        .some(
          ({ root, sentence }) => root !== places[at].root && sentence === places[at].sentence && held.includes(root),
        );
    const near = (distance: number) =>
      held.length < 2 ? 0 : anchors.filter((at) => hasNeighbour(at, distance)).length / anchors.length;
    const features = {
      'all words found': Number(missing.length === 0),
      'words missing': missing.length,
      'rarity of missing words': sum(missing, rarityOf),
      'labels that share the missing words': sum(missing, commonnessOf) / (missing.length || 1),
      'missing words with a relative':
        missing.filter(({ text }) => this.beginnings.has(text.slice(0, KIN_LETTERS))).length / (missing.length || 1),
      'first word missing': Number(!this.holds(roots[0])),
      'words side by side': near(1),
      'words close together': near(5),
      'words that another label explains': held.filter((root) => this.mentionedRoots.has(root)).length / held.length,
      "the method's rank of its least word": Math.min(...held.map((root) => this.rootRanks.get(root) ?? 0)),
      ...this.wordFeatures(label),
    };
    return { label, mentions: [], features };
  }
}

/** The evidence for every label that the document mentions and, `withPartial`, for those of which it holds enough words. */
export function weighLabels(ranking: Ranking, index: LabelIndex, findings: Findings, withPartial: boolean): Evidence[] {
  const witness = new Witness(ranking, index, findings);
  const evidence = [...findings.mentions].map(([label, mentions]) => witness.mentioned(label, mentions));
  if (!withPartial) return evidence;
  const numbers: number[] = [];
  const promises: number[] = [];
  const collect = (label: number, sum: number) => {
    const promise = sum - MISSING_WORD * index.rootCounts[label];
    if (promise <= 0) return;
    numbers.push(label);
    promises.push(promise);
  };
  index.tally(findings.placesOf.keys(), (root) => witness.promiseOf(root) + MISSING_WORD, collect);
  for (const place of topIndexes(Float64Array.from(promises), SHORTLIST + findings.mentions.size)) {
    const label = index.labels[numbers[place]];
    const { roots } = label;
    const isCovered = sum(roots.filter(witness.holds), rarityOf) >= LEAST_COVERAGE * sum(roots, rarityOf);
    const lacksEssential = roots.some((root) => !witness.holds(root) && isEssential(root));
    if (isCovered && !lacksEssential && !findings.mentions.has(label)) evidence.push(witness.unmentioned(label));
  }
  return evidence;
}
