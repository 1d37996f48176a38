import type { LabelledDocument } from '../corpus.js';
import { type Evaluation, plural } from '../evaluation.js';
import { wordsOf } from '../lexicon.js';
import type { MatchRule } from '../protocols.js';
import { cutoffName, select } from './tables.js';

export const SIGNIFICANCE = 0.05;

const list = new Intl.ListFormat('en-GB');

/** Which run leads, and whether the lead is more than chance. */
export function finding(evaluation: Evaluation): string {
  const [best, ...others] = select(evaluation);
  const [low, high] = best.interval.map((end) => end.toFixed(3));
  const figure = `${best.f1.toFixed(3)} (95% interval ${low} to ${high})`;
  if (others.length === 0) return `${best.run} has an F1 of ${figure}.`;
  const lead = `${best.run} has the highest F1, ${figure}.`;
  if (best.versus) return lead;
  const close = others.filter(({ versus }) => versus && versus.holmP >= SIGNIFICANCE).map(({ run }) => run);
  if (close.length > 0) return `${lead} Its lead over ${list.format(close)} is not significant at the 5% level.`;
  return `${lead} Its lead over ${others.length > 1 ? 'every other run' : others[0].run} is significant at the 5% level.`;
}

function describeRule(rule: MatchRule): string {
  const descriptions: Partial<Record<MatchRule, string>> = {
    exact: 'it is spelt as a known keyword is, letter case aside',
    stem: 'its words have the same stems as those of a known keyword',
    partial: 'it shares the stem of a content word with a known keyword',
    loose: 'one of its stems is that of a word in a known keyword; recall is over those words',
  };
  return descriptions[rule] ?? `it is within Levenshtein distance ${rule.split(':')[1]} of a known keyword`;
}

/** The scoring, in words that can go into a paper's section on methods. */
export function method({ scoring: { protocol, match, top } }: Evaluation): string {
  return [
    `Protocol ${protocol.name}, ${cutoffName(top[0])}: a phrase is a hit if ${describeRule(match[0])}.`,
    protocol.counting === 'as-written'
      ? 'Repeats count in the lengths of both lists, and several phrases may hit one keyword.'
      : 'Repeats are dropped from both lists, and each keyword can be found once.',
    protocol.average === 'pooled'
      ? 'Precision, recall and F1 come from counts pooled over the documents.'
      : 'Precision, recall and F1 are computed for each document, then averaged.',
    'Intervals are percentile intervals over 1,000 bootstrap resamples of the documents.',
  ].join(' ');
}

export function corpusSummary(documents: readonly LabelledDocument[]): string {
  const total = (count: (document: LabelledDocument) => number) =>
    documents.reduce((sum, document) => sum + count(document), 0);
  const words = total(({ record }) => wordsOf(`${record.title ?? ''} ${record.text}`).length);
  const keywords = total(({ gold }) => gold.length);
  const keywordWords = total(({ gold }) => wordsOf(gold.join(' ')).length);
  const present = total((document) => document.gold.filter((keyword) => document.holds(keyword)).length);
  return [
    `The corpus has ${plural(documents.length, 'document')}, with a mean of`,
    `${plural(Math.round(words / documents.length), 'word')} and ${(keywords / documents.length).toFixed(1)} known keywords.`,
    `A keyword has ${(keywordWords / keywords).toFixed(1)} words on average.`,
    `${Math.round((100 * present) / keywords)}% of the keywords occur in their document, by stem;`,
    'a method that only extracts cannot find the others.',
  ].join(' ');
}
