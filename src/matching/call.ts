import { normalize } from '../methods/embedding/vectors.js';
import type { Document } from '../text/document.js';
import type { FrequencyTable } from '../text/frequencies.js';
import type { Keyphrase } from '../types.js';
import { acronymAt, initialsOf, initialsTerm, writtenAcronymTerm } from './acronyms.js';
import { subjectOf } from './boilerplate.js';
import type { CallText } from './call-text.js';
import { IdTable } from './id-table.js';
import { DIMENSIONS, type MatchingLexicon } from './lexicon.js';
import { saturate, TITLE_COUNT, termsOf, visitTerms } from './terms.js';

/** Where a term first stands, so that it can be named in a reason. */
export interface Mention {
  spelling: string;
  /** Its first and last token, counted through the call and its added phrases. */
  first: number;
  last: number;
  /** The length of its first token, which the mention before it may end with. */
  overlap: number;
}

export interface CallTerm {
  isPair: boolean;
  /** Its weight before rarity, and what that would be if nothing counted as boilerplate. */
  weight: number;
  fullWeight: number;
  /** The share of all texts that hold it. */
  usualShare: number;
  mention: Mention;
}

export interface Topic {
  phrase: string;
  weight: number;
  /** The places of its words among the call's terms, and of the terms that stand for all of it, as its acronym does. */
  words: number[];
  aliases: number[];
}

/** What is kept of an opportunity. */
export interface Call {
  id: string;
  /** Gives each term id its place in `terms`. */
  table: IdTable;
  terms: CallTerm[];
  topics: Topic[];
  /** Unit vectors in the shipped lexicon and in the encoder's space. */
  related: Float32Array | undefined;
  meaning: Float32Array | undefined;
}

export interface CallParts {
  id: string;
  text: CallText;
  /** The keyphrases that a person chose, and those that were extracted. */
  chosen: readonly string[];
  extracted: readonly Keyphrase[];
  frequencies: FrequencyTable;
  lexicon: MatchingLexicon | undefined;
  meaning: Float32Array | undefined;
}

const MOST_TOPICS = 8;
/** Of the best keyphrase's score. A short call has few topics, and the rest of its list is filler. */
const LEAST_TOPIC_SHARE = 0.3;
/** The chosen keyphrases together weigh this much beside the whole text. */
const CHOSEN_SHARE = 0.8;
/** An acronym's long form, or a phrase's acronym, is a guess, and weighs less than what the call says. */
const ALIAS_SHARE = 0.7;

/** Gathers a call's terms from its text and from the phrases that are added to it. */
class CallTerms {
  readonly table = new IdTable();
  readonly terms: CallTerm[] = [];
  private tokens = 0;

  constructor(private readonly frequencies: FrequencyTable) {}

  /** Calls `visit` with each occurrence's place in `terms`. A new term has no weight yet. */
  read(document: Document, visit: (place: number, first: number, last: number) => void, named?: Mention): void {
    visitTerms(document, (id, isPair, first, last) => {
      let place = this.table.find(id);
      if (place < 0) {
        const usualShare = this.usualShare(document, first, last);
        place = this.add(id, named ?? this.mention(document, first, last), usualShare, isPair);
      }
      visit(place, first, last);
    });
    this.tokens += document.length;
  }

  add(id: number, mention: Mention, usualShare = 0, isPair = false): number {
    const place = this.table.add(id);
    this.terms[place] ??= { isPair, weight: 0, fullWeight: 0, usualShare, mention };
    return place;
  }

  raise(place: number, weight: number): void {
    this.terms[place].weight = Math.max(this.terms[place].weight, weight);
  }

  private mention(document: Document, first: number, last: number): Mention {
    const spelling = document.spelling(first, last - first + 1);
    return {
      spelling,
      first: this.tokens + first,
      last: this.tokens + last,
      overlap: document.forms[first].text.length,
    };
  }

  private usualShare(document: Document, first: number, last: number): number {
    const { documents } = this.frequencies;
    return documents && this.frequencies.countOfHash(document.hash(first, last - first + 1)) / documents;
  }
}

const standalone = (spelling: string): Mention => ({ spelling, first: -1, last: -1, overlap: 0 });

function readText(all: CallTerms, { document, ofWord, ofSentence }: CallText): void {
  const counts: { all: number; topical: number; best: number }[] = [];
  all.read(document, (place, first, last) => {
    // One telling word redeems a pair, as in "carbon budget".
    const words = first === last ? ofWord[first] : (ofWord[first] + ofWord[last]) / 2;
    const topicality = words * ofSentence[first];
    const count = first < document.titleLength ? TITLE_COUNT : 1;
    counts[place] ??= { all: 0, topical: 0, best: 0 };
    counts[place].all += count;
    counts[place].topical += count * topicality;
    counts[place].best = Math.max(counts[place].best, topicality);
  });
  for (const [place, { all: count, topical, best }] of counts.entries()) {
    all.terms[place].fullWeight = saturate(count);
    // Repeats must not win back what a word lost as boilerplate.
    all.terms[place].weight = best && best * saturate(topical / best);
  }
}

