import { ints } from '../../text/arrays.js';
import { BARRIER, CAPITALIZED, continuesPhrase, isContent, SENTENCE_START } from '../../text/flags.js';
import { PROPN } from '../../text/tags.js';
import type { Evidence } from './evidence.js';
import { logCount, type Rows } from './row.js';
import type { Screening } from './screen.js';
import { pluralShareOf } from './spelling.js';

/** Contexts are read at a phrase's first occurrences only, which keeps long texts cheap. */
const MOST_CONTEXTS = 12;
/** The logit that stands for "no such rival". */
const NO_RIVAL = -9;

/** The features that come from where a phrase stands, and from what overlaps it there. */
export class ContextFeatures {
  /** By candidate, and by span: the first and the next span of a candidate, plus one. */
  private readonly firstSpans: Int32Array;
  private readonly nextSpans: Int32Array;
  /** By token: the first span that starts there or later. */
  private readonly spansFrom: Int32Array;
  private readonly firstSentenceEnd: number;

  constructor(
    private readonly evidence: Evidence,
    private readonly screening: Screening,
  ) {
    const { candidates, document, layout } = evidence;
    const { spans, ofSpan } = candidates;
    this.firstSpans = ints(candidates.size);
    this.nextSpans = ints(spans.size);
    this.spansFrom = ints(document.length + 1);
    let token = document.length;
    for (let span = spans.size - 1; span >= 0; span--) {
      this.nextSpans[span] = this.firstSpans[ofSpan[span]];
      this.firstSpans[ofSpan[span]] = span + 1;
      for (; token > spans.starts[span]; token--) this.spansFrom[token] = span + 1;
    }

    let end = layout.bodyStart + 1;
    while (end < layout.bodyEnd && !(document.flags[end] & SENTENCE_START)) end++;
    this.firstSentenceEnd = end;
  }

  writeOccurrences(candidate: number, rows: Rows): void {
    const { evidence, nextSpans, screening } = this;
    const { candidates, document, layout, tags } = evidence;
    const { flags } = document;
    const length = candidates.lengths[candidate];
    const count = candidates.counts[candidate];
    const first = candidates.starts[candidate];
    let seen = 0;
    let last = first;
    let early = 0;
    let opens = 0;
    let closes = 0;
    let whole = 0;
    let listed = 0;
    let plural = 0;
    let capitalized = 0;
    let inSentence = 0;
    let names = 0;
    let cutNames = 0;
    let bestEdges = -Infinity;
    let inFirstSentence = false;
    for (let span = this.firstSpans[candidate] - 1; span >= 0; span = nextSpans[span] - 1) {
      const start = candidates.spans.starts[span];
      last = start;
      if (start < layout.bodyStart + 250) early++;
      if (seen === MOST_CONTEXTS) continue;
      seen++;
      const end = start + length;
      const isOpen = (flags[start] & SENTENCE_START) !== 0 || !isContent(flags[start - 1]);
      const isClosed = end === document.length || !continuesPhrase(flags[end]) || !isContent(flags[end]);
      if (isOpen) opens++;
      if (isClosed) closes++;
      if (isOpen && isClosed) whole++;
      if (start > 0 && end < document.length && flags[start - 1] & flags[end] & BARRIER) listed++;
      if (document.isPlural(end - 1)) plural++;
      if (start >= layout.bodyStart && !(flags[start] & SENTENCE_START)) {
        inSentence++;
        if (flags[start] & flags[end - 1] & CAPITALIZED && !document.language.pack.capitalizesNouns) capitalized++;
        if (tags?.[end - 1] === PROPN) names++;
        const cutsBefore =
          !isOpen && flags[start] & flags[start - 1] & CAPITALIZED && !(flags[start - 1] & SENTENCE_START);
        if (cutsBefore || (!isClosed && flags[end - 1] & flags[end] & CAPITALIZED)) cutNames++;
      }
      if (start >= layout.bodyStart && start < this.firstSentenceEnd) inFirstSentence = true;
      bestEdges = Math.max(bestEdges, screening.openingAt[start] + screening.closingAt[end - 1]);
    }
    const isInHeading = first < layout.headingEnd;
    rows.put('count', logCount(count) - 1);
    rows.flag('occurs once', count === 1);
    rows.put('count in the opening', logCount(early) - 1);
    rows.put('first position', logCount(evidence.position(first)) / 2 - 1.5);
    rows.put('first position, as a share', evidence.position(first) / evidence.length);
    rows.put('last position, as a share', evidence.position(last) / evidence.length);
    rows.flag('in the heading', isInHeading);
    rows.put('share of the heading', isInHeading ? (2 * length) / layout.headingEnd : 0);
    rows.flag('ends the heading', first + length === layout.headingEnd);
    rows.flag('in the first sentence', inFirstSentence);
    rows.put('follows a boundary', opens / seen);
    rows.put('precedes a boundary', closes / seen);
    rows.put('stands alone', logCount(whole));
    rows.put('stands between punctuation', logCount(listed));
    rows.put('plural', plural / seen);
    rows.put('capitalised', capitalized / (inSentence + 0.2));
    rows.put('cuts a name', cutNames / (inSentence + 0.2));
    const pluralShare = pluralShareOf(evidence, candidate);
    rows.put('usual number', plural === 0 ? 1 - pluralShare : plural === seen ? pluralShare : 1);
    rows.put('proper noun', names / (inSentence + 0.2));
    rows.put('best context', (bestEdges - screening.opening[candidate] - screening.closing[candidate]) / 2);
  }

  /** How the phrases that share tokens with this one fare: mostly, only one of them is a keyword. */
  writeRivals(candidate: number, rows: Rows): void {
    const { candidates } = this.evidence;
    const { spans, ofSpan, counts } = candidates;
    const { total } = this.screening;
    const length = candidates.lengths[candidate];
    let longer = NO_RIVAL;
    let shorter = NO_RIVAL;
    let crossing = NO_RIVAL;
    let longerCount = 0;
    let beaten = 0;
    let seen = 0;
    for (
      let own = this.firstSpans[candidate] - 1;
      own >= 0 && seen < MOST_CONTEXTS;
      own = this.nextSpans[own] - 1, seen++
    ) {
      const start = spans.starts[own];
      const end = start + length;
      let best = NO_RIVAL;
      for (let span = this.spansFrom[Math.max(0, start - 3)]; span < this.spansFrom[end]; span++) {
        const rivalEnd = spans.starts[span] + spans.lengths[span];
        if (span === own || rivalEnd <= start) continue;
        const logit = total[ofSpan[span]];
        best = Math.max(best, logit);
        if (spans.starts[span] <= start && rivalEnd >= end) {
          longer = Math.max(longer, logit);
          longerCount = Math.max(longerCount, counts[ofSpan[span]]);
        } else if (spans.starts[span] >= start && rivalEnd <= end) shorter = Math.max(shorter, logit);
        else crossing = Math.max(crossing, logit);
      }
      if (best > total[candidate]) beaten++;
    }
    rows.put('best longer phrase', (longer + 4) / 3);
    rows.put('best shorter phrase', (shorter + 4) / 3);
    rows.put('best crossing phrase', (crossing + 4) / 3);
    rows.put('inside one longer phrase', longerCount / counts[candidate]);
    rows.put('beaten where it stands', beaten / seen);
    rows.put('best where it stands', logCount(seen - beaten));
  }
}
