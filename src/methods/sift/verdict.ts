import { findSpans } from '../../candidates/spans.js';
import type { AbsentPhrase, Ranking } from '../../ranking/ranking.js';
import { floats } from '../../text/arrays.js';
import type { Document } from '../../text/document.js';
import { cutsExpression } from '../../text/expressions.js';
import { VERB } from '../../text/tags.js';
import type { Settings } from '../method.js';
import { bestListLength, chooseDistinct } from './choose.js';
import { Evidence } from './evidence.js';
import type { Layout } from './layout.js';
import { Proposals } from './proposals.js';
import { sigmoid } from './row.js';
import { Scored } from './scored.js';
import { Shortlist } from './shortlist.js';
import { LONGEST_PHRASE, siftSpans } from './spans.js';
import { likeliestSpelling } from './spelling.js';
import type { Tuned } from './user-model.js';

/** Sift's scores for one document. */
export interface Verdict {
  evidence: Evidence;
  /** The candidates that `present` scores. */
  members: readonly number[];
  present: Scored;
  /** With a user's collection: the labels that the text lacks, and their scores. */
  absent?: { proposals: Proposals; labels: readonly number[]; scored: Scored };
}

/** A ranker that knows no words cannot tell a verb from a mistagged noun, and would let "prices rise" through. */
function endsInVerb({ candidates, tags, document }: Evidence, candidate: number): boolean {
  const last = candidates.starts[candidate] + candidates.lengths[candidate] - 1;
  return tags?.[last] === VERB && !document.language.pack.participles?.test(document.form(last).word.text);
}

/** In training, `self` is the document's own number among the ranker's neighbours. */
export function judge(document: Document, { ranker, collection }: Tuned, settings: Settings, self?: number): Verdict {
  const { minWords, maxWords, candidates: kind } = settings;
  // The features compare a phrase with its longer and shorter rivals, so the word limits only filter the shortlist.
  const spansOf = (_: Document, layout: Layout) =>
    kind === 'ngrams'
      ? siftSpans(document, layout, Math.max(LONGEST_PHRASE, maxWords))
      : findSpans(document, kind, settings);
  const { memories, knowsWords } = ranker;
  const evidence = new Evidence(document, {
    memories,
    knowsWords,
    level: settings.merge ? 'lemma' : 'word',
    findSpans: spansOf,
  });
  const { starts, lengths } = evidence.candidates;
  const isAllowed = (candidate: number) =>
    kind !== 'ngrams' ||
    (lengths[candidate] >= minWords &&
      lengths[candidate] <= maxWords &&
      !cutsExpression(document, starts[candidate], lengths[candidate]) &&
      (knowsWords || !endsInVerb(evidence, candidate)));
  const size = Math.max(ranker.shortlist, settings.autoTop ? 0 : 2 * settings.top + 4 + settings.exclude.length);
  const shortlist = new Shortlist(evidence, ranker.screen, size, isAllowed);
  const poll = ranker.neighbours?.poll(evidence, { self, withAbsent: collection !== undefined });
  const present = new Scored(ranker.network, shortlist.table(poll));
  if (!collection || !poll) return { evidence, members: shortlist.members, present };
  const proposals = new Proposals(evidence, poll, collection.labels);
  const labels = proposals.absentLabels();
  const absent = { proposals, labels, scored: new Scored(collection.absent, proposals.absentTable(labels)) };
  return { evidence, members: shortlist.members, present, absent };
}

function absentPhrases({ absent, evidence }: Verdict, { minWords, maxWords, candidates }: Settings): AbsentPhrase[] {
  if (!absent || candidates === 'vocabulary') return [];
  const { labels, scored, proposals } = absent;
  return labels
    .map((label, place) => ({
      phrase: proposals.labels[label].phrase,
      score: scored.chance(place),
      explain: () => scored.explain(place),
    }))
    .filter(({ phrase }) => {
      const { length } = evidence.document.language.analyze(phrase);
      return length >= minWords && length <= maxWords;
    });
}

/** Chooses the final list. `missed` is how many keywords to expect beyond those that were scored. */
export function toRanking(verdict: Verdict, settings: Settings, missed: number): Ranking {
  const { evidence, members, present } = verdict;
  const { candidates } = evidence;
  // Selection may still drop a banned phrase or an acronym, so it gets some to spare.
  const wanted = settings.top + settings.exclude.length + evidence.document.acronyms.length + 2;
  let places = chooseDistinct(candidates, members, present.logits, wanted, settings.merge);
  let absent = absentPhrases(verdict, settings);
  if (settings.autoTop) {
    const chances = [...places.map((place) => present.chance(place)), ...absent.map(({ score }) => score)].sort(
      (a, b) => b - a,
    );
    const expected = present.logits.reduce((sum, logit) => sum + sigmoid(logit), missed);
    const least = chances[bestListLength(chances, expected) - 1];
    places = places.filter((place) => present.chance(place) >= least);
    absent = absent.filter(({ score }) => score >= least);
  }
  const scores = floats(candidates.size).fill(-Infinity);
  for (const place of places) scores[members[place]] = present.chance(place);
  return {
    candidates,
    scores,
    order: places.map((place) => members[place]),
    unitScore: (candidate) => scores[candidate],
    shownAt: settings.merge ? (candidate) => likeliestSpelling(evidence, candidate) : undefined,
    explain: (candidate) => present.explain(members.indexOf(candidate)),
    absent,
  };
}
