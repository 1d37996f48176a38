import { Spans } from '../../candidates/candidates.js';
import type { Document } from '../../text/document.js';
import { CAPITALIZED, continuesPhrase, isContent, NUMBER, STOPWORD } from '../../text/flags.js';
import { ADJ, ADV, hasTag, isNoun, tagSet, VERB } from '../../text/tags.js';
import type { Layout } from './layout.js';

/** The longest phrase that the shipped models were trained on. */
export const LONGEST_PHRASE = 6;
const MOST_STOPWORDS = 2;
/** The stop words that may stand inside a phrase. */
const LINKS = tagSet(['ADP', 'DET', 'CCONJ', 'PART', 'NOUN', 'PROPN', 'ADJ', 'NUM']);
/** Further into a text than this, a word must recur to be part of a candidate. It spares a paper most of its n-grams. */
export const OPENING = 800;

function addSpans(
  document: Document,
  from: number,
  to: number,
  { bodyStart }: Layout,
  longest: number,
  spans: Spans,
): void {
  const { flags, tags } = document;
  const { ids, counts } = document.terms('lemma');
  for (let start = from; start < to; start++) {
    const isLate = start > bodyStart + OPENING;
    if (!isContent(flags[start]) || (isLate && counts[ids[start]] === 1)) continue;
    spans.add(start, 1);
    const last = Math.min(to, start + (isLate ? Math.min(4, longest) : longest)) - 1;
    let stopwords = 0;
    for (let end = start + 1; end <= last && continuesPhrase(flags[end]); end++) {
      if (flags[end] & STOPWORD) {
        if (++stopwords > MOST_STOPWORDS || (tags && !isLink(document, tags, end))) break;
        continue;
      }
      if (isLate && counts[ids[end]] === 1) break;
      // A number may end a name ("Industry 4.0"), but not a longer phrase.
      if (end === start + 1) spans.add(start, 2);
      else if (!(flags[end] & NUMBER) && (!tags || isPlausible(document, tags, start, end, stopwords)))
        spans.add(start, end - start + 1);
    }
  }
}

function isLink(document: Document, tags: Uint8Array, token: number): boolean {
  return hasTag(LINKS, tags[token]) || (tags[token] === VERB && document.form(token).word.text === 'based');
}

/** Whether three words or more could be a term. The tagger takes some nouns for verbs, so the rule is lenient. */
function isPlausible(
  { language, flags }: Document,
  tags: Uint8Array,
  start: number,
  end: number,
  stopwords: number,
): boolean {
  const endsWell = isNoun(tags[end]) || (tags[end] === ADJ && language.pack.trailingAdjectives === true);
  if (stopwords === 0 && end === start + 2) return endsWell || tags[end] === VERB || tags[end] > ADV;
  if (stopwords === 0) return endsWell;
  // Where nouns form terms without prepositions, only a name is long and has them too.
  const isLong = stopwords > 1 || end - start > 3;
  if (isLong && !language.pack.nounLinks && !(flags[start] & flags[end] & CAPITALIZED)) return false;
  return endsWell && tags[start] !== VERB && tags[start] !== ADV;
}

/** The n-grams of a document's heading and body. */
export function siftSpans(document: Document, layout: Layout, longest = LONGEST_PHRASE): Spans {
  const spans = new Spans(document.length * 1.6);
  addSpans(document, 0, layout.headingEnd, layout, longest, spans);
  addSpans(document, layout.bodyStart, layout.bodyEnd, layout, longest, spans);
  return spans;
}
