import { appendFile, open, stat, truncate } from 'node:fs/promises';
import { InputError, UsageError } from '../../errors.js';
import type { Page } from './archive.js';

const FORMAT = 'keysift-harvest';
const VERSION = 1;

function parse<Value>(line: string): Value | undefined {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** The pages of an unfinished harvest, a line each, after a line that names the search. */
export class Journal {
  #isStarted = false;

  constructor(
    private readonly path: string,
    private readonly search: URL,
  ) {}

  /** Yields the pages that were saved whole, and cuts off a last one that was not. */
  async *replay(): AsyncGenerator<Page> {
    const size = (await stat(this.path).catch(() => undefined))?.size ?? 0;
    if (size === 0) return;
    const file = await open(this.path);
    let wholeBytes = 0;
    try {
      for await (const line of file.readLines()) {
        if (!this.#isStarted) this.#checkHeader(line);
        const page = parse<Page>(line);
        const end = wholeBytes + Buffer.byteLength(line) + 1;
        if (!page || end > size) break;
        if (this.#isStarted) yield page;
        this.#isStarted = true;
        wholeBytes = end;
      }
    } finally {
      await file.close();
    }
    await truncate(this.path, wholeBytes);
  }

  #checkHeader(line: string): void {
    const { format, version, search } = parse<Record<string, unknown>>(line) ?? {};
    const remedy = 'Delete it, or name another output.';
    if (format !== FORMAT) throw new InputError(`${this.path} is not the journal of a harvest. ${remedy}`);
    if (version !== VERSION) throw new InputError(`${this.path} is from another version of keysift. ${remedy}`);
    if (search !== this.search.href) {
      throw new UsageError(`${this.path} holds an unfinished harvest of another search, ${search}. ${remedy}`);
    }
  }

  async append(page: Page): Promise<void> {
    const header = this.#isStarted ? [] : [{ format: FORMAT, version: VERSION, search: this.search.href }];
    await appendFile(this.path, [...header, page].map((line) => `${JSON.stringify(line)}\n`).join(''));
    this.#isStarted = true;
  }
}
