import { ints } from './arrays.js';
import type { Form, Term } from './lexicon.js';

/** How alike two tokens must be to count as one term: the same folded word, the same singular, or the same stem. */
export type TermLevel = 'word' | 'lemma' | 'stem';

/** A document's distinct terms, numbered in order of first occurrence, so that no result depends on earlier documents. */
export interface Terms {
  /** By term number. */
  readonly list: readonly Term[];
  readonly counts: Int32Array;
  readonly firstTokens: Int32Array;
  /** By token: its term's number. */
  readonly ids: Int32Array;
  /** By token: the next token of the same term, or 0 after the last. */
  readonly nextTokens: Int32Array;
}

let numberings = 0;

export function numberTerms(forms: readonly Form[], level: TermLevel): Terms {
  const numbering = ++numberings;
  const list: Term[] = [];
  const ids = ints(forms.length);
  for (let token = 0; token < forms.length; token++) {
    const { word } = forms[token];
    const term = level === 'lemma' ? word.lemma : level === 'stem' ? word.stem : word.exact;
    if (term.numberedIn !== numbering) {
      term.numberedIn = numbering;
      term.number = list.length;
      list.push(term);
    }
    ids[token] = term.number;
  }
  const counts = ints(list.length);
  const firstTokens = ints(list.length);
  const nextTokens = ints(forms.length);
  for (let token = forms.length - 1; token >= 0; token--) {
    const id = ids[token];
    counts[id]++;
    nextTokens[token] = firstTokens[id];
    firstTokens[id] = token;
  }
  return { list, counts, firstTokens, ids, nextTokens };
}
