import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import manifest from '../../../package.json' with { type: 'json' };
import { InputError, messageOf } from '../../errors.js';
import type { Archive, Page } from './archive.js';

export interface RequestOptions {
  /** Without it, `OPENALEX_API_KEY`. HAL needs none. */
  apiKey?: string;
  /** Further tries after throttling, a server's error or a stall. Without it, 5. */
  retries?: number;
  /** Seconds to wait for one page. Without it, 60. */
  timeout?: number;
  /** Seconds between requests. The first retry waits five times as long, and each later one twice that. Without it, 0.2. */
  pause?: number;
  signal?: AbortSignal;
  onRetry?: (problem: string, seconds: number) => void;
}

export const DEFAULT_PAUSE_SECONDS = 0.2;
const FIRST_BACKOFF_PAUSES = 5;
/** A service that asks for a longer wait has used up a daily allowance. */
const LONGEST_WAIT_SECONDS = 300;

interface Failure {
  problem: string;
  isPassing: boolean;
  retryAfter?: number;
}

/** OpenAlex sends a `message`, and Solr an `error.msg`. */
const errorReply = z.union([
  z.object({ message: z.string() }).transform(({ message }) => message),
  z.object({ error: z.object({ msg: z.string() }) }).transform(({ error }) => error.msg),
  z.object({ error: z.string() }).transform(({ error }) => error),
]);

/** The header holds seconds or a date. */
function secondsIn(retryAfter: string | null): number | undefined {
  if (!retryAfter) return undefined;
  return [Number(retryAfter), (Date.parse(retryAfter) - Date.now()) / 1000].find((seconds) => seconds >= 0);
}

async function tryOnce(archive: Archive, url: URL, { timeout = 60, signal }: RequestOptions): Promise<Page | Failure> {
  const clock = new AbortController();
  const timer = setTimeout(() => clock.abort(new Error(`no reply within ${timeout} s`)), timeout * 1000);
  try {
    const response = await fetch(url, {
      headers: { accept: 'application/json', 'user-agent': `keysift/${manifest.version}` },
      signal: signal ? AbortSignal.any([signal, clock.signal]) : clock.signal,
    });
    const { ok, status, statusText, headers } = response;
    const body: unknown = await response.json().catch(() => undefined);
    clock.signal.throwIfAborted();
    const page = ok ? archive.readPage(body) : undefined;
    if (page) return page;
    const said = errorReply.safeParse(body).data?.slice(0, 300);
    return {
      problem: `answered ${status}: ${said ?? (ok ? 'not a page of results' : statusText)}`,
      // A reply that was cut short, or a proxy's own page, is no JSON.
      isPassing: ok ? body === undefined : status >= 500 || archive.throttlingStatuses.includes(status),
      retryAfter: secondsIn(headers.get('retry-after')),
    };
  } catch (error) {
    const cause = error instanceof TypeError && error.cause ? error.cause : error;
    return { problem: `could not be reached at ${url.origin}: ${messageOf(cause)}`, isPassing: true };
  } finally {
    clearTimeout(timer);
  }
}

/** Fetches one page, and tries again, ever more slowly, where that may help. */
export async function fetchPage(archive: Archive, search: URL, cursor: string, options: RequestOptions): Promise<Page> {
  const { retries = 5, pause = DEFAULT_PAUSE_SECONDS, signal, onRetry } = options;
  const key = archive.key && (options.apiKey ?? process.env[archive.key.variable]);
  const url = new URL(search);
  url.searchParams.set(archive.cursorParameter, cursor);
  if (archive.key && key) url.searchParams.set(archive.key.parameter, key);

  for (let tries = 1; ; tries++) {
    const outcome = await tryOnce(archive, url, options);
    signal?.throwIfAborted();
    if ('works' in outcome) return outcome;
    const said = outcome.problem.replace(/\.$/, '');
    const problem = `${archive.name} ${key ? said.replaceAll(key, '[key]') : said}.`;
    const advice = archive.key && !key && / 40[139]:| 429:/.test(said) ? ` Set a key in ${archive.key.variable}.` : '';
    const backoff = Math.min(pause * FIRST_BACKOFF_PAUSES * 2 ** (tries - 1), LONGEST_WAIT_SECONDS);
    const seconds = Math.max(backoff, outcome.retryAfter ?? 0);
    if (!outcome.isPassing) throw new InputError(problem + advice);
    if (seconds > LONGEST_WAIT_SECONDS) {
      throw new InputError(`${problem} It asks for a wait of ${Math.ceil(seconds / 60)} minutes.${advice}`);
    }
    if (tries > retries) throw new InputError(`${problem} Tries: ${tries}.${advice}`);
    onRetry?.(problem, seconds);
    await sleep(seconds * 1000, undefined, { signal });
  }
}
