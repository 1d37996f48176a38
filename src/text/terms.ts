import { grownTo, ints } from './arrays.js';
import type { Lexicon } from './lexicon.js';

/** How alike two tokens must be to count as one term: the same folded word, the same singular, or the same stem. */
export type TermLevel = 'word' | 'lemma' | 'stem';

/** A document's distinct terms, numbered in order of first occurrence, so that no result depends on earlier documents. */
export interface Terms {
  readonly size: number;
  /** By term number: its id in the lexicon. */
  readonly termIds: Int32Array;
  readonly counts: Int32Array;
  readonly firstTokens: Int32Array;
  /** By token: its term's number. */
  readonly ids: Int32Array;
  /** By token: the next token of the same term, or 0 after the last. */
  readonly nextTokens: Int32Array;
}

/** Numbers documents' terms, with tables that last as long as the lexicon and save a map for each document. */
export class TermNumbering {
  /**
   * Two numbers for each of the lexicon's entries. As a form: its term's id plus one, or 0 until that is needed. As a
   * term: its number plus one in the document at hand, and 0 between documents. Most forms are their own terms, so one
   * read from memory brings both.
   */
  private readonly tables = { word: new Int32Array(), lemma: new Int32Array(), stem: new Int32Array() };

  constructor(private readonly lexicon: Lexicon) {}

  private tableFor(formIds: Int32Array, length: number, level: TermLevel): Int32Array {
    const { entries } = this.lexicon;
    const table = grownTo(this.tables[level], 2 * entries.length);
    for (let token = 0; token < length; token++) {
      if (table[2 * formIds[token]] !== 0) continue;
      const { word } = entries[formIds[token]];
      table[2 * formIds[token]] = (level === 'lemma' ? word.lemma : level === 'stem' ? word.stem : word).id + 1;
    }
    // Stems are new entries.
    this.tables[level] = grownTo(table, 2 * entries.length);
    return this.tables[level];
  }

  /** By token: its term's id in the lexicon, plus one. It tells terms apart as their numbers do, for half the work. */
  identify(formIds: Int32Array, length: number, level: TermLevel): Int32Array {
    const table = this.tableFor(formIds, length, level);
    const ids = ints(length);
    for (let token = 0; token < length; token++) ids[token] = table[2 * formIds[token]];
    return ids;
  }

  number(formIds: Int32Array, length: number, level: TermLevel): Terms {
    const table = this.tableFor(formIds, length, level);
    const ids = ints(length);
    const termIds = ints(Math.min(length, this.lexicon.entries.length) + 1);
    let size = 0;
    // Without a branch: whether a term is new cannot be predicted.
    for (let token = 0; token < length; token++) {
      const termId = table[2 * formIds[token]] - 1;
      const known = table[2 * termId + 1];
      const isNew = (known - 1) >> 31;
      termIds[size] = termId;
      size -= isNew;
      const number = known | (size & isNew);
      table[2 * termId + 1] = number;
      ids[token] = number - 1;
    }
    for (let id = 0; id < size; id++) table[2 * termIds[id] + 1] = 0;
    const counts = ints(size);
    const firstTokens = ints(size);
    const nextTokens = ints(length);
    for (let token = length - 1; token >= 0; token--) {
      const id = ids[token];
      counts[id]++;
      nextTokens[token] = firstTokens[id];
      firstTokens[id] = token;
    }
    return { size, termIds, counts, firstTokens, ids, nextTokens };
  }
}
