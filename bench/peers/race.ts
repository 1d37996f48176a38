import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { averageScores } from '../../src/evaluation/metrics.js';
import { createScorer } from '../../src/evaluation/scorer.js';
import type { TextRecord } from '../../src/types.js';
import type { Corpus } from './corpora.js';
import { cacheFolder } from './install.js';
import { median } from './section.js';

/** A program that reads a `Job` from standard input and prints a `Pass`. */
export interface Contestant {
  command: string[];
  /** Which of the program's extractors to time, and its options. */
  extractor: string;
  options?: object;
}

export interface Job extends Omit<Contestant, 'command'> {
  warmUp: TextRecord[];
  documents: TextRecord[];
}

export interface Pass {
  seconds: number;
  keywords: string[][];
  version?: string;
  peakBytes?: number;
}

const NOISY_BELOW_SECONDS = 1;
const oneThread = { RAYON_NUM_THREADS: '1', OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1', MKL_NUM_THREADS: '1' };

/** The path of a file in this folder. */
export const beside = (name: string) => fileURLToPath(new URL(name, import.meta.url));

let isBundled = false;

/** Bundled, so that it runs in a plain Node: tsx detaches a buffer, after which V8 checks every read of a typed array. */
export function nodeCommand(): string[] {
  const outfile = join(cacheFolder, 'time-node.mjs');
  if (!isBundled)
    buildSync({ entryPoints: [beside('time-node.ts')], outfile, bundle: true, platform: 'node', format: 'esm' });
  isBundled = true;
  return [process.execPath, outfile];
}

export const ours = (options: object): Contestant => ({ command: nodeCommand(), extractor: 'keysift', options });

/** Runs a program on one thread, JSON in and JSON out. */
function callProgram<Reply>([program, ...args]: string[], request: object): Reply {
  const env = { ...process.env, ...oneThread, PYTHONDONTWRITEBYTECODE: '1' };
  const input = JSON.stringify(request);
  return JSON.parse(execFileSync(program, args, { input, env, encoding: 'utf8', maxBuffer: 2 ** 28 }));
}

/**
 * Times each contestant's first pass over the documents. Each repeat is a fresh process, so that no cache has seen
 * them. The contestants take turns, so that a slow spell of the machine slows them all.
 */
export function timePasses(
  contestants: readonly Contestant[],
  { warmUp, documents }: Pick<Job, 'warmUp' | 'documents'>,
  repeats: number,
): Pass[] {
  const bare = (records: TextRecord[]) => records.map(({ title, text }) => ({ title, text }));
  const texts = { warmUp: bare(warmUp), documents: bare(documents) };
  const passes = contestants.map((): Pass[] => []);
  for (let round = 0; round < repeats; round++) {
    contestants.forEach(({ command, ...extractor }, index) => {
      if (round === 0 || passes[index][0].seconds < NOISY_BELOW_SECONDS)
        passes[index].push(callProgram<Pass>(command, { ...extractor, ...texts }));
    });
  }
  return passes.map((own) => ({ ...own[0], seconds: median(own.map(({ seconds }) => seconds)) }));
}

export interface Result {
  documentsPerSecond: number;
  /** At 10, by protocol `standard`. */
  f1: number;
  version?: string;
}

export async function race(contestants: readonly Contestant[], corpus: Corpus, repeats: number): Promise<Result[]> {
  const scorer = await createScorer();
  return timePasses(contestants, corpus, repeats).map(({ seconds, keywords, version }) => {
    const scores = corpus.documents.map((record, index) => scorer.score(keywords[index], record.keywords));
    return { documentsPerSecond: corpus.documents.length / seconds, f1: averageScores(scores).f1, version };
  });
}
