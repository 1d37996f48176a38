import { InputError, UsageError } from 'keysift';

const STATUSES = {
  invalid_request: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  unsupported_type: 415,
  unreadable: 422,
  rate_limited: 429,
  overloaded: 429,
  internal: 500,
  upstream_failed: 502,
  unavailable: 503,
} as const;

export type ErrorCode = keyof typeof STATUSES;
export const ERROR_CODES = Object.keys(STATUSES) as ErrorCode[];

interface Details {
  fields?: { path: string; message: string }[];
  /** In seconds. */
  retryAfter?: number;
}

/** A failure whose message is meant for the caller. Any other error is hidden from them, and logged. */
export class Refusal extends Error {
  override name = 'Refusal';
  readonly status;

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details: Details = {},
  ) {
    // A refusal is no fault, and under overload its stack would cost more than the rest of the answer.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super(message);
    Error.stackTraceLimit = stackTraceLimit;
    this.status = STATUSES[code];
  }
}

export function asRefusal(error: unknown): Refusal | undefined {
  if (error instanceof Refusal) return error;
  if (error instanceof UsageError) return new Refusal('invalid_request', error.message);
  if (error instanceof InputError) return new Refusal('unreadable', error.message);
  return undefined;
}

/** What the caller may not see is reported exactly as what does not exist. */
export function notFound(what: string): Refusal {
  return new Refusal('not_found', `There is no such ${what}, or you may not see it.`);
}

export function overloaded(): Refusal {
  return new Refusal('overloaded', 'The server is at capacity. Try again in a moment.', { retryAfter: 1 });
}
