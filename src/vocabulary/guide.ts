import { Spans } from '../candidates/candidates.js';
import type { Ranking } from '../ranking/ranking.js';
import { type SelectionRules, selectKeyphrases } from '../ranking/selection.js';
import { mergedKey, withAcronymOccurrences } from '../ranking/variants.js';
import type { Document } from '../text/document.js';
import { isWord } from '../text/flags.js';
import type { ExplainedKeyphrase, Explanation, Keyphrase } from '../types.js';
import { weighLabels } from './evidence.js';
import type { LabelIndex } from './label-index.js';
import { type Match, rankConcepts } from './matches.js';
import { type Findings, findMentions } from './mentions.js';
import type { VocabularyMode } from './types.js';

export interface GuideSettings {
  /** With `candidates`, the method has ranked the labels itself. */
  mode: VocabularyMode | 'candidates';
  top: number;
  autoTop: boolean;
  /** The user's own limits. A method's default limit does not hold for labels. */
  minWords?: number;
  maxWords?: number;
}

/** Chosen on Inspec's dev set. */
const LEAST_SCORE = 0.15;
/** In a vocabulary this small, every label was put there to be found. A thesaurus also has ones like "design". */
const WATCH_LIST = 500;
/** How much of its list the method is asked for, since synonyms fall together and concepts move up. */
const DEPTH = 3;

type Result = Keyphrase | ExplainedKeyphrase;

/** Makes a method's rankings of one language's documents follow a vocabulary. */
export class Guide {
  private readonly findings = new WeakMap<Document, Findings>();

  constructor(
    private readonly index: LabelIndex,
    private readonly rules: SelectionRules,
    private readonly settings: GuideSettings,
  ) {}

  get labels(): string[] {
    return this.index.concepts.map(({ label }) => label);
  }

  /** Where the labels stand, as a method's candidates. */
  findLabels(document: Document): Spans {
    const mentions = [...this.findingsOf(document).mentions.values()].flat();
    mentions.sort((a, b) => a.start - b.start || a.length - b.length);
    const spans = new Spans(mentions.length);
    mentions.forEach(({ start, length }, at) => {
      if (start !== mentions[at - 1]?.start || length !== mentions[at - 1].length) spans.add(start, length);
    });
    return spans;
  }

  select(ranking: Ranking, explained: boolean): Keyphrase[] {
    const { mode, top } = this.settings;
    const { document } = ranking.candidates;
    const evidence = weighLabels(ranking, this.index, this.findingsOf(document), mode === 'restrict');
    const matches = rankConcepts(evidence, LEAST_SCORE);
    const needsList = mode !== 'restrict' || ranking.absent?.length;
    const listed = needsList ? selectKeyphrases(ranking, this.rules, DEPTH * top, explained) : [];
    const { named, others } = this.name(listed, matches, document);

    const results: (Result | undefined)[] = mode === 'steer' ? others : [];
    if (mode === 'candidates') {
      for (const [match, own] of named)
        results.push(this.toKeyphrase(document, match, own.score, explained && explanationOf(own)));
    } else {
      for (const match of new Set([...matches, ...named.keys()])) {
        // In restricting, the method's rank of a phrase of the text is part of the concept's score already.
        const own = mode === 'steer' || named.get(match)?.absent ? named.get(match) : undefined;
        if (!own && !this.isWorthReturning(match)) continue;
        const score = own ? 1 - (1 - own.score) * (1 - match.score) : match.score;
        results.push(
          this.toKeyphrase(document, match, score, explained && (own ? joined(own, match, score) : match.explain())),
        );
      }
    }
    const found = results.filter((result) => result !== undefined);
    if (mode !== 'candidates')
      found.sort((a, b) => b.score - a.score || Number('concept' in b) - Number('concept' in a));
    const keys = new Set<string>();
    return found
      .filter(({ key, concept }) => keys.size < keys.add(key).size || (!concept && !this.rules.merge))
      .slice(0, top);
  }

  private isWorthReturning({ score, mentions, isBeyondDoubt = false }: Match): boolean {
    if (score >= LEAST_SCORE) return true;
    if (this.settings.autoTop) return false;
    return isBeyondDoubt || (this.index.concepts.length <= WATCH_LIST && mentions.some(({ isExact }) => isExact));
  }

  private findingsOf(document: Document): Findings {
    const findings = this.findings.get(document) ?? findMentions(document, this.index);
    this.findings.set(document, findings);
    return findings;
  }

  /** Parts the method's phrases into the best one for each concept, and those that name none. */
  private name(listed: readonly Result[], matches: readonly Match[], document: Document) {
    const byKey = new Map<string, Match>();
    for (const isExact of [false, true]) {
      for (const match of matches.toReversed()) {
        for (const { start, length } of match.mentions.filter((mention) => mention.isExact === isExact)) {
          byKey.set(this.rules.merge ? mergedKey(document, start, length) : document.key(start, length), match);
        }
      }
    }
    const byConcept = new Map(matches.map((match) => [match.concept, match]));
    const named = new Map<Match, Result>();
    const others: Result[] = [];
    for (const keyphrase of listed) {
      const concept = keyphrase.absent && this.index.byKey.get(keyphrase.key)?.[0].concept;
      if (concept && !byConcept.has(concept))
        byConcept.set(concept, { concept, mentions: [], score: 0, explain: () => explanationOf(keyphrase) });
      const match = concept ? byConcept.get(concept) : byKey.get(keyphrase.key);
      if (!match) others.push(keyphrase);
      else if (!named.has(match)) named.set(match, keyphrase);
    }
    return { named, others };
  }

  /** Undefined for a concept that the user's bans or limits rule out. */
  private toKeyphrase(
    document: Document,
    { concept, mentions }: Match,
    score: number,
    explanation: Explanation | false,
  ): Result | undefined {
    const { bans, merge } = this.rules;
    const { minWords = 0, maxWords = Infinity } = this.settings;
    const label = document.language.analyze(concept.label);
    const key = label.length > 0 ? label.key(0, label.length) : '';
    const words = label.flags.filter(isWord).length;
    const allowed = mentions.filter(({ start, length }) => !bans.has(document.key(start, length)));
    if (bans.has(key) || words < minWords || words > maxWords || (mentions.length > 0 && allowed.length === 0))
      return undefined;

    const own = allowed.map(({ start, length }) => document.occurrence(start, length));
    const all =
      merge && own.length > 0 ? withAcronymOccurrences(document, allowed[0].start, allowed[0].length, own) : own;
    const occurrences = all.filter(
      ({ field, start }, at) => start !== all[at - 1]?.start || field !== all[at - 1].field,
    );
    const keyphrase: Keyphrase = { phrase: concept.label, key, score, occurrences, concept: concept.id };
    if (occurrences.length === 0) keyphrase.absent = true;
    return explanation ? { ...keyphrase, explanation } : keyphrase;
  }
}

function explanationOf(keyphrase: Result): Explanation {
  return (keyphrase as ExplainedKeyphrase).explanation;
}

function joined(own: Result, match: Match, score: number): Explanation {
  return {
    rawScore: score,
    formula: "The sum of the effects: the vocabulary adds its share of what the method's score leaves.",
    contributions: [
      { feature: "the method's score", value: own.score, effect: own.score },
      { feature: "the vocabulary's score", value: match.score, effect: score - own.score },
    ],
  };
}
