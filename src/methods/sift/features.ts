// What sift's second stage knows about a shortlisted candidate. Values are scaled to lie mostly within [-1, 2].
import { floats, ints } from '../../text/arrays.js';
import {
  BARRIER,
  CAPITALIZED,
  continuesPhrase,
  isContent,
  NUMBER,
  SENTENCE_START,
  STOPWORD,
  UNSPACED_WORD,
  UPPERCASE,
} from '../../text/flags.js';
import { ADJ, isNoun, PROPN, VERB } from '../../text/tags.js';
import { ACRONYM, LONG_FORM } from './echoes.js';
import type { Evidence, Recall } from './evidence.js';
import { ASSIGNED, CHOSEN, COUNT_OF_LEVEL, PART, SEEN, STEPS } from './memory.js';
import { logCount, type Rows, sigmoid } from './row.js';
import type { Screening } from './screen.js';
import { pluralShareOf } from './spelling.js';

/** Contexts are read at a phrase's first occurrences only, which keeps long texts cheap. */
const MOST_CONTEXTS = 12;
const LEVEL = 1 / (STEPS * 6);
/** The logit that stands for "no such rival". */
const NO_RIVAL = -9;

const MEMORY_NAMES = ['general', 'style', 'collection'].map((memory) => ({
  seen: `${memory}: phrase seen`,
  chosen: `${memory}: phrase chosen`,
  rate: `${memory}: keyword rate`,
  assigned: `${memory}: phrase assigned`,
  part: `${memory}: part of keywords`,
  cohesion: `${memory}: cohesion`,
  rarest: `${memory}: rarest word`,
  rarity: `${memory}: word rarity`,
  tfidf: `${memory}: word tf-idf`,
  leastKey: `${memory}: least keyword-like word`,
  mostKey: `${memory}: most keyword-like word`,
  lastKey: `${memory}: keyword-like last word`,
  known: `${memory}: text is familiar`,
}));

export class Features {
  /** By candidate, and by span: the first and the next span of a candidate, plus one. */
  private readonly firstSpans: Int32Array;
  private readonly nextSpans: Int32Array;
  /** By token: the first span that starts there or later. */
  private readonly spansFrom: Int32Array;
  /** By lemma number: the first stage's chances summed over the shortlisted phrases that hold it. */
  private readonly wordVotes: Float64Array;
  private readonly familiarity: number[];
  private readonly bestLogit: number;
  private readonly expectedHits: number;
  private readonly highestCount: number;
  private readonly firstSentenceEnd: number;

  constructor(
    private readonly evidence: Evidence,
    private readonly screening: Screening,
    leaders: readonly number[],
  ) {
    const { candidates, document, lemmas, layout, recalls } = evidence;
    const { spans, ofSpan, starts, lengths } = candidates;
    this.firstSpans = ints(candidates.size);
    this.nextSpans = ints(spans.size);
    this.spansFrom = ints(document.length + 1);
    let token = document.length;
    for (let span = spans.size - 1; span >= 0; span--) {
      this.nextSpans[span] = this.firstSpans[ofSpan[span]];
      this.firstSpans[ofSpan[span]] = span + 1;
      for (; token > spans.starts[span]; token--) this.spansFrom[token] = span + 1;
    }

    this.wordVotes = floats(lemmas.size);
    this.bestLogit = screening.total[leaders[0]];
    let expectedHits = 0;
    for (const candidate of leaders) {
      const chance = sigmoid(screening.total[candidate]);
      expectedHits += chance;
      for (let at = starts[candidate]; at < starts[candidate] + lengths[candidate]; at++)
        this.wordVotes[lemmas.ids[at]] += chance;
    }
    this.expectedHits = expectedHits;

    let highestCount = 1;
    for (let id = 0; id < lemmas.size; id++) {
      if (isContent(document.flags[lemmas.firstTokens[id]]))
        highestCount = Math.max(highestCount, evidence.wordCounts[id]);
    }
    this.highestCount = highestCount;
    this.familiarity = recalls.map(({ phraseRows }) => {
      const phrases = leaders.filter((candidate) => lengths[candidate] > 1);
      return phrases.filter((candidate) => phraseRows[candidate] > 0).length / (phrases.length + 1);
    });
    let end = layout.bodyStart + 1;
    while (end < layout.bodyEnd && !(document.flags[end] & SENTENCE_START)) end++;
    this.firstSentenceEnd = end;
  }

