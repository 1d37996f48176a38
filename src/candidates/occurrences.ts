import type { Document } from '../text/document.js';
import { SENTENCE_START } from '../text/flags.js';
import type { TermLevel } from '../text/terms.js';
import { Spans } from './candidates.js';

/** The first token of every place where the `length` tokens from `start` stand, also inside longer phrases. */
export function findRepeats(document: Document, start: number, length: number, level: TermLevel): number[] {
  const { ids, counts, firstTokens, nextTokens } = document.terms(level);
  const { flags } = document;
  let rarest = 0;
  for (let offset = 1; offset < length; offset++) {
    if (counts[ids[start + offset]] < counts[ids[start + rarest]]) rarest = offset;
  }
  const repeats: number[] = [];
  let free = 0;
  let token = firstTokens[ids[start + rarest]];
  do {
    const at = token - rarest;
    let same = at >= free && at + length <= ids.length;
    for (let offset = 0; same && offset < length; offset++) {
      same = ids[at + offset] === ids[start + offset] && (offset === 0 || !(flags[at + offset] & SENTENCE_START));
    }
    if (same) {
      repeats.push(at);
      free = at + length;
    }
    token = nextTokens[token];
  } while (token !== 0);
  return repeats;
}

/** A set of keys to look for in documents. Hyphens and plurals do not matter: "time series" finds "time-series". */
export class KeyFinder {
  private readonly keys: ReadonlySet<string>;
  private readonly prefixes = new Set<string>();

  constructor(keys: Iterable<string>) {
    this.keys = new Set(keys);
    for (const key of this.keys) {
      // Scripts without spaces may end a word at any character.
      for (let end = 1; end < key.length; end++) {
        if (key[end] === ' ' || key[end] === "'" || key.charCodeAt(end) >= 0xe00) this.prefixes.add(key.slice(0, end));
      }
    }
  }

  /** Every span whose key is in the set, nested ones too. */
  find(document: Document): Spans {
    const spans = new Spans(0);
    for (let start = 0; start < document.length; start++) {
      for (let length = 1; ; length++) {
        const key = document.key(start, length);
        if (this.keys.has(key)) spans.add(start, length);
        const next = start + length;
        if (!this.prefixes.has(key) || next === document.length || document.flags[next] & SENTENCE_START) break;
      }
    }
    return spans;
  }
}
