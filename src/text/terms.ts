import { grownTo, ints } from './arrays.js';
import type { Lexicon, Term } from './lexicon.js';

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
  /** By form id: its term's id plus one, or 0 until it is needed. */
  private readonly termIds = { word: new Int32Array(), lemma: new Int32Array(), stem: new Int32Array() };
  /** By term id: its number plus one in the document at hand. All zeros between documents. */
  private numbers = new Int32Array();

  constructor(private readonly lexicon: Lexicon) {}

  private termOf(formId: number, level: TermLevel): Term {
    const { word } = this.lexicon.forms[formId];
    return level === 'lemma' ? word.lemma : level === 'stem' ? word.stem : this.lexicon.term(word.text);
  }

  number(formIds: Int32Array, length: number, level: TermLevel): Terms {
    const { forms, terms } = this.lexicon;
    const termIds = grownTo(this.termIds[level], forms.length);
    this.termIds[level] = termIds;
    for (let token = 0; token < length; token++) termIds[formIds[token]] ||= this.termOf(formIds[token], level).id + 1;
    const numbers = grownTo(this.numbers, terms.length);
    this.numbers = numbers;
    const ids = ints(length);
    const met = ints(Math.min(length, forms.length));
    let size = 0;
    for (let token = 0; token < length; token++) {
      const termId = termIds[formIds[token]] - 1;
      if (numbers[termId] === 0) {
        met[size++] = termId;
        numbers[termId] = size;
      }
      ids[token] = numbers[termId] - 1;
    }
    for (let id = 0; id < size; id++) numbers[met[id]] = 0;
    const counts = ints(size);
    const firstTokens = ints(size);
    const nextTokens = ints(length);
    for (let token = length - 1; token >= 0; token--) {
      const id = ids[token];
      counts[id]++;
      nextTokens[token] = firstTokens[id];
      firstTokens[id] = token;
    }
    return { size, termIds: met, counts, firstTokens, ids, nextTokens };
  }
}
