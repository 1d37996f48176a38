import { KeyFinder } from '../candidates/occurrences.js';
import type { Word } from '../text/entry.js';
import { isWord, STOPWORD } from '../text/flags.js';
import type { FrequencyTable } from '../text/frequencies.js';
import type { Language } from '../text/language.js';
import type { LocalConcept } from './concepts.js';
import { rootsOf } from './roots.js';

/** A stem that some label holds. */
export interface Root {
  text: string;
  /** From 0, for a word that every document holds, to 1. */
  rarity: number;
  /** The numbers of the labels that hold it and may be matched loosely. */
  labels: number[];
}

/** A concept's preferred label, or one of its synonyms. */
export interface Label {
  /** Its place in the vocabulary, preferred labels first. It settles ties. */
  number: number;
  concept: LocalConcept;
  /** Its content words, in order and each once. */
  roots: Root[];
  /** The words of a closing bracket, which tell homonyms apart. */
  qualifiers: Root[];
  /** Written as a short acronym, so that "AIDS" is not found in "hearing aids". */
  needsCapitals: boolean;
}

const QUALIFIED = /^(.*\S)\s+\(([^()]+)\)$/s;
const ACRONYM = /^\p{Lu}{2,5}$/u;
const NO_ROOTS: Root[] = [];
/** For a language without a table of frequencies. */
const USUAL_RARITY = 0.45;

/** A vocabulary's labels in one language, by their keys and by their words. */
export class LabelIndex {
  readonly byKey = new Map<string, Label[]>();
  readonly finder: KeyFinder;
  private readonly roots = new Map<string, Root>();
  private readonly rootsByWord = new WeakMap<Word, Root[]>();
  readonly labels: Label[] = [];
  /** By label number. A document touches most labels of a large vocabulary, so these are flat. */
  readonly rootCounts: Int32Array;
  private readonly sums: Float64Array;

  constructor(
    readonly concepts: readonly LocalConcept[],
    private readonly language: Language,
    private readonly frequencies: FrequencyTable,
  ) {
    // Some thesauri write everything in capitals.
    const isShouted =
      concepts.filter(({ label }) => label.length > 5 && !/\p{Ll}/u.test(label)).length > concepts.length / 2;
    for (const concept of concepts) this.add(concept.label, concept, !isShouted);
    for (const concept of concepts) for (const synonym of concept.synonyms) this.add(synonym, concept, !isShouted);
    this.finder = new KeyFinder(this.byKey.keys());
    this.rootCounts = Int32Array.from(this.labels, ({ roots }) => roots.length);
    this.sums = new Float64Array(this.labels.length);
  }

  /** Visits each label that holds any of `roots`, with the sum of their weights, which must be above 0. */
  tally(roots: Iterable<Root>, weightOf: (root: Root) => number, visit: (label: number, sum: number) => void): void {
    const { sums } = this;
    const touched: number[] = [];
    for (const root of roots) {
      const weight = weightOf(root);
      for (const label of root.labels) {
        if (sums[label] === 0) touched.push(label);
        sums[label] += weight;
      }
    }
    for (const label of touched) {
      visit(label, sums[label]);
      sums[label] = 0;
    }
  }

  /** Only the labels' own roots are kept, so that documents do not make the index grow. */
  rootsOf(word: Word, isKept = false): Root[] {
    let roots = this.rootsByWord.get(word);
    if (!roots) {
      roots = rootsOf(word.text, this.language).map((text) => this.root(text, word, isKept));
      this.rootsByWord.set(word, roots);
    }
    return roots;
  }

  private root(text: string, word: Word, isKept: boolean): Root {
    const known = this.roots.get(text);
    if (known) return known;
    const { frequencies } = this;
    const rarity =
      frequencies.documents > 0
        ? frequencies.idf(word.lemma.hash) / Math.log2(frequencies.documents + 2)
        : USUAL_RARITY;
    const root = { text, rarity, labels: [] };
    if (isKept) this.roots.set(text, root);
    return root;
  }

  private read(text: string): { key: string; roots: Root[]; isLiteral: boolean } {
    const document = this.language.analyze(text);
    const { forms, flags, length } = document;
    const roots: Root[] = [];
    let isLiteral = false;
    for (let token = 0; token < length; token++) {
      const { word } = forms[token];
      if (!isWord(flags[token])) continue;
      // Without the stop word at its edge, "vitamin A" or "The Hague" is another thing.
      if (flags[token] & STOPWORD) isLiteral ||= token === 0 || token === length - 1;
      else for (const root of this.rootsOf(word, true)) if (!roots.includes(root)) roots.push(root);
    }
    return { key: flags.some(isWord) ? document.key(0, length) : '', roots, isLiteral };
  }

  private add(text: string, concept: LocalConcept, heedsCapitals: boolean): void {
    const [, name = text, qualifier] = text.endsWith(')') ? (QUALIFIED.exec(text) ?? []) : [];
    const { key, roots, isLiteral } = this.read(name);
    if (key === '') return;
    const qualifiers = qualifier ? this.read(qualifier).roots : NO_ROOTS;
    const label = {
      number: this.labels.length,
      concept,
      roots,
      qualifiers,
      needsCapitals: heedsCapitals && ACRONYM.test(name),
    };
    for (const each of qualifier ? [key, this.language.keyOf(text)] : [key]) {
      const labels = this.byKey.get(each);
      if (labels) labels.push(label);
      else this.byKey.set(each, [label]);
    }
    if (!isLiteral && !label.needsCapitals) for (const root of roots) root.labels.push(label.number);
    this.labels.push(label);
  }
}