  /** `rank` is the candidate's place after the first stage. The first feature is that stage's logit. */
  write(candidate: number, rank: number, rows: Rows): void {
    this.writeScreening(candidate, rank, rows);
    this.writeShape(candidate, rows);
    this.writeWords(candidate, rows);
    this.writeOccurrences(candidate, rows);
    this.writeRivals(candidate, rows);
    const { recalls } = this.evidence;
    for (let layer = 0; layer < recalls.length; layer++) this.writeMemory(candidate, recalls[layer], layer, rows);
  }

  private writeScreening(candidate: number, rank: number, rows: Rows): void {
    const { total, opening, closing } = this.screening;
    const { evidence } = this;
    rows.put('first stage', (total[candidate] + 3) / 2);
    rows.put('first stage: rank', logCount(rank) / 2 - 1);
    rows.put('first stage: behind the best', (this.bestLogit - total[candidate]) / 3);
    rows.put('first stage: expected keywords', Math.sqrt(this.expectedHits) - 1.5);
    rows.put('good beginning', opening[candidate] / 2);
    rows.put('good ending', closing[candidate] / 2);
    rows.put('text length', logCount(evidence.length) / 2 - 2.6);
    rows.flag('text has a heading', evidence.layout.headingEnd > 0);
    rows.flag('text is tagged', evidence.tags !== undefined);
    rows.flag(
      'adjectives follow nouns',
      evidence.tags !== undefined && evidence.document.language.pack.trailingAdjectives === true,
    );
  }

  private writeShape(candidate: number, rows: Rows): void {
    const { candidates, document, tags } = this.evidence;
    const { forms, flags } = document;
    const start = candidates.starts[candidate];
    const length = candidates.lengths[candidate];
    const last = start + length - 1;
    let letters = 0;
    let parts = 0;
    let stopwords = 0;
    let verbs = 0;
    let anyFlags = 0;
    for (let token = start; token <= last; token++) {
      const { text, front } = forms[token].word.lemma;
      letters += flags[token] & UNSPACED_WORD ? 3 * text.length : text.length;
      parts += front ? 2 : 1;
      anyFlags |= flags[token];
      if (flags[token] & STOPWORD) stopwords++;
      if (tags?.[token] === VERB) verbs++;
    }
    rows.flag('one word', length === 1);
    rows.flag('two words', length === 2);
    rows.put('words past three', Math.max(0, length - 3) / 2);
    rows.put('hyphens', parts - length);
    rows.put('letters a word', Math.min(letters / parts, 15) / 4 - 1.8);
    rows.put('stop words', stopwords);
    rows.flag('number', (anyFlags & NUMBER) !== 0);
    rows.flag('upper case', (anyFlags & UPPERCASE) !== 0);
    rows.put('verbs', verbs);
    rows.flag('begins with an adjective', tags?.[start] === ADJ);
    rows.flag('ends with a noun', tags !== undefined && isNoun(tags[last]));

    const { roles, counts, inHeading } = this.evidence.echoes;
    let cutsLongForm = false;
    for (const { token, longStart } of document.acronyms)
      cutsLongForm ||= start < token && last >= longStart && roles[candidate] === 0;
    rows.flag('has an acronym', roles[candidate] === LONG_FORM);
    rows.flag('is an acronym', roles[candidate] === ACRONYM);
    rows.flag("cuts an acronym's long form", cutsLongForm);
    rows.put('count in other forms', logCount(counts[candidate]));
    rows.put('count in all forms', logCount(counts[candidate] + candidates.counts[candidate]) - 1);
    rows.flag('in the heading in another form', inHeading[candidate] === 1 && start >= this.evidence.layout.headingEnd);
  }