function readChosen(all: CallTerms, phrases: readonly Document[]): void {
  const textLength = Math.sqrt(all.terms.reduce((sum, { weight }) => sum + weight * weight, 0));
  const places = new Set<number>();
  for (const phrase of phrases) all.read(phrase, (place) => places.add(place));
  for (const place of places)
    all.terms[place].weight += Math.max(1, (CHOSEN_SHARE * textLength) / Math.sqrt(places.size));
}

/** An acronym that the call leaves unexplained finds its long form. */
function expandAcronyms(all: CallTerms, document: Document, lexicon: MatchingLexicon | undefined): void {
  const seen = new Set(document.acronyms.map(({ token }) => acronymAt(document, token)));
  for (let token = 0; token < document.length; token++) {
    const letters = acronymAt(document, token);
    if (!letters || seen.has(letters)) continue;
    seen.add(letters);
    const { text } = document.forms[token];
    const [word] = termsOf(document.language.analyze(text), { pairs: false });
    const weight = all.terms[all.table.find(word)]?.weight ?? 0;
    const mention = standalone(text);
    all.raise(all.add(initialsTerm(letters), mention), weight * ALIAS_SHARE);
    const longForm = lexicon?.longForms.get(letters);
    if (longForm)
      all.read(document.language.analyze(longForm), (place) => all.raise(place, weight * ALIAS_SHARE), mention);
  }
}

/** A topic finds its acronym. Returns the places of the terms that stand for all of the topic. */
function abbreviate(all: CallTerms, phrase: Document, words: number[], lexicon: MatchingLexicon | undefined): number[] {
  const letters = phrase.length === 1 ? acronymAt(phrase, 0) : undefined;
  if (letters) return [all.table.find(initialsTerm(letters))].filter((place) => place >= 0);
  const aliases: number[] = [];
  const mention = standalone(phrase.text);
  const known = lexicon?.shortForms.get(phrase.key(0, phrase.length));
  if (known) all.read(phrase.language.analyze(known.toUpperCase()), (place) => aliases.push(place), mention);
  const initials = known ?? initialsOf(phrase);
  if (initials) aliases.push(all.add(writtenAcronymTerm(initials), mention));
  const weight = Math.min(...words.map((place) => all.terms[place].weight));
  for (const place of aliases) all.raise(place, weight * ALIAS_SHARE);
  return aliases;
}

/** The extracted phrases that name a subject, and not the funder's business or something struck out. */
function subjectsAmong(extracted: readonly Keyphrase[], { document: { language }, bans }: CallText): Document[] {
  return extracted.flatMap(({ phrase, score }) => {
    const subject = score >= LEAST_TOPIC_SHARE * extracted[0].score && subjectOf(language.analyze(phrase));
    return subject && !bans.has(language.keyOf(subject)) ? language.analyze(subject) : [];
  });
}

export function buildCall({ id, text, chosen, extracted, frequencies, lexicon, meaning }: CallParts): Call {
  const { language } = text.document;
  const isEnglish = language.code === 'en';
  const all = new CallTerms(frequencies);
  const chosenPhrases = chosen.map((phrase) => language.analyze(phrase));
  readText(all, text);
  readChosen(all, chosenPhrases);
  for (const document of [text.document, ...chosenPhrases]) expandAcronyms(all, document, lexicon);

  const topics: Topic[] = [];
  for (const [rank, phrase] of [...chosenPhrases, ...subjectsAmong(extracted, text)].entries()) {
    const words = termsOf(phrase, { pairs: false }).map((term) => all.table.find(term));
    if (words.length === 0 || words.includes(-1)) continue;
    const aliases = abbreviate(all, phrase, words, lexicon);
    const isChosen = rank < chosen.length;
    const repeats = (topic: Topic) => words.every((word) => topic.words.includes(word) || topic.aliases.includes(word));
    if (!isChosen && (topics.length >= MOST_TOPICS || topics.some(repeats))) continue;
    topics.push({
      phrase: phrase.text,
      weight: isChosen ? 1.5 : 1 / (1 + topics.length / MOST_TOPICS),
      words,
      aliases,
    });
  }

  const related = new Float32Array(DIMENSIONS);
  for (const [place, { isPair, weight }] of all.terms.entries()) {
    if (!isPair) lexicon?.addTo(related, all.table.ids[place], weight);
  }
  const { table, terms } = all;
  return { id, table, terms, topics, related: lexicon && isEnglish ? normalize(related) : undefined, meaning };
}
