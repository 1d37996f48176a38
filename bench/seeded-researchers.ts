import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import type { Opportunity, Researcher } from '../src/matching/index.js';

export interface Paper {
  id: string;
  title: string;
  text: string;
  keywords: string[];
  year: number;
}

export function readJsonLines<Row>(path: string): Row[] {
  const bytes = readFileSync(path);
  const lines = (path.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().trimEnd().split('\n');
  return lines.map((line) => JSON.parse(line));
}

/** Whole numbers below a limit, the same for a seed on every machine. */
function seededPicker(seed: number): (limit: number) => number {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

const CALLS = 1000;

/**
 * A seeded population drawn from a corpus of papers with keywords, such as acm.train.jsonl.gz.
 * Most of a researcher's papers share a keyword with an earlier one, as a real career's do.
 * The 1,000 calls are papers that no researcher has.
 */
export function seededPopulation(corpusPath: string, { size = 50_000, publications = 10, seed = 7 } = {}) {
  const corpus = readJsonLines<Paper>(corpusPath);
  const stride = Math.max(2, Math.floor(corpus.length / CALLS));
  const papers = corpus.filter((_, index) => index % stride !== 0);
  const calls: Opportunity[] = corpus
    .filter((_, index) => index % stride === 0)
    .slice(0, CALLS)
    .map(({ id, title, text }) => ({ id, title, text }));
  const byKeyword = new Map<string, Paper[]>();
  for (const paper of papers) {
    for (const keyword of paper.keywords) {
      const group = byKeyword.get(keyword);
      if (group) group.push(paper);
      else byKeyword.set(keyword, [paper]);
    }
  }

  function* researchers(): Generator<Required<Researcher>> {
    const pick = seededPicker(seed);
    const oneOf = <Item>(items: readonly Item[]) => items[pick(items.length)];
    for (let number = 0; number < size; number++) {
      const own = [oneOf(papers)];
      while (own.length < publications) {
        const near = oneOf(byKeyword.get(oneOf(oneOf(own).keywords)) ?? papers);
        if (!own.includes(near)) own.push(near);
        else if (pick(8) === 0) own.push(oneOf(papers));
      }
      yield {
        id: `r${number}`,
        name: `Researcher ${number}`,
        interests: [...new Set(own.slice(0, 5).flatMap((paper) => paper.keywords.slice(0, 1)))],
        publications: own.map(({ title, text, year }) => ({ title, text, year })),
      };
    }
  }
  return { researchers, calls };
}
