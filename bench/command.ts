/**
 * Measures the built `keysift extract`, on Linux:
 *
 *   npx tsx bench/command.ts start|threads|million|limits|resume CORPUS [METHOD...]
 *
 * CORPUS is a file of abstracts. Build first.
 */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { oneOf } from '../src/errors.js';
import { docxOf, xlsxOf } from '../src/io/fixtures/build.js';
import { writeOutput } from '../src/io/output.js';
import { loadRecords } from '../src/io/records.js';
import { formatTable } from '../src/io/terminal-table.js';
import { defaultMethod } from '../src/methods/registry.js';
import { seededRandom } from '../src/training/random.js';
import { libraryRate } from './library-rate.js';

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
/** A child inherits its parent's `maxRSS`, so the peak is read from /proc. */
const REPORT_PEAK = `data:text/javascript,import fs from "node:fs"; process.on("exit", () =>
  fs.writeSync(2, /VmHWM.*/.exec(fs.readFileSync("/proc/self/status", "utf8"))[0]))`;

// Node reads these certificates as it starts, which would slow the yardstick and flatter us.
delete process.env.NODE_EXTRA_CA_CERTS;

const [part, corpus, ...named] = process.argv.slice(2);
const methods = named.length > 0 ? named : [defaultMethod];
const records = await loadRecords(corpus);
const folder = mkdtempSync(join(tmpdir(), 'keysift-bench-'));
const input = join(folder, 'input.jsonl');
const output = join(folder, 'output.jsonl');
const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

function node(args: string[], stdin = '') {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { input: stdin, encoding: 'utf8' });
  const megabytes = Math.round((Number(/VmHWM:\s*(\d+)/.exec(stderr)?.[1]) * 1024) / 1e6);
  return { seconds: (performance.now() - started) / 1000, megabytes, status, stdout, stderr };
}

function succeed(args: string[], stdin?: string) {
  const run = node(args, stdin);
  if (run.status !== 0) throw new Error(run.stderr);
  return run;
}

/** Repeats the corpus up to `count` abstracts, with a new word in each so that the vocabulary keeps growing. */
function writeInput(count: number): Promise<void> {
  function* chunks() {
    for (let start = 0; start < count; start += 1000) {
      const lines = Array.from({ length: Math.min(1000, count - start) }, (_, offset) => {
        const number = start + offset;
        const { title, text, lang } = records[number % records.length];
        return `${JSON.stringify({ id: `d${number}`, lang, title, text: `${text} See x${number.toString(36)}.` })}\n`;
      });
      yield lines.join('');
    }
  }
  return writeOutput(input, chunks());
}

const extractArgs = (method: string) => [CLI, 'extract', input, '--method', method, '--output', output];

