import { availableParallelism } from 'node:os';
import { UsageError } from 'keysift';
import { z } from 'zod';
import { portalPath } from './paths.js';

const count = (least: number) => z.coerce.number().int().min(least);
const address = (protocol: RegExp) => z.url({ protocol }).optional();
const spareCores = Math.min(8, Math.max(1, availableParallelism() - 1));

/** Every setting, by its environment variable. docs/deployment.md describes them. */
const Settings = z.object({
  HOST: z.string().default('127.0.0.1'),
  PORT: count(0).max(65535).default(3000),
  PUBLIC_URL: address(/^https?$/).refine(
    (url) => url === undefined || URL.parse(url)?.pathname === '/',
    'The portal needs a host name of its own, with no path',
  ),
  TRUSTED_PROXIES: count(0).default(0),
  SITE_NAME: z.string().default('Research Partnerships'),
  SIGN_UP: z.stringbool().default(true),
  DATABASE_URL: z
    .string()
    .regex(/^(postgres(ql)?:\/\/|(?!\w+:\/\/))/, 'Give a postgres:// address, or the path of an SQLite file')
    .default(portalPath('data/portal.db')),
  REDIS_URL: address(/^rediss?$/),
  SMTP_URL: address(/^smtps?$/),
  MAIL_FROM: z.string().optional(),
  RATE_LIMIT: count(1).default(1200),
  MAX_UPLOAD_MB: count(1).default(25),
  MAX_JOB_MB: count(1).default(2000),
  THREADS: count(1).default(spareCores),
  JOB_THREADS: count(1).default(spareCores),
  JOB_LEASE_SECONDS: count(1).default(20),
  LLM_MODEL: z.string().optional(),
  LLM_PROVIDER: z.enum(['openai', 'anthropic', 'groq', 'mistral', 'ollama']).optional(),
  LLM_URL: address(/^https?$/),
  EMBEDDINGS: z.stringbool().default(false),
  EMBEDDING_MODEL: z.string().optional(),
  SEMANTIC_MATCHING: z.stringbool().default(false),
  HAL_URL: address(/^https?$/),
  OPENALEX_URL: address(/^https?$/),
  METRICS_TOKEN: z.string().min(16).optional(),
  LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
});

export type Config = z.output<typeof Settings>;

export function readConfig(environment: Record<string, string | undefined>): Config {
  const parsed = Settings.safeParse(Object.fromEntries(Object.entries(environment).filter(([, value]) => value)));
  if (!parsed.success) {
    throw new UsageError(parsed.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}.`).join('\n'));
  }
  if (parsed.data.SMTP_URL && !parsed.data.MAIL_FROM) throw new UsageError('SMTP_URL needs MAIL_FROM, the sender.');
  return parsed.data;
}

/** Where links lead. Never taken from a request, whose Host header anyone can set. */
export function siteUrl({ PUBLIC_URL, HOST, PORT }: Config): string {
  const host = HOST === '0.0.0.0' || HOST === '::' ? 'localhost' : HOST;
  return new URL(PUBLIC_URL ?? `http://${host.includes(':') ? `[${host}]` : host}:${PORT}`).origin;
}
