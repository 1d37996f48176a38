import type { Document } from '../text/document.js';
import { hashStep } from '../text/hash.js';
import type { Language } from '../text/language.js';
import { acronymAt, initialsOf, initialsTerm, writtenAcronymTerm } from './acronyms.js';
import { type Directions, packDirections } from './directions.js';
import { IdTable } from './id-table.js';
import { DIMENSIONS, type MatchingLexicon } from './lexicon.js';
import { saturate, TITLE_COUNT, visitTerms } from './terms.js';
import type { Publication } from './types.js';

/** A paper, or all of the stated interests. */
export interface Evidence {
  /** Its range in the profile's terms: the words, then the pairs. */
  start: number;
  pairsStart: number;
  end: number;
  /** Equal for the same paper in two profiles. */
  fingerprint: number;
  /** Undefined for the interests. */
  title: string | undefined;
  id: string | undefined;
  year: number | undefined;
}

/** What is kept of a researcher. It depends on nobody else, so no change to the index makes it stale. */
export interface Profile {
  id: string;
  interests: readonly string[];
  /** The language of the interests. */
  language: Language;
  evidence: Evidence[];
  terms: Int32Array;
  /** By term: its weight in its evidence, in 255ths. */
  strengths: Uint8Array;
  /** By evidence: what makes its strengths a unit vector. */
  scales: number[];
  /** By evidence: where its words point in the shipped lexicon, and where the encoder puts it. */
  related: Directions;
  meanings: Directions | undefined;
}

export interface AnalyzedResearcher {
  id: string;
  interests: readonly string[];
  language: Language;
  papers: { publication: Publication; document: Document }[];
}

/** The terms of one stated interest, with those by which an acronym finds its long form and the other way round. */
export function visitInterest(document: Document, visit: (term: number, isPair: boolean) => void): void {
  visitTerms(document, visit);
  const initials = initialsOf(document);
  if (initials) visit(initialsTerm(initials), false);
  for (let token = 0; token < document.length; token++) {
    const letters = acronymAt(document, token);
    if (letters) visit(writtenAcronymTerm(letters), false);
  }
}

/** People name their main interest first. */
const INTEREST_COUNT = { next: 0.93, least: 0.5 };
const LONGEST_TITLE = 300;
const SHOWN_WITHOUT_TITLE = 80;

function titleOf({ title, text }: Document): string {
  const [source, limit] = title.trim() ? [title, LONGEST_TITLE] : [text, SHOWN_WITHOUT_TITLE];
  const shown = source.length > limit ? `${source.slice(0, limit).replace(/\s+\S*$|[\ud800-\udbff]$/, '')}…` : source;
  // A slice of a longer string, as a parsed table's cell is, would keep all of that string alive.
  return structuredClone(shown);
}

/** Turns researchers into profiles. Its buffers are reused, since an index is built from millions of terms. */
export class ProfileBuilder {
  private readonly table = new IdTable(12);
  private readonly counts: number[] = [];
  private readonly arePairs: boolean[] = [];
  private terms: number[] = [];
  private strengths: number[] = [];

  constructor(private readonly lexicon: MatchingLexicon | undefined) {}

  /** `meanings` has the encoder's vector of each paper, and then that of the interests. */
  build({ id, interests, language, papers }: AnalyzedResearcher, meanings?: Float32Array[]): Profile {
    const kept: { evidence: Evidence; scale: number; related: Float32Array; source: number }[] = [];
    const fingerprints = new Set<number>();
    const finish = (source: number, code: string, { title, id, year }: Publication) => {
      const fingerprint = this.table.ids.reduce(hashStep, title === undefined ? 1 : 0);
      // A paper that was imported twice counts once.
      if (this.table.ids.length > 0 && !fingerprints.has(fingerprint)) {
        fingerprints.add(fingerprint);
        const related = new Float32Array(DIMENSIONS);
        const start = this.terms.length;
        let squares = this.append(false, code === 'en' ? related : undefined);
        const pairsStart = this.terms.length;
        squares += this.append(true);
        const evidence = { start, pairsStart, end: this.terms.length, fingerprint, title, id, year };
        kept.push({ evidence, scale: 1 / Math.sqrt(squares), related, source });
      }
      this.table.clear();
    };

    this.terms = [];
    this.strengths = [];
    for (const [source, { publication, document }] of papers.entries()) {
      const { titleLength } = document;
      visitTerms(document, (term, isPair, first) => this.add(term, isPair, first < titleLength ? TITLE_COUNT : 1));
      for (const keyword of publication.keywords ?? []) {
        visitTerms(document.language.analyze(keyword), (term, isPair) => this.add(term, isPair, TITLE_COUNT));
      }
      const title = titleOf(document) || (publication.keywords ?? []).join('; ');
      finish(source, document.language.code, { title, id: publication.id, year: publication.year });
    }
    for (const [place, interest] of interests.entries()) {
      const count = Math.max(INTEREST_COUNT.least, INTEREST_COUNT.next ** place);
      visitInterest(language.analyze(interest), (term, isPair) => this.add(term, isPair, count));
    }
    finish(papers.length, language.code, {});

    return {
      id,
      interests,
      language,
      evidence: kept.map(({ evidence }) => evidence),
      terms: new Int32Array(this.terms),
      strengths: new Uint8Array(this.strengths),
      scales: kept.map(({ scale }) => scale),
      related: packDirections(kept.map(({ related }) => related)),
      meanings: meanings && packDirections(kept.map(({ source }) => meanings[source])),
    };
  }

  private add(term: number, isPair: boolean, count: number): void {
    const known = this.table.ids.length;
    const place = this.table.add(term);
    this.counts[place] = place < known ? this.counts[place] + count : count;
    this.arePairs[place] = isPair && (place === known || this.arePairs[place]);
  }

  /** Moves the counted words, or pairs, to the profile, and returns the sum of their squared strengths. */
  private append(pairs: boolean, related?: Float32Array): number {
    const { ids } = this.table;
    let squares = 0;
    for (let place = 0; place < ids.length; place++) {
      if (this.arePairs[place] !== pairs) continue;
      const strength = Math.round(255 * saturate(this.counts[place]));
      this.terms.push(ids[place]);
      this.strengths.push(strength);
      squares += strength * strength;
      if (related) this.lexicon?.addTo(related, ids[place], strength);
    }
    return squares;
  }
}