const PARTS = {
  /** A different abstract each time, from a file and from a pipe, in turns with an empty Node. */
  async start() {
    const rows = methods.map((method) => {
      const runs = records.slice(0, 21).map(({ text }) => {
        const file = join(folder, 'abstract.txt');
        writeFileSync(file, text);
        const args = [CLI, 'extract', '--method', method];
        return [succeed(['-e', '0']), succeed([...args, file]), succeed(args, text)];
      });
      const [empty, ...ours] = [0, 1, 2].map((column) => median(runs.map((run) => run[column].seconds * 1000)));
      return [method, empty.toFixed(0), ...ours.flatMap((ms) => [ms.toFixed(0), `${(ms / empty).toFixed(1)}x`])];
    });
    return formatTable(['method', 'node -e 0 (ms)', 'file (ms)', 'ratio', 'stdin (ms)', 'ratio'], rows);
  },

  /** The command's time runs from its start to its exit. */
  async threads() {
    const count = Number(process.env.DOCUMENTS ?? 200_000);
    await writeInput(count);
    const rows = [];
    for (const method of methods) {
      const library = libraryRate(input, method);
      const [one, two] = ['1', '2'].map((n) => count / succeed([...extractArgs(method), '--threads', n]).seconds);
      // Two separate one-thread runs at once show how much a second core of this machine can give at all.
      const started = performance.now();
      const separate = (n: number) => [
        ...extractArgs(method),
        '--threads',
        '1',
        '--output',
        join(folder, `${n}.jsonl`),
      ];
      await Promise.all([1, 2].map((n) => once(spawn(process.execPath, separate(n)), 'close')));
      const ceiling = (2000 * count) / (performance.now() - started);
      const ratios = [two, ceiling].map((speed) => `${(speed / one).toFixed(2)}x`);
      rows.push([method, ...[library, one, two].map(Math.round), `${((100 * one) / library).toFixed(0)}%`, ...ratios]);
    }
    const header = ['method', 'library (docs/s)', '1 thread', '2 threads', '1 / library', '2 / 1', '2 processes / 1'];
    return formatTable(header, rows);
  },

  async million() {
    await writeInput(1_000_000);
    const rows = methods.map((method) => {
      const { seconds, megabytes } = succeed(['--import', REPORT_PEAK, ...extractArgs(method)]);
      return [method, seconds.toFixed(0), megabytes];
    });
    return formatTable(['method', 'seconds', 'peak MB'], rows);
  },

  async limits() {
    const spaces = ' '.repeat(500e6);
    const gzipped = Buffer.concat(Array(50).fill(gzipSync('a'.repeat(100e6))));
    const files = {
      'text-100MB.txt': 'peat '.repeat(20e6),
      'text-5GB.txt.gz': gzipped,
      'line-5GB.jsonl.gz': gzipped,
      'xml-500MB.docx': docxOf(spaces),
      'xml-500MB.xlsx': xlsxOf({ Sheet: spaces }),
      'false-size.docx': withFalseSize(docxOf(spaces)),
      'false-size.xlsx': withFalseSize(xlsxOf({ Sheet: spaces })),
    };
    const rows = Object.entries(files).map(([name, content]) => {
      writeFileSync(join(folder, name), content);
      const run = node(['--import', REPORT_PEAK, CLI, 'extract', join(folder, name)]);
      return [name, run.status, run.seconds.toFixed(1), run.megabytes, /: ([^:]*limit.*)/.exec(run.stderr)?.[1]];
    });
    return formatTable(['file', 'exit', 'seconds', 'peak MB', 'message'], rows);
  },

  /** Each trial is killed at random moments, again and again, until a resumed run reaches the end. */
  async resume() {
    await writeInput(40_000);
    const random = seededRandom(1);
    const rows = [];
    for (const format of ['jsonl', 'json', 'csv']) {
      const args = [...extractArgs(methods[0]), '--format', format, '--resume'];
      const { seconds } = succeed(args);
      const unbroken = readFileSync(output);
      let [kills, same] = [0, 0];
      const trials = 4;
      for (let trial = 0; trial < trials; trial++) {
        rmSync(output);
        while (!existsSync(output)) {
          const child = spawn(process.execPath, args, { stdio: 'inherit' });
          const closed = once(child, 'close');
          await Promise.race([closed, sleep(random() * seconds * 800)]);
          if (child.kill('SIGKILL')) kills++;
          if ((await closed)[0]) throw new Error('A resumed run failed.');
        }
        if (readFileSync(output).equals(unbroken)) same++;
      }
      rows.push([format, trials, kills, same]);
    }
    return formatTable(['format', 'trials', 'kills', 'same bytes'], rows);
  },
};

function withFalseSize(zip: Uint8Array): Buffer {
  const bytes = Buffer.from(zip);
  for (let at = 0; at < bytes.length - 4; at++) {
    if (Math.abs(bytes.readUint32LE(at) - 500e6) < 100) bytes.writeUint32LE(100, at);
  }
  return bytes;
}

try {
  process.stdout.write(await PARTS[oneOf('part', part, Object.keys(PARTS) as (keyof typeof PARTS)[])]());
} finally {
  rmSync(folder, { recursive: true });
}
