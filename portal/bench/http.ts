// Extraction over HTTP: its rate beside the library's, a long load, overload, and a large upload. Needs wrk.
// npx tsx bench/http.ts CORPUS [--only rate,soak,overload,upload] [--minutes N] [--method NAME]
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { libraryRate } from '../../bench/library-rate.js';
import { Method } from '../src/extraction/schemas.js';
import { portalPath } from '../src/paths.js';
import { launch, removeFolder, scratchFolder } from '../test/support/services.js';
import {
  corpusArgument,
  documentsOf,
  memoryMb,
  percentile,
  report,
  spread,
  startLoggingServer,
  toLines,
} from './support.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', default: 'rate,soak,overload,upload' },
    minutes: { type: 'string', default: '5' },
    method: { type: 'string', default: 'sift' },
  },
});
const method = Method.parse(values.method);
const documents = documentsOf(corpusArgument(positionals), 12_000);
const bodies = documents.map(({ title, text }) => ({ title, text, method }));
const folder = scratchFolder();
writeFileSync(join(folder, 'bodies'), toLines(bodies));
// One extraction thread, as the library has.
const server = await startLoggingServer({ DATABASE_URL: join(folder, 'portal.db'), THREADS: '1' });
const admin = await server.administrator();

async function load(connections: number, seconds: number) {
  const flags = [
    '-t1',
    `-c${connections}`,
    `-d${seconds}s`,
    '--timeout',
    '30s',
    '-s',
    portalPath('bench/requests.lua'),
  ];
  const wrk = launch('wrk', [...flags, `${server.url}/api/extract`, '--', join(folder, 'bodies'), admin.key]);
  await wrk.ended;
  const result: { statuses: Record<string, number>; seconds: number; p99: number; broken: number } = JSON.parse(
    wrk.printed.stdout.trim().split('\n').at(-1) ?? '',
  );
  const rate = Math.round(result.statuses[200] / result.seconds);
  return {
    rate,
    text: `${rate}/s, p99 ${result.p99.toFixed(0)} ms, statuses ${JSON.stringify(result.statuses)}, ${result.broken} broken`,
  };
}

/** Sends one small request after another until `work` ends, and returns their times by status. */
async function probeDuring(work: Promise<unknown>): Promise<Record<number, number[]>> {
  const times: Record<number, number[]> = {};
  let isOver = false;
  const ending = work.finally(() => {
    isOver = true;
  });
  for (let number = 0; !isOver; number++) {
    const started = performance.now();
    const { status } = await admin.send('POST /api/extract', bodies[number % bodies.length]);
    times[status] = [...(times[status] ?? []), performance.now() - started];
    await sleep(10);
  }
  await ending;
  return times;
}

const parts: Record<string, () => Promise<void>> = {
  async rate() {
    const library = Math.round(libraryRate(join(folder, 'bodies'), method, 2));
    report(`Library, ${method}`, `${library}/s`);
    for (const connections of [32, 1]) {
      const { rate, text } = await load(connections, 8);
      report(`HTTP, connections: ${connections}`, text);
      report(
        `  share of the library’s rate${connections > 1 ? ' (target: 50%)' : ''}`,
        `${((100 * rate) / library).toFixed(0)}%`,
      );
    }
  },

  async soak() {
    const samples: number[] = [];
    const sampling = setInterval(() => samples.push(memoryMb(server.pid, 'VmRSS')), 1000);
    report(`${values.minutes} minutes of load (target: no 5xx)`, (await load(32, 60 * Number(values.minutes))).text);
    clearInterval(sampling);
    const fifth = samples.length / 5;
    const medians = [0, 1, 2, 3, 4].map((part) => percentile(samples.slice(part * fifth, (part + 1) * fifth), 0.5));
    report('  median memory in each fifth (target: no growth)', `${medians.join(', ')} MB`);
  },

  async overload() {
    const flood = load(600, 8);
    const times = await probeDuring(flood);
    report('600 connections at once', (await flood).text);
    for (const [status, ms] of Object.entries(times))
      report(`  another caller’s ${ms.length} answers of ${status}`, spread(ms));
  },

  async upload() {
    const collection = Buffer.from(toLines(documents)).subarray(0, 10_000_000);
    const book = Buffer.from(documents.map(({ text }) => text).join('\n\n')).subarray(0, 10_000_000);
    const uploads = {
      'nothing else': () => sleep(1000),
      'a 10 MB document': () => admin.ok('POST /api/documents/text?filename=book.txt', book),
      'a 10 MB collection': () => admin.ok('POST /api/jobs?filename=collection.jsonl', collection),
    };
    for (const [name, upload] of Object.entries(uploads)) {
      report(`Small requests beside ${name}`, spread((await probeDuring(upload()))[200]));
    }
  },
};

try {
  await load(32, 5);
  for (const name of values.only.split(',')) await parts[name]();
} finally {
  await server.stop();
  removeFolder(folder);
}
