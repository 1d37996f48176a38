import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { readLines } from './corpora.js';
import { builtFile, cacheFolder, pythonWithPeers } from './install.js';
import { beside } from './race.js';
import { figure, median, type Section, verdict } from './section.js';

const DOCUMENTS = 3500;
const RECORDED = 'hal-en.recorded/title-abstract';
const workFolder = join(cacheFolder, 'scoring');

/** Repeats a file's records under new ids until there are enough. Neither side keeps results between documents. */
function enlarge(corpora: string, name: string, ids: string[]): string {
  const records = new Map(readLines(corpora, name).map((record) => [record.id, record]));
  const lines = Array.from({ length: DOCUMENTS }, (_, index) =>
    JSON.stringify({ ...records.get(ids[index % ids.length]), id: `${index}` }),
  );
  const path = join(workFolder, `${parse(name).base}.jsonl`);
  writeFileSync(path, `${lines.join('\n')}\n`);
  return path;
}

function timeCommand([program, ...args]: string[]): { seconds: number; f1Sum: number } {
  const start = performance.now();
  const lines = execFileSync(program, args, { encoding: 'utf8' }).trimEnd().split('\n');
  const seconds = (performance.now() - start) / 1000;
  return { seconds, f1Sum: lines.reduce((sum, line) => sum + JSON.parse(line).f1, 0) };
}

export const scoring: Section = async function* ({ corpora, repeats }) {
  mkdirSync(workFolder, { recursive: true });
  const ids = readLines(corpora, 'hal-en.test').map(({ id }) => id);
  const corpus = enlarge(corpora, 'hal-en.test', ids);
  const runs = readdirSync(join(corpora, RECORDED)).map((file) =>
    enlarge(corpora, `${RECORDED}/${parse(file).name}`, ids),
  );
  const python = (loop: string) => [pythonWithPeers(), beside('score_python.py'), loop, corpus, ...runs];
  const commands = Object.entries({
    'keysift eval, with intervals and tests': [
      process.execPath,
      builtFile('cli.js'),
      'eval',
      corpus,
      '--protocol',
      'hal',
      '--format',
      'jsonl',
      '--run',
      ...runs,
    ],
    'the same loop in Python with rapidfuzz': python('plain'),
    'Python, one rapidfuzz search for all rules': python('tuned'),
  });
  const rounds = Array.from({ length: repeats }, () => commands.map(([, command]) => timeCommand(command)));
  if (rounds[0].some(({ f1Sum }) => Math.abs(f1Sum - rounds[0][0].f1Sum) > 1e-9)) throw new Error('The scores differ.');
  const seconds = commands.map((_, index) => median(rounds.map((round) => round[index].seconds)));
  yield {
    title: 'Scoring recorded runs',
    note: `${runs.length} runs of ${DOCUMENTS} documents under five rules; whole commands, which give the same F1.`,
    header: ['program', 'seconds', 'ratio', 'target'],
    rows: commands.map(([name], index) => {
      const ratio = seconds[index] / seconds[0];
      return [
        name,
        figure(seconds[index]),
        index ? `${figure(ratio)}x` : '',
        index === 1 ? `1x ${verdict(ratio > 1)}` : '',
      ];
    }),
  };
};
