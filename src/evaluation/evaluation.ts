import { costOf } from '../methods/llm/prices.js';
import type { Corpus, LabelledDocument } from './corpus.js';
import { referenceCost, type TesForm, tokenEfficiency } from './cost.js';
import { createJudge } from './judge.js';
import { type Quality, scoreJudgement } from './metrics.js';
import { PhraseList } from './phrase-list.js';
import type { Cutoff, MatchRule } from './protocols.js';
import type { Score, Scoring } from './results.js';
import type { Run } from './runs.js';

/** What a run took. Each figure is there only where it is known. */
export interface Expense {
  secondsPerDocument?: number;
  /** F1 over seconds per document, by which the partnership portal's paper ranks its tools. */
  f1PerSecond?: number;
  inputTokens?: number;
  outputTokens?: number;
  /** Dollars for the tokens that the run used. */
  cost?: number;
  /** Dollars for 1.2 million input and 0.2 million output tokens, which is the cost in `tes`. */
  referenceCost?: number;
  /** The Token Efficiency Score. */
  tes?: number;
}

export interface Result extends Score, Expense {
  /** How many ids the run lacks, how many the corpus lacks, and how many documents failed. See `Evaluation.runs`. */
  missing: number;
  unknown: number;
  failed: number;
}

/** One run on one document. */
export interface DocumentResult extends Quality {
  id: string;
  run: string;
  match: MatchRule;
  top: Cutoff;
  phrases: { phrase: string; hit: boolean }[];
  /** The known keywords that it did not find. */
  missed: string[];
}

const LISTED_IDS = 5;

function listIds(ids: readonly string[]): string {
  const more = ids.length > LISTED_IDS ? ` and ${ids.length - LISTED_IDS} more` : '';
  return ids.slice(0, LISTED_IDS).join(', ') + more;
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** Runs scored against a corpus. */
export class Evaluation {
  /** One for each run, rule and cutoff; then the same for each group that `by` asks for. */
  readonly results: Result[];

  constructor(
    readonly corpus: Corpus,
    readonly runs: readonly Run[],
    readonly scoring: Scoring,
    readonly tesForm: TesForm,
    scores: readonly Score[],
  ) {
    const runsByName = new Map(runs.map((run) => [run.name, run]));
    this.results = scores.map((score) => {
      const run = runsByName.get(score.run) as Run;
      const gaps = { missing: run.missing.length, unknown: run.unknown.length, failed: run.failed.length };
      return { ...score, ...(score.by === undefined && this.#expenseOf(run, score.f1)), ...gaps };
    });
  }

  #expenseOf({ seconds, usage, price }: Run, f1: number): Expense {
    const expense: Expense = { ...usage };
    if (seconds) {
      expense.secondsPerDocument = seconds / this.corpus.documents.length;
      expense.f1PerSecond = f1 / expense.secondsPerDocument;
    }
    if (price) {
      if (usage) expense.cost = costOf(usage, price);
      expense.referenceCost = referenceCost(price);
      expense.tes = tokenEfficiency(f1, expense.referenceCost, this.tesForm);
    }
    return expense;
  }

  /** A sentence for each thing that was left out or scored 0 for want of an answer. */
  get warnings(): string[] {
    const note = (subject: string, ids: readonly string[], noun: string, problem: string) =>
      ids.length === 0 ? [] : [`${subject}: ${plural(ids.length, noun)} ${problem}: ${listIds(ids)}.`];
    return [
      ...note('corpus', this.corpus.unlabelled, 'document', 'with no known keywords, left out'),
      ...this.runs.flatMap(({ name, missing, unknown, failed }) => [
        ...note(name, missing, 'document', 'missing from the run, scored 0'),
        ...note(name, unknown, 'id', 'unknown to the corpus, not scored'),
        ...note(
          name,
          failed.map(({ id }) => id),
          'document',
          `failed (the first with "${failed[0]?.error}"), scored 0`,
        ),
      ]),
    ];
  }

  /** Every run's hits and misses on the document at `index` in `corpus.documents`. */
  inspect(index: number, match = this.scoring.match[0], top = this.scoring.top[0]): DocumentResult[] {
    const { record, gold, lexicon }: LabelledDocument = this.corpus.documents[index];
    const { counting } = this.scoring.protocol;
    const judge = createJudge(match, counting);
    const keywords = new PhraseList(gold, counting, lexicon);
    return this.runs.map((run) => {
      const judgement = judge(new PhraseList(run.phrases[index], counting, lexicon), keywords, top);
      const { precision, recall, f1 } = scoreJudgement(judgement);
      const phrases = judgement.predicted.map(({ phrase }, rank) => ({
        phrase,
        hit: judgement.hitRanks.includes(rank),
      }));
      const missed = judgement.gold.filter((_, place) => !judgement.found.includes(place)).map(({ phrase }) => phrase);
      return { id: record.id, run: run.name, match, top, precision, recall, f1, phrases, missed };
    });
  }
}
