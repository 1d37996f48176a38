import { closeSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Paper, readJsonLines } from '../../bench/seeded-researchers.js';
import { type Settings, startServerProcess } from '../test/support/processes.js';
import { removeFolder, scratchFolder } from '../test/support/services.js';

const TICKS_PER_SECOND = 100;

export function corpusArgument(positionals: string[]): string {
  if (positionals[0]) return positionals[0];
  console.error('Name a corpus of abstracts in JSON lines, such as acm.train.jsonl.gz.');
  process.exit(2);
}

/** `count` documents with ids of their own. The corpus repeats if it is shorter. */
export function documentsOf(corpus: string, count: number) {
  const papers = readJsonLines<Paper>(corpus);
  return Array.from({ length: count }, (_, number) => {
    const { title, text } = papers[number % papers.length];
    return { id: `d${number}`, title, text };
  });
}

export const toLines = (rows: readonly object[]) => rows.map((row) => JSON.stringify(row)).join('\n');

export const report = (what: string, figure: string) => console.log(`${what.padEnd(58)}${figure}`);

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((one, other) => one - other)[Math.ceil(share * values.length) - 1];
}

export function spread(ms: readonly number[]): string {
  const [median, p95, most] = [0.5, 0.95, 1].map((share) => percentile(ms, share).toFixed(1));
  return `median ${median} ms, p95 ${p95} ms, most ${most} ms`;
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Resident memory now (VmRSS) or at its peak (VmHWM). Like `cpuSeconds`, it needs Linux. */
export function memoryMb(pid: number, kind: 'VmRSS' | 'VmHWM'): number {
  const kibibytes = new RegExp(`${kind}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
  return Math.round(Number(kibibytes) / 1024);
}

function statOf(pid: number | string): number[] {
  try {
    return readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').map(Number);
  } catch {
    return []; // It has ended since it was listed.
  }
}

/** User and system time of a process with all its children, living or ended. */
export function cpuSeconds(pid: number): number {
  const children = readdirSync('/proc').filter((name) => /^\d+$/.test(name) && statOf(name)[1] === pid);
  const ticks = [pid, ...children].flatMap((member) => statOf(member).slice(11, 15));
  return ticks.reduce((sum, count) => sum + count, 0) / TICKS_PER_SECOND;
}

/** The time of this process's children that have ended. */
export function endedChildrenSeconds(): number {
  const [user, system] = statOf('self').slice(13, 15);
  return (user + system) / TICKS_PER_SECOND;
}

/** A server that logs every request to a file, as it would in service. */
export async function startLoggingServer(settings: Settings) {
  const folder = scratchFolder();
  const log = openSync(join(folder, 'log'), 'w');
  const server = await startServerProcess(settings, [], log).finally(() => closeSync(log));
  void server.ended.then(() => removeFolder(folder));
  return server;
}
