import type { Document } from '../text/document.js';
import { continuesPhrase, isWord, SENTENCE_START, STOPWORD, UPPERCASE } from '../text/flags.js';
import type { Label, LabelIndex, Root } from './label-index.js';

/** One root in the text. */
export interface Place {
  root: Root;
  token: number;
  sentence: number;
  /** Equal for places that no punctuation parts. */
  stretch: number;
}

/** A stretch of tokens that names a label. */
export interface Mention {
  start: number;
  length: number;
  /** Whether it has the label's very words, singular or plural, and not just their stems in some order. */
  isExact: boolean;
}

/** What one document holds of a vocabulary. */
export interface Findings {
  /** Every content word and number, in order. */
  places: Place[];
  /** By root: its indexes in `places`. */
  placesOf: Map<Root, number[]>;
  mentions: Map<Label, Mention[]>;
}

export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

function readPlaces({ flags, forms, length }: Document, index: LabelIndex): Place[] {
  const places: Place[] = [];
  let sentence = -1;
  let stretch = 0;
  for (let token = 0; token < length; token++) {
    if (flags[token] & SENTENCE_START) sentence++;
    if (!continuesPhrase(flags[token])) stretch++;
    if (!isWord(flags[token]) || flags[token] & STOPWORD) continue;
    for (const root of index.rootsOf(forms[token].word)) places.push({ root, token, sentence, stretch });
  }
  return places;
}

function findExact(document: Document, index: LabelIndex): Map<Label, Mention[]> {
  const { flags, forms } = document;
  const mentions = new Map<Label, Mention[]>();
  const spans = index.finder.find(document);
  const hasCapitals = /\p{Lu}/u.test(document.title) || /\p{Lu}/u.test(document.text);
  for (let span = 0; span < spans.size; span++) {
    const [start, length] = [spans.starts[span], spans.lengths[span]];
    const isBanned = forms
      .slice(start, start + length)
      .some((form, at) => isWord(form.flags) && !isWord(flags[start + at]));
    if (isBanned) continue;
    const lacksCapitals = hasCapitals && !(flags[start] & UPPERCASE) && !/^\p{Lu}{2,}s$/u.test(forms[start].text);
    for (const label of index.byKey.get(document.key(start, length)) ?? []) {
      if (!(label.needsCapitals && lacksCapitals)) append(mentions, label, { start, length, isExact: true });
    }
  }
  return mentions;
}

/** The most stop words that may stand between two words of a mention, as in "erosion of the coast". */
const LONGEST_GAP = 2;

/** Where the label's roots stand side by side, in any order. */
function findVariants({ roots }: Label, { places, placesOf }: Omit<Findings, 'mentions'>): Mention[] {
  const anchors = roots.map((root) => placesOf.get(root) ?? []).reduce((a, b) => (b.length < a.length ? b : a));
  const variants: Mention[] = [];
  const joins = (at: number, neighbour: number) =>
    places[at]?.stretch === places[neighbour].stretch &&
    Math.abs(places[at].token - places[neighbour].token) <= LONGEST_GAP + 1;
  for (const anchor of anchors) {
    const seen = [places[anchor].root];
    const takes = (at: number, neighbour: number) =>
      joins(at, neighbour) &&
      roots.includes(places[at].root) &&
      !seen.includes(places[at].root) &&
      seen.push(places[at].root);
    let [first, last] = [anchor, anchor];
    while (takes(first - 1, first)) first--;
    while (takes(last + 1, last)) last++;
    const start = places[first].token;
    if (seen.length === roots.length) variants.push({ start, length: places[last].token - start + 1, isExact: false });
  }
  return variants;
}

export function findMentions(document: Document, index: LabelIndex): Findings {
  const places = readPlaces(document, index);
  const placesOf = new Map<Root, number[]>();
  for (const [at, { root }] of places.entries()) append(placesOf, root, at);
  const whole: Label[] = [];
  const keepWhole = (label: number, held: number) =>
    held === index.rootCounts[label] && whole.push(index.labels[label]);
  index.tally(placesOf.keys(), () => 1, keepWhole);

  const findings = { places, placesOf, mentions: findExact(document, index) };
  for (const label of whole) {
    const exactStarts = new Set(findings.mentions.get(label)?.map(({ start }) => start));
    for (const variant of findVariants(label, findings)) {
      if (!exactStarts.has(variant.start)) append(findings.mentions, label, variant);
    }
  }
  return findings;
}
