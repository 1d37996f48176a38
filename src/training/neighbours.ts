import type { SiftRanker } from '../methods/sift/model.js';
import { Neighbours, TERM_WEIGHT_UNIT, termVector } from '../methods/sift/neighbours.js';
import type { Label } from '../methods/sift/proposals.js';
import { Voters } from '../methods/sift/votes.js';
import { withScratch } from '../text/arrays.js';
import { type Example, evidenceOf } from './adapt.js';

/** A term keeps no more entries than this: it says little, and would make a query's time grow with the collection. */
const LONGEST_POSTINGS = 2000;

/** The collection's distinct keywords, each in its commonest spelling, and each example's as numbers in that list. */
export function listLabels(examples: readonly Example[]): { labels: Label[]; voters: Voters } {
  const numbers = new Map<number, number>();
  const spellings: Map<string, { phrase: string; count: number }>[] = [];
  const documentLabels = examples.map(({ keywords }) =>
    keywords.map(({ hash, phrase }) => {
      const number = numbers.get(hash) ?? spellings.push(new Map()) - 1;
      numbers.set(hash, number);
      const known = spellings[number].get(phrase.toLowerCase());
      spellings[number].set(phrase.toLowerCase(), { phrase: known?.phrase ?? phrase, count: (known?.count ?? 0) + 1 });
      return number;
    }),
  );
  const labels = spellings.map((each) => {
    const { phrase } = [...each.values()].reduce((best, spelling) => (spelling.count > best.count ? spelling : best));
    return { phrase, key: examples[0].language.keyOf(phrase) };
  });
  return { labels, voters: new Voters(Int32Array.from(numbers.keys()), documentLabels) };
}

/** Indexes the examples, in their order, by the terms that the ranker's last memory knows. */
export function indexNeighbours(
  { memories, knowsWords }: SiftRanker,
  examples: readonly Example[],
  termsADocument: number,
): Neighbours {
  const byTerm = new Map<number, number[]>();
  examples.forEach((example, document) => {
    withScratch(() => {
      const { terms, weights } = termVector(evidenceOf({ ...example, memories }, knowsWords), termsADocument);
      terms.forEach((term, at) => {
        const entries = byTerm.get(term) ?? [];
        byTerm.set(term, entries);
        if (entries.length < LONGEST_POSTINGS)
          entries.push(document * 256 + Math.round(weights[at] / TERM_WEIGHT_UNIT));
      });
    });
  });
  const terms = Int32Array.from(byTerm.keys()).sort();
  const lists = Array.from(terms, (term) => byTerm.get(term) ?? []);
  const counts = Uint16Array.from(lists, (list) => list.length);
  return new Neighbours(listLabels(examples).voters, {
    termsADocument,
    terms,
    counts,
    entries: Int32Array.from(lists.flat()),
  });
}
