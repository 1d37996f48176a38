import { topIndexes } from '../ranking/heap.js';
import { IdTable } from './id-table.js';
import type { Profile } from './profile.js';

/** An entry is a researcher's seat in its upper bits and the word's weight for them in its lowest eight. */
const WEIGHT_BITS = 8;
const WEIGHT_LIMIT = (1 << WEIGHT_BITS) - 1;
/** A word's weights in a person's papers add up to this at most. */
const HEAVIEST = 0.8;

interface Postings {
  entries: Uint32Array;
  size: number;
}

/** Finds the researchers who are worth scoring in full, by their single words. */
export class Shortlist {
  private readonly postings = new Map<number, Postings>();
  private readonly seats: (Profile | undefined)[] = [];
  private readonly seatOf = new Map<Profile, number>();
  private readonly freeSeats: number[] = [];
  private readonly words = new IdTable(13);

  add(profile: Profile): void {
    const seat = this.freeSeats.pop() ?? this.seats.length;
    this.seats[seat] = profile;
    this.seatOf.set(profile, seat);
    this.visitWords(profile, (word, weight) => {
      let list = this.postings.get(word);
      if (!list) {
        list = { entries: new Uint32Array(4), size: 0 };
        this.postings.set(word, list);
      } else if (list.size === list.entries.length) {
        const entries = new Uint32Array(Math.ceil(list.size * 1.5));
        entries.set(list.entries);
        list.entries = entries;
      }
      list.entries[list.size++] = (seat << WEIGHT_BITS) | Math.ceil(WEIGHT_LIMIT * Math.min(1, weight / HEAVIEST));
    });
  }

  remove(profile: Profile): void {
    const seat = this.seatOf.get(profile) as number;
    this.visitWords(profile, (word) => {
      const list = this.postings.get(word) as Postings;
      let at = --list.size;
      while (list.entries[at] >>> WEIGHT_BITS !== seat) at--;
      list.entries[at] = list.entries[list.size];
      if (list.size === 0) this.postings.delete(word);
    });
    this.seats[seat] = undefined;
    this.seatOf.delete(profile);
    this.freeSeats.push(seat);
  }

  /** The `count` permitted researchers who have most of these weighted words. */
  best(
    words: readonly number[],
    weights: ArrayLike<number>,
    count: number,
    permits?: (id: string) => boolean,
  ): Profile[] {
    const sums = new Float64Array(this.seats.length);
    for (const [place, word] of words.entries()) {
      const weight = weights[place];
      const list = weight > 0 && this.postings.get(word);
      if (!list) continue;
      const { entries, size } = list;
      for (let at = 0; at < size; at++) sums[entries[at] >>> WEIGHT_BITS] += weight * (entries[at] & WEIGHT_LIMIT);
    }
    for (let seat = 0; seat < sums.length; seat++) {
      const profile = this.seats[seat];
      if (!profile || (permits && !permits(profile.id))) sums[seat] = -1;
    }
    return topIndexes(sums, count).flatMap((seat) => (sums[seat] < 0 ? [] : (this.seats[seat] as Profile)));
  }

  private visitWords(
    { evidence, terms, strengths, scales }: Profile,
    visit: (word: number, weight: number) => void,
  ): void {
    const weights: number[] = [];
    // Only a person's best few papers will count, so a long list must not win here by its length.
    const paperShare = Math.min(1, Math.sqrt(10 / evidence.length)) * (1 + 1 / evidence.length);
    // Their part in a full score, where papers count for a third on average.
    const interestsShare = 0.4 + 4 / evidence.length ** 2;
    for (const [item, { start, pairsStart, title }] of evidence.entries()) {
      const share = title === undefined ? interestsShare : paperShare;
      for (let at = start; at < pairsStart; at++) {
        const place = this.words.add(terms[at]);
        if (place === weights.length) weights.push(0);
        weights[place] += strengths[at] * scales[item] * share;
      }
    }
    for (let place = 0; place < weights.length; place++) visit(this.words.ids[place], weights[place]);
    this.words.clear();
  }
}
