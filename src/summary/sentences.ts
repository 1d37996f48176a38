import type { Document } from '../text/document.js';
import { CAPITALIZED, isContent, isWord, NUMBER, STOPWORD, TERMINATOR, UNSPACED_WORD } from '../text/flags.js';

/** A sentence of a document's text, with what choosing among sentences needs to know. */
export interface Sentence {
  /** Its first token, and the one after its last. */
  first: number;
  end: number;
  words: number;
  /** Its distinct content words, by their numbers among the document's stems. */
  stems: number[];
  /** False for headings, formulas, table rows, addresses and the like. */
  isProse: boolean;
}

const FEWEST_WORDS = 4;
const MOST_WORDS = 70;

function describe(document: Document, first: number, end: number): Sentence {
  const { flags, forms } = document;
  const { ids } = document.terms('stem');
  const stems = new Set<number>();
  let words = 0;
  let plainWords = 0;
  let linkingWords = 0;
  for (let token = first; token < end; token++) {
    const flag = flags[token];
    if (isContent(flag)) stems.add(ids[token]);
    if (!isWord(forms[token].flags)) continue;
    words++;
    if (flag & (STOPWORD | UNSPACED_WORD) || (!(flag & NUMBER) && forms[token].text.length > 2)) plainWords++;
    if (flag & STOPWORD || !(flag & (CAPITALIZED | NUMBER))) linkingWords++;
  }
  // A closing quote or bracket may follow the full stop.
  const isClosed = Boolean((flags[end - 1] | (end - first > 1 ? flags[end - 2] : 0)) & TERMINATOR);
  const isReadable = plainWords >= 0.55 * (end - first) && linkingWords >= 0.4 * words;
  const isProse = isClosed && isReadable && words >= FEWEST_WORDS && words <= MOST_WORDS;
  return { first, end, words, stems: [...stems], isProse };
}

/** The sentences of the text that hold a word. The title's are not among them. */
export function sentencesOf(document: Document): Sentence[] {
  const { sentenceStarts, sentenceCount, titleLength } = document;
  const sentences: Sentence[] = [];
  for (let index = 0; index < sentenceCount; index++) {
    if (sentenceStarts[index] < titleLength) continue;
    const sentence = describe(document, sentenceStarts[index], sentenceStarts[index + 1]);
    if (sentence.words > 0) sentences.push(sentence);
  }
  return sentences;
}

/** The sentence on one line, with single spaces, and with words that a line end had split made whole. */
export function spell({ text, forms, flags, starts, ends }: Document, { first, end }: Sentence): string {
  let spelling = '';
  for (let token = first; token < end; token++) {
    const written = text.slice(starts[token], ends[token]);
    const gap = token === first ? '' : text.slice(ends[token - 1], starts[token]);
    const isWrap = flags[token] & flags[token - 1] & UNSPACED_WORD && gap.includes('\n');
    spelling += (gap === '' || isWrap ? '' : ' ') + (written.includes('\n') ? forms[token].text : written);
  }
  return spelling;
}
