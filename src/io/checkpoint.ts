import { createHash } from 'node:crypto';
import { readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { InputError, UsageError } from '../errors.js';
import { PendingFile } from './output.js';

const FORMAT_VERSION = 1;
const SAVE_EVERY_MS = 500;
export const PARTIAL_SUFFIX = '.partial';
const CHECKPOINT_SUFFIX = '.checkpoint';

/** How far a run has come. */
export interface Position {
  items: number;
  failures: number;
  /** Whether any document has been printed, so that the next needs a separator. */
  hasText: boolean;
}

interface Checkpoint extends Position {
  version: number;
  fingerprint: string;
  /** The length of the partial file at this position. Whatever follows is cut off on resuming. */
  bytes: number;
  pid: number;
}

/**
 * An output that a later run can continue. Text goes to `NAME.partial`, and `NAME.checkpoint` says how much of it is
 * safely on disk and which input that covers.
 */
export class ResumableFile {
  private nextSave = Date.now() + SAVE_EVERY_MS;
  private saving?: Promise<void>;

  private constructor(
    private readonly name: string,
    private readonly file: PendingFile,
    private readonly checkpointPath: string,
    private readonly state: Checkpoint,
    private readonly canResume: boolean,
    /** Where the earlier run stopped, if this one continues it. */
    readonly resumedAt?: Position,
  ) {}

  /** `run` holds all that decides the output. A run is resumed only if its own is the same. */
  static async open(
    name: string,
    run: unknown,
    { resume, canResume }: { resume: boolean; canResume: boolean },
  ): Promise<ResumableFile> {
    const path = await PendingFile.pathOf(name, CHECKPOINT_SUFFIX);
    const fingerprint = createHash('sha256').update(JSON.stringify(run)).digest('hex');
    const saved: Checkpoint | undefined = await readFile(path, 'utf8')
      .then(JSON.parse)
      .catch(() => undefined);
    if (saved && (await isRunning(saved.pid))) {
      throw new InputError(`Process ${saved.pid} is still writing ${name}. If it is not, delete ${path}.`);
    }
    const partial = await stat(await PendingFile.pathOf(name, PARTIAL_SUFFIX)).catch(() => undefined);
    const earlier = resume && saved?.items && partial && partial.size >= saved.bytes ? saved : undefined;
    if (earlier && (earlier.version !== FORMAT_VERSION || earlier.fingerprint !== fingerprint)) {
      throw new UsageError(
        `The input or the options have changed since ${name} was begun. Leave out --resume to start again.`,
      );
    }
    const start = earlier ?? { version: FORMAT_VERSION, fingerprint, bytes: 0, items: 0, failures: 0, hasText: false };
    const state = { ...start, pid: process.pid };
    await save(path, state);
    return new ResumableFile(
      name,
      await PendingFile.open(name, PARTIAL_SUFFIX, state.bytes),
      path,
      state,
      canResume,
      earlier,
    );
  }

  /** Appends text, after which the run stands at `position`. */
  async write(text: string, position: Position): Promise<void> {
    const bytes = Buffer.from(text);
    await this.file.write(bytes);
    Object.assign(this.state, position, { bytes: this.state.bytes + bytes.length });
    if (Date.now() >= this.nextSave) this.saving = this.saveOnceOnDisk({ ...this.state });
  }

  /** Runs beside the work. If it fails, the last checkpoint still holds, and a disk's fault comes out in `commit`. */
  private async saveOnceOnDisk(checkpoint: Checkpoint): Promise<void> {
    this.nextSave = Number.POSITIVE_INFINITY;
    try {
      await this.file.sync();
      await save(this.checkpointPath, checkpoint);
    } catch {}
    this.nextSave = Date.now() + SAVE_EVERY_MS;
  }

  async commit(closing: string): Promise<void> {
    await this.saving;
    const partial = await stat(await PendingFile.pathOf(this.name, PARTIAL_SUFFIX));
    if (partial.size !== this.state.bytes)
      throw new InputError(`Another program wrote to ${this.name} during the run.`);
    await this.file.write(closing);
    await this.file.commit();
    await rm(this.checkpointPath, { force: true });
  }

  /** Keeps what was done for a later run, and says whether there was any. */
  async suspend(): Promise<boolean> {
    await this.saving;
    if (this.state.items === 0 || !this.canResume) {
      await this.file.discard();
      await rm(this.checkpointPath, { force: true });
      return false;
    }
    await this.saveOnceOnDisk(this.state);
    await this.file.close();
    return true;
  }
}

async function save(path: string, checkpoint: Checkpoint): Promise<void> {
  await writeFile(`${path}.new`, JSON.stringify(checkpoint));
  await rename(`${path}.new`, path);
}

async function isRunning(pid: number): Promise<boolean> {
  try {
    process.kill(pid, 0);
  } catch {
    return false;
  }
  // On Linux, a killed process answers until its parent has collected it, and then has no command line.
  return pid !== process.pid && (await readFile(`/proc/${pid}/cmdline`, 'utf8').catch(() => 'unknown')) !== '';
}
