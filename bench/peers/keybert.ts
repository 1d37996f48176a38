import { execFileSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { averageScores } from '../../src/evaluation/metrics.js';
import { createScorer } from '../../src/evaluation/scorer.js';
import type { ExtractOptions, MethodName } from '../../src/index.js';
import { type LabelledRecord, readLines } from './corpora.js';
import { importBuilt, pythonWith } from './install.js';
import { beside, type Pass, timePasses } from './race.js';
import { figure, type Section, wanted } from './section.js';

interface Race {
  method: MethodName;
  maxWords: number;
  /** What makes Python KeyBERT run that method. */
  python?: object;
  limit?: number;
}

const races: Race[] = [
  { method: 'keybert', maxWords: 1 },
  { method: 'keybert', maxWords: 3 },
  { method: 'keybert-mmr', maxWords: 3, python: { use_mmr: true } },
  // Python tries all 184,756 subsets, which takes it seconds for each document.
  { method: 'keybert-maxsum', maxWords: 3, python: { use_maxsum: true }, limit: 10 },
];

export const keybert: Section = async function* (settings) {
  const threads = availableParallelism();
  const warmUp = readLines(settings.corpora, 'inspec.train').slice(0, 1);
  const corpus = readLines(settings.corpora, 'inspec.test').slice(0, settings.documents);
  const python = settings.peers ? pythonWith('keybert', ['keybert']) : undefined;
  const stopwords = python ? stopwordsOfKeybert(python) : undefined;
  const scorer = await createScorer();

  async function timeOurs(options: ExtractOptions, documents: LabelledRecord[]): Promise<Pass> {
    const extractor = await (await importBuilt()).createExtractor({ ...options, lang: 'en', encoder: { threads } });
    await extractor.extractMany(warmUp);
    const start = performance.now();
    const found = await extractor.extractMany(documents);
    const seconds = (performance.now() - start) / 1000;
    return { seconds, keywords: found.map((keyphrases) => keyphrases.map(({ phrase }) => phrase)) };
  }

  function row(method: string, candidates: string, ours: Pass, theirs?: Pass): string[] {
    const size = ours.keywords.length;
    const f1 = ({ keywords }: Pass) =>
      averageScores(keywords.map((phrases, index) => scorer.score(phrases, corpus[index].keywords))).f1.toFixed(3);
    const compared = theirs
      ? [
          figure(size / theirs.seconds),
          `${(theirs.seconds / ours.seconds).toFixed(2)}x`,
          sharedPhrases(ours, theirs),
          f1(theirs),
        ]
      : ['', '', '', ''];
    return [method, candidates, String(size), figure(size / ours.seconds), f1(ours), ...compared];
  }

  const rows: string[][] = [];
  for (const { method, maxWords, limit, python: flags } of races.filter((race) => wanted(settings, [race.method])[0])) {
    const documents = corpus.slice(0, limit);
    console.error(`Timing ${method} on ${documents.length} documents, with phrases of up to ${maxWords} words`);
    const ours = await timeOurs(
      { method, maxWords, stopwords, merge: false, params: { pythonNgrams: true } },
      documents,
    );
    const peer = { extractor: 'keybert', options: { threads, max_words: maxWords, ...flags } };
    const theirs = python
      ? timePasses([{ ...peer, command: [python, beside('keybert_peer.py')] }], { warmUp, documents }, 1)[0]
      : undefined;
    rows.push(row(method, maxWords === 1 ? "KeyBERT's, 1 word" : `KeyBERT's, 1 to ${maxWords} words`, ours, theirs));
  }
  for (const method of wanted(settings, ['keybert'])) {
    rows.push(row(method, 'our noun phrases', await timeOurs({ method: 'keybert' }, corpus)));
  }
  yield {
    title: 'KeyBERT',
    note: `inspec.test, all-MiniLM-L6-v2 in fp32, top 10, ${threads} threads and one batch call on each side.`,
    header: [
      'method',
      'candidates',
      'documents',
      'ours, docs/s',
      'our F1@10',
      'Python, docs/s',
      'ratio',
      'shared',
      "Python's F1@10",
    ],
    rows,
  };
};

function stopwordsOfKeybert(python: string): string[] {
  const script = 'from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS as words; print(*words)';
  return execFileSync(python, ['-c', script], { encoding: 'utf8' }).trim().split(' ');
}

/** The part of Python's phrases that we return too. We keep the text's capitals and hyphens; it does not. */
function sharedPhrases(ours: Pass, theirs: Pass): string {
  const shared = theirs.keywords.flatMap((phrases, index) => {
    const own = new Set(ours.keywords[index].map((phrase) => phrase.toLowerCase().replaceAll('-', ' ')));
    return phrases.filter((phrase) => own.has(phrase));
  });
  return `${((100 * shared.length) / theirs.keywords.flat().length).toFixed(1)}%`;
}
