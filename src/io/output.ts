import { appendFileSync } from 'node:fs';
import { type FileHandle, open, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { InputError, UsageError } from '../errors.js';
import type { Input } from './read-options.js';
import { findSources, STANDARD_INPUT } from './source.js';

export interface OutputOptions {
  /** Files, folders and globs that the output must not replace. */
  inputs?: readonly (Input | undefined)[];
}

export type Content = string | Uint8Array | Iterable<string> | AsyncIterable<string>;

/** Throws if `path` cannot take a result or is one of the inputs. Call it before a long job, to fail early. */
export async function checkOutput(path: string | undefined, { inputs = [] }: OutputOptions = {}): Promise<void> {
  if (isStandardOutput(path)) return;
  const target = await stat(path).catch(() => undefined);
  if (target?.isDirectory()) throw new UsageError(`The output ${path} is a folder. Name a file.`);
  if (!target) {
    const folder = await stat(dirname(path)).catch(() => undefined);
    if (!folder?.isDirectory()) throw new InputError(`Cannot write ${path}: there is no folder ${dirname(path)}.`);
    return;
  }
  const sources = await findSources(inputs.filter((input) => input !== undefined));
  if (sources.some(({ stats }) => stats?.dev === target.dev && stats.ino === target.ino)) {
    throw new UsageError(`The output ${path} is also an input. Name another file.`);
  }
}

export function isStandardOutput(path: string | undefined): path is undefined {
  return path === undefined || path === STANDARD_INPUT || path === '/dev/stdout';
}

/** Writes to standard output, or to a file that takes its name only once it is complete. */
export async function writeOutput(path: string | undefined, content: Content, options?: OutputOptions): Promise<void> {
  const pieces = typeof content === 'string' || content instanceof Uint8Array ? [content] : content;
  if (isStandardOutput(path)) {
    for await (const piece of pieces) await writeToStandardOutput(piece);
    return;
  }
  await checkOutput(path, options);
  const file = await PendingFile.open(path, `.${process.pid}-${++filesOpened}.partial`);
  try {
    for await (const piece of pieces) await file.write(piece);
    await file.commit();
  } catch (error) {
    await file.discard();
    throw error;
  }
}

let filesOpened = 0;

async function writeToStandardOutput(piece: string | Uint8Array): Promise<void> {
  if (!process.stdout.write(piece)) await new Promise((resolve) => process.stdout.once('drain', resolve));
}

/** A file that is written under another name, and renamed when it is whole. */
export class PendingFile {
  private constructor(
    private readonly handle: FileHandle,
    private readonly path: string,
    private readonly pendingPath: string,
  ) {}

  /** Keeps the first `keptBytes` of what an earlier run left. */
  static async open(name: string, suffix: string, keptBytes = 0): Promise<PendingFile> {
    const existing = await stat(name).catch(() => undefined);
    // Renaming onto a device or a named pipe would replace it.
    if (existing && !existing.isFile()) return new PendingFile(await open(name, 'w'), name, name);
    const handle = await open(await PendingFile.pathOf(name, suffix), 'a', existing?.mode);
    await handle.truncate(keptBytes);
    return new PendingFile(handle, await PendingFile.pathOf(name, ''), await PendingFile.pathOf(name, suffix));
  }

  /** Follows a symbolic link, so that the link is kept and its target replaced. */
  static async pathOf(name: string, suffix: string): Promise<string> {
    return (await realpath(name).catch(() => name)) + suffix;
  }

  async write(piece: string | Uint8Array): Promise<void> {
    // When every core is busy, a turn in the thread pool takes far longer than the write.
    appendFileSync(this.handle.fd, piece);
  }

  async sync(): Promise<void> {
    if (this.pendingPath !== this.path) await this.handle.datasync();
  }

  close(): Promise<void> {
    return this.handle.close();
  }

  async commit(): Promise<void> {
    await this.sync();
    await this.close();
    if (this.pendingPath !== this.path) await rename(this.pendingPath, this.path);
  }

  async discard(): Promise<void> {
    await this.close();
    if (this.pendingPath !== this.path) await rm(this.pendingPath, { force: true });
  }
}
