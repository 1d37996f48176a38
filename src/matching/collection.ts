import { scramble } from '../text/hash.js';
import type { Profile } from './profile.js';

/** Terms share counters by hash. Among millions of terms that adds a few papers to each count, and needs no vocabulary. */
const COUNTER_BITS = 22;
/** All that is rarer than this is equally telling, so that scores mean the same in a collection of any size. */
const RAREST = 1 / 5000;
/** How many papers the language's usual frequencies count for. */
const USUAL_TEXTS = 200;
/** Rarity stands on the call's side alone, so that profiles never go stale; the power makes up for the other side. */
const RARITY_POWER = 1.6;

const counterOf = (term: number) => scramble(term) >>> (32 - COUNTER_BITS);

/** What the researchers' papers are like as a whole: how common each term is, and how many people share each paper. */
export class Collection {
  /** Changes with every change of the counts. */
  revision = 0;
  /** How many papers and lists of interests there are. */
  size = 0;
  private readonly counts = new Int32Array(2 ** COUNTER_BITS);
  private readonly authors = new Map<number, number>();

  count({ terms, evidence }: Profile, change: 1 | -1): void {
    for (let at = 0; at < terms.length; at++) this.counts[counterOf(terms[at])] += change;
    for (const { fingerprint } of evidence) {
      const authors = (this.authors.get(fingerprint) ?? 0) + change;
      if (authors > 0) this.authors.set(fingerprint, authors);
      else this.authors.delete(fingerprint);
    }
    this.size += change * evidence.length;
    this.revision++;
  }

  authorsOf(fingerprint: number): number {
    return this.authors.get(fingerprint) ?? 1;
  }

  /** `usualShare` is the share of all texts that hold the term. It decides in a small office, and fades in a large one. */
  weightOf(term: number, usualShare: number): number {
    const share = (this.counts[counterOf(term)] + USUAL_TEXTS * usualShare) / (this.size + USUAL_TEXTS);
    return Math.max(0, -Math.log(share + RAREST)) ** RARITY_POWER;
  }
}
