import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { offlineMethods } from '../../src/evaluation/method-plans.js';
import { loadCorpus } from './corpora.js';
import { builtFile, cacheFolder } from './install.js';
import { figure, median, type Section, verdict, wanted } from './section.js';

const ROUNDS_PER_REPEAT = 3;

// Reading extra certificates can double the start of bare Node, which would flatter every ratio.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

function millisecondsOf(args: string[]): number {
  const start = performance.now();
  execFileSync(process.execPath, args, { env });
  return performance.now() - start;
}

export const coldStart: Section = async function* (settings) {
  const [{ title, text }] = loadCorpus(settings, 'abstracts').documents;
  const file = join(cacheFolder, 'abstract.txt');
  mkdirSync(cacheFolder, { recursive: true });
  writeFileSync(file, `${title}\n\n${text}\n`);

  const methods = wanted(settings, offlineMethods);
  const commands = [['-e', '0'], ...methods.map((name) => [builtFile('cli.js'), 'extract', file, '--method', name])];
  // The commands take turns, so that a slow spell of the machine falls on all of them.
  const rounds = Array.from({ length: ROUNDS_PER_REPEAT * settings.repeats }, () => commands.map(millisecondsOf));
  const [bare, ...times] = commands.map((_, index) => median(rounds.map((round) => round[index])));

  yield {
    title: 'Cold start',
    note: `One abstract through the command, language detected; the median of ${rounds.length} runs.`,
    header: ['command', 'ms', 'ratio', 'target'],
    rows: [
      ['node -e 0', figure(bare), '', ''],
      ...methods.map((method, index) => {
        const [ratio, target] = [times[index] / bare, method === 'sift' ? 7 : 5];
        return [method, figure(times[index]), `${figure(ratio)}x`, `at most ${target}x ${verdict(ratio <= target)}`];
      }),
    ],
  };
};
