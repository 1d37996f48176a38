import type { IncomingMessage } from 'node:http';
import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import type { Config } from '../config.js';
import { Refusal } from '../errors.js';

function limit(points: number, seconds: number, what: string) {
  const limiter = new RateLimiterMemory({ points, duration: seconds });
  return {
    /** Counts one use, and refuses those past the limit. */
    async spend(key: string): Promise<void> {
      try {
        await limiter.consume(key);
      } catch (verdict) {
        if (!(verdict instanceof RateLimiterRes)) throw verdict;
        const retryAfter = Math.ceil(verdict.msBeforeNext / 1000);
        const wait = retryAfter > 90 ? `${Math.ceil(retryAfter / 60)} minutes` : `${retryAfter} seconds`;
        throw new Refusal('rate_limited', `Too many ${what}. Try again in ${wait}.`, { retryAfter });
      }
    },
    forgive: (key: string) => limiter.delete(key),
  };
}

/** Each server counts for itself. */
export function createLimits({ RATE_LIMIT }: Config) {
  return {
    requests: limit(RATE_LIMIT, 60, 'requests'),
    /** By network address. Hashing a password is costly, but a whole campus may share one address. */
    passwordChecks: limit(Math.ceil(RATE_LIMIT / 10), 60, 'attempts from this address'),
    wrongPasswords: limit(10, 900, 'wrong passwords'),
    resetMails: limit(3, 3600, 'reset requests'),
    harvests: limit(20, 3600, 'imports from archives'),
  };
}

/** Each trusted proxy appends one address to X-Forwarded-For; whatever stands before those is the caller's own word. */
export function clientAddress({ headers, socket }: IncomingMessage, { TRUSTED_PROXIES }: Config): string {
  const forwarded = TRUSTED_PROXIES > 0 && headers['x-forwarded-for']?.toString().split(',').at(-TRUSTED_PROXIES);
  return (forwarded || socket.remoteAddress || '').trim();
}
