import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));

/** A folder with these files, removed after the test. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'keysift-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

/** Starts the built command, and leaves its standard input open. */
export function start(args, cwd = process.cwd()) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  child.stdin.on('error', () => {}); // A wrong call ends before it reads.
  const finished = new Promise((resolve) => child.on('close', (code) => resolve({ code, ...output })));
  return { child, output, finished };
}

export function keysift(args, { cwd = process.cwd(), input = '' } = {}) {
  const { child, finished } = start(args, cwd);
  child.stdin.end(input);
  return finished;
}

export function parseLines(text) {
  return text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}
