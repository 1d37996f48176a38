import { fileURLToPath } from 'node:url';
import { readLines } from '../../scripts/corpora.js';
import type { Opportunity, Researcher } from '../../src/matching/index.js';
import type { Paper } from '../seeded-researchers.js';

/** An office's researchers, and calls whose right answers are known. */
export interface Task {
  researchers: Researcher[];
  calls: (Opportunity & { relevant: string[] })[];
}

export function testTask(folder: string): Task {
  return {
    researchers: readLines(folder, 'matching/researchers.jsonl'),
    calls: readLines(folder, 'matching/opportunities.jsonl'),
  };
}

/** Fifty of the test's papers, reworded by a language model as a city department's problems. Never tuned on. */
export function plainLanguageTask({ researchers, calls }: Task): Task {
  const here = fileURLToPath(new URL('.', import.meta.url));
  const relevant = new Map(calls.map((call) => [call.id, call.relevant]));
  const problems = readLines<Opportunity>(here, 'plain-language.model-written.jsonl');
  return { researchers, calls: problems.map((problem) => ({ ...problem, relevant: relevant.get(problem.id) ?? [] })) };
}

export function withoutPublications({ researchers, calls }: Task): Task {
  return { researchers: researchers.map(({ id, interests }) => ({ id, interests })), calls };
}

const FOLDS = 5;

/** The splits to tune on: a fifth of the training papers are the calls, and whoever wrote three others is a researcher. */
export function developmentTasks(folder: string): Task[] {
  const papers = readLines<Paper & { authors: string[] }>(folder, 'hal-en.train.jsonl');
  return Array.from({ length: FOLDS }, (_, fold) => {
    const written = new Map<string, Paper[]>();
    for (const paper of papers.filter((_, index) => index % FOLDS !== fold)) {
      for (const author of new Set(paper.authors)) written.set(author, [...(written.get(author) ?? []), paper]);
    }
    const researchers = [...written].filter(([, own]) => own.length >= 3).map(([id, own]) => researcherOf(id, own));
    const ids = new Set(researchers.map(({ id }) => id));
    const calls = papers
      .filter((_, index) => index % FOLDS === fold)
      .map(({ id, title, text, authors }) => ({
        id,
        title,
        text,
        relevant: authors.filter((author) => ids.has(author)),
      }));
    return { researchers, calls: calls.filter(({ relevant }) => relevant.length > 0) };
  });
}

function researcherOf(id: string, papers: Paper[]): Researcher {
  const counts = new Map<string, number>();
  for (const keyword of papers.flatMap(({ keywords }) => keywords)) {
    counts.set(keyword.toLowerCase(), (counts.get(keyword.toLowerCase()) ?? 0) + 1);
  }
  const interests = [...counts].sort((a, b) => b[1] - a[1]).map(([keyword]) => keyword);
  return {
    id,
    interests: interests.slice(0, 10),
    publications: papers.map(({ title, text, year }) => ({ title, text, year })),
  };
}

/**
 * Expertise without authorship: a researcher is five papers that share an author keyword, and a call is a sixth that
 * does not contain it. The papers are from the half of the corpus that the shipped word vectors were not trained on.
 */
export function expertiseTask(folder: string): Task {
  const papers = readLines<Paper>(folder, 'acm.train.jsonl.gz').filter((_, index) => index % 2 === 1);
  const bySubject = new Map<string, Paper[]>();
  for (const paper of papers) {
    const [subject = ''] = paper.keywords;
    if (subject.includes(' ')) bySubject.set(subject, [...(bySubject.get(subject) ?? []), paper]);
  }
  const task: Task = { researchers: [], calls: [] };
  for (const [subject, group] of bySubject) {
    const call = group.find(({ title, text }) => !`${title} ${text}`.toLowerCase().includes(subject));
    if (!call || group.length < 6) continue;
    const publications = group.filter((paper) => paper !== call).slice(0, 5);
    task.researchers.push({
      id: subject,
      publications: publications.map(({ title, text, year }) => ({ title, text, year })),
    });
    task.calls.push({ id: call.id, title: call.title, text: call.text, relevant: [subject] });
  }
  return task;
}
