import { APICallError } from '@ai-sdk/provider';
import pLimit from 'p-limit';
import { InputError, messageOf, UsageError } from '../../errors.js';
import type { Endpoint } from './providers.js';

export interface Patience {
  concurrency?: number;
  /** In seconds. */
  timeout?: number;
  retries?: number;
}

/** A request that failed for good. Its message holds no key, and it has no `cause`, which might. */
export class ServiceError extends InputError {
  constructor(
    message: string,
    /** Every other request would fail too. */
    readonly isFatal = false,
    readonly status?: number,
  ) {
    super(message);
  }
}

/** One try. It calls `deadline` as it starts to send, and hands the signal to the request. */
export type Attempt<Result> = (deadline: () => AbortSignal) => Promise<Result>;

const FIRST_BACKOFF_MS = 500;
const LONGEST_BACKOFF_MS = 30_000;
/** A service that asks for a longer wait has used up a daily quota. */
const LONGEST_WAIT_MS = 600_000;
/** After so many requests in a row have used up their retries, the service is taken to be down. */
const FAILURES_IN_A_ROW = 8;
const OUT_OF_CREDIT = /insufficient_quota|credit balance is too low/i;

/** Redirects are not followed: fetch would carry the text, and Anthropic's key header, to another host. */
export const fetchWithoutRedirects: typeof fetch = (input, init) => fetch(input, { ...init, redirect: 'manual' });

/** Sends requests to one endpoint: a few at a time, each with a time-out, and again where that may help. */
export class Service {
  readonly #limit;
  readonly #timeout;
  readonly #retries;
  /** A rate limit holds for the account, so one Retry-After makes every request wait. */
  #resumeAt = 0;
  #failures = 0;
  #hasAnswered = false;

  constructor(
    private readonly endpoint: Endpoint,
    { concurrency = 4, timeout = 120, retries = 4 }: Patience,
  ) {
    this.#limit = pLimit(concurrency);
    this.#timeout = timeout;
    this.#retries = retries;
  }

  /** A fatal failure aborts `batch`, which ends the batch's other requests, sent or waiting, with the same error. */
  send<Result>(attempt: Attempt<Result>, batch: AbortController): Promise<Result> {
    return this.#limit(async () => {
      for (let tries = 1, retryAt = 0; ; tries++) {
        while (Date.now() < Math.max(retryAt, this.#resumeAt) && !batch.signal.aborted) {
          await sleep(Math.max(retryAt, this.#resumeAt) - Date.now(), batch.signal);
        }
        batch.signal.throwIfAborted();
        try {
          return await this.#withDeadline(attempt, batch.signal);
        } catch (error) {
          batch.signal.throwIfAborted();
          if (error instanceof InputError || error instanceof UsageError) throw error;
          const failure = this.#judge(error, tries);
          if (failure?.isFatal) batch.abort(failure);
          if (failure) throw failure;
          // The jitter keeps requests that failed together from coming back together.
          const backoff =
            Math.min(FIRST_BACKOFF_MS * 2 ** (tries - 1), LONGEST_BACKOFF_MS) * (0.75 + Math.random() / 4);
          const asked = retryAfter(error);
          retryAt = Date.now() + (asked ?? backoff);
          if (asked) this.#resumeAt = Math.max(this.#resumeAt, retryAt);
        }
      }
    });
  }

  /** Services quote the keys that they refuse, and a gateway may echo a whole request. */
  redact(text: string): string {
    const { key = '' } = this.endpoint;
    // Local servers are given placeholders such as "x" or "none", which are words of ordinary texts.
    return key.length > 5 ? text.replaceAll(key, '[key]') : text;
  }

  async #withDeadline<Result>(attempt: Attempt<Result>, stop: AbortSignal): Promise<Result> {
    const clock = new AbortController();
    const ring = () =>
      clock.abort(new DOMException(`no reply within the time-out of ${this.#timeout} s`, 'TimeoutError'));
    let timer: ReturnType<typeof setTimeout> | undefined;
    try {
      const result = await attempt(() => {
        timer = setTimeout(ring, this.#timeout * 1000);
        return AbortSignal.any([stop, clock.signal]);
      });
      this.#failures = 0;
      this.#hasAnswered = true;
      return result;
    } finally {
      clearTimeout(timer);
    }
  }

  /** The error to give up with, or nothing where another try may succeed. */
  #judge(error: unknown, tries: number): ServiceError | undefined {
    const { url, keyVariables } = this.endpoint;
    const { statusCode: status = 0, responseBody: body = '' } = APICallError.isInstance(error) ? error : {};
    // Where a server has its own form of error, the SDK's message is only the status line.
    const words = status >= 300 && !(error as APICallError).data && body ? body : messageOf(error);
    const said = this.redact(words)
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .replace(/\.? ?$/, '')
      .slice(0, 300);
    const fail = (advice: string, isFatal: boolean) =>
      new ServiceError(
        `${url} ${status ? `answered ${status}` : 'failed'}: ${said}. ${advice}`.trim(),
        isFatal,
        status,
      );

    if (status === 401 || status === 403) return fail(`Check the key in ${keyVariables.join(' or ')}.`, true);
    if (status === 402 || OUT_OF_CREDIT.test(body)) return fail("Check the account's credit.", true);
    if (status === 404 || status === 405 || (status >= 300 && status < 400)) {
      return fail("Check the model's name and the URL, which usually ends in /v1.", true);
    }
    if (!this.#hasAnswered && /ECONNREFUSED|ENOTFOUND/.test(said)) return fail('Is the server running?', true);
    const wait = retryAfter(error) ?? 0;
    if (wait > LONGEST_WAIT_MS) return fail(`It asks for a wait of ${Math.ceil(wait / 60_000)} minutes.`, true);
    if (status >= 400 && !(error as APICallError).isRetryable) return fail('', false);
    if (tries <= this.#retries) return undefined;
    const isDown = ++this.#failures >= FAILURES_IN_A_ROW;
    return fail(isDown ? `Stopped after ${this.#failures} failures in a row.` : `Tries: ${tries}.`, isDown);
  }
}

/** In milliseconds. The header holds seconds or a date; OpenAI adds a finer one. */
function retryAfter(error: unknown): number | undefined {
  const headers = (APICallError.isInstance(error) && error.responseHeaders) || {};
  const waits = [
    Number(headers['retry-after-ms']),
    Number(headers['retry-after']) * 1000,
    Date.parse(headers['retry-after']) - Date.now(),
  ];
  return waits.find((wait) => wait >= 0);
}

function sleep(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    // A signal of its own, because Node warns of a leak when one has over ten listeners.
    const interruption = AbortSignal.any([signal]);
    const wake = () => {
      clearTimeout(timer);
      interruption.onabort = null;
      resolve();
    };
    const timer = setTimeout(wake, milliseconds);
    interruption.onabort = wake;
  });
}
