import type { Candidates } from '../../candidates/candidates.js';
import { bytes, ints } from '../../text/arrays.js';
import type { Term } from '../../text/entry.js';
import { continuesPhrase, isContent, UPPERCASE } from '../../text/flags.js';
import { appendTerm, hashStep, scramble } from '../../text/hash.js';

export const LONG_FORM = 1;
export const ACRONYM = 2;

/**
 * The places where a text mentions a candidate without spelling it out: "deep learning" echoes in "deep-learning",
 * in "deep learning-based" and in "DL". All arrays go by candidate.
 */
export class Echoes {
  readonly counts: Int32Array;
  readonly inHeading: Uint8Array;
  /** 0, `LONG_FORM` or `ACRONYM`. */
  readonly roles: Uint8Array;
  /** The live candidates plus one, open-addressed by their hashes. */
  private readonly slots: Int32Array;

  constructor(
    private readonly candidates: Candidates,
    private readonly hashes: Int32Array,
    live: Int32Array,
    lemmaList: readonly Term[],
    private readonly headingEnd: number,
  ) {
    this.counts = ints(candidates.size);
    this.inHeading = bytes(candidates.size);
    this.roles = bytes(candidates.size);
    this.slots = ints(2 ** (33 - Math.clz32(live.length + 1)));
    for (let at = 0; at < live.length; at++) {
      const slot = this.slotOf(hashes[live[at]]);
      if (this.slots[slot] === 0) this.slots[slot] = live[at] + 1;
      else this.link(this.slots[slot] - 1, live[at]);
    }
    this.findCompounds(lemmaList);
    this.findAcronyms(live, lemmaList);
  }

  private slotOf(hash: number): number {
    const { slots, hashes } = this;
    let slot = hash & (slots.length - 1);
    while (slots[slot] !== 0 && hashes[slots[slot] - 1] !== hash) slot = (slot + 1) & (slots.length - 1);
    return slot;
  }

  /** The live candidate with this scrambled hash, or -1. */
  find(hash: number): number {
    return this.slots[this.slotOf(hash)] - 1;
  }

  private add(candidate: number, count: number, firstToken: number): void {
    this.counts[candidate] += count;
    if (firstToken < this.headingEnd) this.inHeading[candidate] = 1;
  }

  private link(a: number, b: number): void {
    const { counts, starts } = this.candidates;
    this.add(a, counts[b], starts[b]);
    this.add(b, counts[a], starts[a]);
  }

  private findCompounds(list: readonly Term[]): void {
    const { document } = this.candidates;
    const { firstTokens, nextTokens } = document.terms('lemma');
    for (let id = 0; id < list.length; id++) {
      const { front } = list[id];
      if (!front) continue;
      let token = firstTokens[id];
      do {
        for (let start = token; start > token - 3; start--) {
          const candidate = this.find(scramble(appendTerm(document.hash(start, token - start), front)));
          if (candidate >= 0) this.add(candidate, 1, start);
          if (!continuesPhrase(document.flags[start]) || !isContent(document.flags[start - 1])) break;
        }
        token = nextTokens[token];
      } while (token !== 0);
    }
  }

  private linkAcronym(longForm: number, acronym: number): void {
    if (longForm < 0 || acronym < 0 || this.roles[longForm] !== 0 || this.roles[acronym] !== 0) return;
    this.link(longForm, acronym);
    this.roles[longForm] = LONG_FORM;
    this.roles[acronym] = ACRONYM;
  }

  /** Those that the text defines, and then those that are the initials of three words or more. */
  private findAcronyms(live: Int32Array, list: readonly Term[]): void {
    const { document, starts, lengths } = this.candidates;
    const { flags } = document;
    const { ids } = document.terms('lemma');
    for (const { token, longStart, longLength } of document.acronyms) {
      this.linkAcronym(
        this.find(scramble(document.hash(longStart, longLength))),
        this.find(scramble(document.hash(token, 1))),
      );
    }
    for (let at = 0; at < live.length; at++) {
      const start = starts[live[at]];
      if (lengths[live[at]] < 3) continue;
      let initials = 0;
      for (let token = start; token < start + lengths[live[at]]; token++)
        initials = hashStep(initials, list[ids[token]].initial);
      const acronym = this.find(scramble(initials));
      if (acronym >= 0 && flags[starts[acronym]] & UPPERCASE) this.linkAcronym(live[at], acronym);
    }
  }
}
