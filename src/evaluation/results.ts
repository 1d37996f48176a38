import { bootstrap, type Interval, meanOf, type Statistic } from './bootstrap.js';
import type { LabelledDocument } from './corpus.js';
import { groupBy } from './groups.js';
import { createJudge } from './judge.js';
import { averageScores, type DocumentScore, type Quality, qualityOf, scoreJudgement } from './metrics.js';
import { pace, type Step } from './pace.js';
import { PhraseList } from './phrase-list.js';
import type { Cutoff, MatchRule, Protocol } from './protocols.js';
import type { Run } from './runs.js';
import { holm, wilcoxon } from './wilcoxon.js';

/** One run under one rule and cutoff. Precision, recall and F1 are averaged as the protocol says. */
export interface Score extends Quality {
  run: string;
  match: MatchRule;
  top: Cutoff;
  /** Set on the figures of a part of the corpus: the field, and its value. */
  by?: string;
  group?: string;
  documents: number;
  /** The 95% bootstrap interval of `f1`. */
  interval: Interval;
  /** Mean average precision. */
  map: number;
  perDocument: Quality;
  pooled: Quality;
  /** The Wilcoxon test of per-document F1 against the baseline, and its p corrected for the number of runs. */
  versus?: { run: string; difference: number; p: number; holmP: number };
}

export interface Scoring {
  protocol: Protocol;
  match: readonly MatchRule[];
  top: readonly Cutoff[];
  by: readonly string[];
  /** Without it, each table's best run. */
  baseline?: string;
}

/** The runs' scores on each document under one rule and cutoff. A document with nothing to find has none. */
interface Sheet {
  match: MatchRule;
  top: Cutoff;
  scoresByRun: (DocumentScore | undefined)[][];
}

type Part = Required<Pick<Score, 'by' | 'group'>>;

type PhraseFilter = (document: LabelledDocument, phrases: readonly string[]) => readonly string[];

const presenceFilters: Record<string, PhraseFilter> = {
  present: (document, phrases) => phrases.filter((phrase) => document.holds(phrase)),
  absent: (document, phrases) => phrases.filter((phrase) => !document.holds(phrase)),
};

async function scoreDocuments(
  documents: readonly LabelledDocument[],
  runs: readonly Run[],
  { protocol, match, top }: Scoring,
  step: Step,
  keep: PhraseFilter = (_, phrases) => phrases,
): Promise<Sheet[]> {
  const sheets: Sheet[] = match.flatMap((rule) =>
    top.map((cutoff) => ({ match: rule, top: cutoff, scoresByRun: runs.map(() => []) })),
  );
  const judges = sheets.map((sheet) => createJudge(sheet.match, protocol.counting));
  for (const [documentIndex, document] of documents.entries()) {
    await step(1);
    const keywords = keep(document, document.gold);
    if (keywords.length === 0) continue;
    const gold = new PhraseList(keywords, protocol.counting, document.lexicon);
    runs.forEach((run, runIndex) => {
      const predicted = new PhraseList(keep(document, run.phrases[documentIndex]), protocol.counting, document.lexicon);
      sheets.forEach((sheet, sheetIndex) => {
        sheet.scoresByRun[runIndex][documentIndex] = scoreJudgement(judges[sheetIndex](predicted, gold, sheet.top));
      });
    });
  }
  return sheets;
}

function columnOf(scores: readonly DocumentScore[], field: keyof DocumentScore): Float64Array {
  const column = new Float64Array(scores.length);
  for (let index = 0; index < scores.length; index++) column[index] = scores[index][field];
  return column;
}

function pooledF1(scores: readonly DocumentScore[]): Statistic {
  return {
    columns: (['hits', 'found', 'predicted', 'gold'] as const).map((field) => columnOf(scores, field)),
    fromSums: ([hits, found, predicted, gold]) => qualityOf({ hits, found, predicted, gold }).f1,
  };
}

/** Sums up the given documents of a sheet, and tests each run against the baseline. */
function summarize(
  { match, top, scoresByRun }: Sheet,
  members: readonly number[],
  runs: readonly Run[],
  { protocol, baseline }: Scoring,
  part?: Part,
): Score[] {
  const kept = scoresByRun.map((all) => members.map((index) => all[index]).filter((score) => score !== undefined));
  if (kept[0].length === 0) return [];
  const isPooled = protocol.average === 'pooled';
  const f1s = kept.map((scores) => columnOf(scores, 'f1'));
  const intervals = bootstrap(isPooled ? kept.map(pooledF1) : f1s.map(meanOf));
  const results = kept.map((scores, index): Score => {
    const { map, pooled, ...perDocument } = averageScores(scores);
    const headline = { run: runs[index].name, match, top, ...part, ...(isPooled ? pooled : perDocument) };
    return { ...headline, interval: intervals[index], map, documents: scores.length, perDocument, pooled };
  });

  const best = results.reduce((leader, result) => (result.f1 > leader.f1 ? result : leader));
  const base = results.findIndex(({ run }) => run === (baseline ?? best.run));
  const others = [...results.keys()].filter((index) => index !== base);
  const pValues = others.map((index) => wilcoxon(f1s[index], f1s[base]).p);
  holm(pValues).forEach((holmP, place) => {
    const result = results[others[place]];
    result.versus = { run: results[base].run, difference: result.f1 - results[base].f1, p: pValues[place], holmP };
  });
  return results;
}

/** The whole corpus's scores, then those of its parts. */
export async function scoreRuns(
  documents: readonly LabelledDocument[],
  runs: readonly Run[],
  scoring: Scoring,
  onProgress?: (done: number, total: number) => void,
): Promise<Score[]> {
  const passes = 1 + (scoring.by.includes('presence') ? Object.keys(presenceFilters).length : 0);
  const step = pace(passes * documents.length, onProgress);
  const everything = [...documents.keys()];
  const scoresOf = (sheets: Sheet[], members: number[], part?: Part) =>
    sheets.flatMap((sheet) => summarize(sheet, members, runs, scoring, part));

  const sheets = await scoreDocuments(documents, runs, scoring, step);
  const scores = [scoresOf(sheets, everything)];
  for (const by of scoring.by) {
    if (by === 'presence') {
      for (const [group, keep] of Object.entries(presenceFilters)) {
        scores.push(scoresOf(await scoreDocuments(documents, runs, scoring, step, keep), everything, { by, group }));
      }
    } else {
      for (const [group, members] of groupBy(by, documents)) scores.push(scoresOf(sheets, members, { by, group }));
    }
  }
  return scores.flat();
}