  private writeWords(candidate: number, rows: Rows): void {
    const { candidates, document, lemmas, inHeading, wordCounts } = this.evidence;
    const start = candidates.starts[candidate];
    const end = start + candidates.lengths[candidate];
    let words = 0;
    let fewest = 0x3fffffff;
    let most = 0;
    let logCounts = 0;
    let headingWords = 0;
    let votes = 0;
    let fewestVotes = Infinity;
    let earliness = 0;
    let weakest = Infinity;
    for (let token = start; token < end; token++) {
      if (document.flags[token] & STOPWORD) continue;
      const id = lemmas.ids[token];
      words++;
      fewest = Math.min(fewest, wordCounts[id]);
      most = Math.max(most, wordCounts[id]);
      logCounts += logCount(wordCounts[id]);
      headingWords += inHeading[id];
      votes += this.wordVotes[id];
      fewestVotes = Math.min(fewestVotes, this.wordVotes[id]);
      earliness += logCount(Math.max(0, this.evidence.position(lemmas.firstTokens[id])));
      weakest = Math.min(weakest, this.screening.wordAt[token]);
    }
    const ownVote = sigmoid(this.screening.total[candidate]);
    rows.put('count of the rarest word', logCount(fewest) - 1);
    rows.put('count of the commonest word', logCount(most) - 1.5);
    rows.put('count of the words', logCounts / words - 1.2);
    rows.put('count of the last word', logCount(lemmas.counts[lemmas.ids[end - 1]]) - 1.2);
    rows.put("share of the text's top count", most / this.highestCount);
    rows.put('words in the heading', headingWords / words);
    rows.put('words in other good phrases', Math.sqrt(Math.max(0, votes / words - ownVote)));
    rows.put('all words in other good phrases', Math.sqrt(Math.max(0, fewestVotes - ownVote)));
    rows.put('first position of the words', earliness / words / 2 - 1.5);
    rows.put('weakest word', weakest);
  }

  private writeOccurrences(candidate: number, rows: Rows): void {
    const { evidence, nextSpans, screening } = this;
    const { candidates, document, layout, tags } = evidence;
    const { flags, forms } = document;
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
      if (forms[end - 1].word.text.length !== forms[end - 1].word.lemma.text.length) plural++;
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
  private writeRivals(candidate: number, rows: Rows): void {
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

  private writeMemory(candidate: number, { memory, wordRows, phraseRows }: Recall, layer: number, rows: Rows): void {
    const { candidates, document, lemmas } = this.evidence;
    const { levels } = memory;
    const start = candidates.starts[candidate];
    const end = start + candidates.lengths[candidate];
    const all = memory.levelOfAll;
    let words = 0;
    let rarest = 255;
    let rarity = 0;
    let tfidf = 0;
    let leastKey = Infinity;
    let mostKey = -Infinity;
    let key = 0;
    for (let token = start; token < end; token++) {
      if (document.flags[token] & STOPWORD) continue;
      const id = lemmas.ids[token];
      const seen = levels[wordRows[id] + SEEN];
      key = Math.sqrt((COUNT_OF_LEVEL[levels[wordRows[id] + PART]] + 0.4) / (COUNT_OF_LEVEL[seen] + 2));
      words++;
      rarest = Math.min(rarest, seen);
      rarity += all - seen;
      tfidf += (all - seen) * logCount(lemmas.counts[id]);
      leastKey = Math.min(leastKey, key);
      mostKey = Math.max(mostKey, key);
    }
    const row = phraseRows[candidate];
    const names = MEMORY_NAMES[layer];
    // An empty memory gives zeros throughout, so that a model can be taught to do without it.
    const scale = memory.documents > 0 ? 1 : 0;
    const rate = (COUNT_OF_LEVEL[levels[row + CHOSEN]] + 0.1) / (COUNT_OF_LEVEL[levels[row + SEEN]] + 2);
    rows.put(names.seen, levels[row + SEEN] * LEVEL);
    rows.put(names.chosen, 2 * levels[row + CHOSEN] * LEVEL);
    rows.put(names.rate, scale * (4 * Math.sqrt(rate) - 0.9));
    rows.put(names.assigned, 2 * levels[row + ASSIGNED] * LEVEL);
    rows.put(names.part, 2 * (levels[row + PART] - levels[row + CHOSEN]) * LEVEL);
    rows.put(names.cohesion, (rarest - levels[row + SEEN]) * LEVEL);
    rows.put(names.rarest, (all - rarest) * LEVEL);
    rows.put(names.rarity, (rarity / words) * LEVEL);
    rows.put(names.tfidf, (tfidf / words / 2) * LEVEL);
    rows.put(names.leastKey, scale * (4 * leastKey - 1.8));
    rows.put(names.mostKey, scale * (4 * mostKey - 1.8));
    rows.put(names.lastKey, scale * (4 * key - 1.8));
    rows.put(names.known, 2 * this.familiarity[layer]);
  }
}
