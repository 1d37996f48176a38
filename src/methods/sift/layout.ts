import type { Document } from '../../text/document.js';
import { CAPITALIZED, isContent, NUMBER } from '../../text/flags.js';

/** The parts of a document, as token positions. Only the heading and the body give candidates. */
export interface Layout {
  headingEnd: number;
  /** Between the heading and here stand a paper's authors and their addresses. */
  bodyStart: number;
  /** A paper's acknowledgements and reference list begin here. */
  bodyEnd: number;
}

const ABSTRACT = /^(?:abstract|summary|résumé|resumen|resumo|zusammenfassung|摘要)$/;
const REFERENCES =
  /^(?:references|bibliography|références|bibliographie|referencias|referências|bibliografía|literatur|literaturverzeichnis)$/;
const THANKS = /^(?:acknowledge?ments?|remerciements|agradecimientos|agradecimentos|danksagung)$/;
/** Shorter texts are abstracts or notes, and have no such parts. */
const SHORTEST_PAPER = 600;
const LONGEST_FRONT_MATTER = 500;
const LONGEST_TITLE = 30;

/** Whether the token is a capitalised word that opens a line, perhaps after a section number. */
function opensLine({ text, starts, ends, flags, titleLength }: Document, token: number): boolean {
  if (!(flags[token] & CAPITALIZED)) return false;
  for (let at = token; at > titleLength && at > token - 3; at--) {
    if (text.slice(ends[at - 1], starts[at]).includes('\n')) return true;
    if (!(flags[at - 1] & NUMBER) && text[starts[at - 1]] !== '.') return false;
  }
  return token === titleLength;
}

function standsAlone(document: Document, token: number): boolean {
  const { text, ends } = document;
  return opensLine(document, token) && /^[ :.\r]*\n/.test(text.slice(ends[token], ends[token] + 6));
}

/** The first line, and each further one whose words mostly come back after `abstract`, as authors' names do not. */
function endOfTitle(document: Document, abstract: number): number {
  const { text, starts, ends, flags } = document;
  const { nextTokens } = document.terms('lemma');
  let titleEnd = 0;
  let recurring = 0;
  for (let token = 0; token < Math.min(abstract, LONGEST_TITLE); token++) {
    let later = nextTokens[token];
    while (later !== 0 && later < abstract) later = nextTokens[later];
    if (isContent(flags[token])) recurring += later > 0 ? 1 : -1;
    if (!text.slice(ends[token], starts[token + 1]).includes('\n')) continue;
    if (titleEnd > 0 && recurring <= 0) break;
    titleEnd = token + 1;
    recurring = 0;
  }
  return titleEnd;
}

export function findLayout(document: Document): Layout {
  const { flags, length, starts, ends, headingLength } = document;
  const layout = { headingEnd: headingLength, bodyStart: headingLength, bodyEnd: length };
  if (length < SHORTEST_PAPER) return layout;

  for (let token = headingLength; token < LONGEST_FRONT_MATTER; token++) {
    if (!ABSTRACT.test(document.form(token).word.text) || !opensLine(document, token)) continue;
    layout.headingEnd ||= endOfTitle(document, token);
    layout.bodyStart = token + 1;
    break;
  }
  // From the end, since a book may have a list after each chapter.
  for (let token = length - 1; token > length * 0.4; token--) {
    if (!(flags[token] & CAPITALIZED) || ends[token] - starts[token] < 9) continue;
    const { text } = document.form(token).word;
    const isFound = layout.bodyEnd < length;
    if (isFound && token < layout.bodyEnd - LONGEST_FRONT_MATTER) break;
    if ((isFound ? THANKS : REFERENCES).test(text) && standsAlone(document, token)) layout.bodyEnd = token;
  }
  return layout;
}
