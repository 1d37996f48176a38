import type { Usage } from '../../types.js';
import type { Price } from './prices.js';

export const providerNames = ['openai-compatible', 'openai', 'anthropic', 'groq', 'mistral', 'ollama'] as const;

export type ProviderName = (typeof providerNames)[number];

/** A text with the keywords wanted of it, shown to the model before each document. */
export interface LlmExample {
  title?: string;
  text: string;
  keywords: string[];
}

/** Keeps replies between runs. Keys are SHA-256 digests of requests; `keysift/node` has one on disk. */
export interface ReplyCache {
  get(key: string): Promise<string | undefined> | string | undefined;
  set(key: string, reply: string): unknown;
}

export interface LlmOptions {
  /** The model's name at its service. */
  model: string;
  /** A service whose address and key variable are known. Without it, whatever speaks OpenAI's format at `url`. */
  provider?: ProviderName;
  /** A base URL, such as `http://localhost:8080/v1`. Without it, the provider's. */
  url?: string;
  /** Without it, `KEYSIFT_LLM_API_KEY`, or the provider's own variable, such as `OPENAI_API_KEY`. */
  apiKey?: string;
  /** `default`, `paper`, or your own words, in which `{text}`, `{top}` and `{language}` are filled in. */
  prompt?: string;
  examples?: readonly LlmExample[];
  /** Also return phrases that the text does not hold, marked `absent`. Without it, they are dropped. */
  absent?: boolean;
  /** Requests in flight at once. Without it, 4. */
  concurrency?: number;
  /** Seconds to wait for one reply. Without it, 120. */
  timeout?: number;
  /** Further tries after a rate limit, a server's error or a stall. Without it, 4. */
  retries?: number;
  /** The model's context, in tokens. A longer text is sent in pieces. Without it, 4096, or more for a known provider. */
  context?: number;
  /** Without it, the listed price where the model has one. */
  price?: Price;
  /** In dollars. No request starts that could pass it. Every use of this options object counts against it. */
  maxCost?: number;
  /** Without it, every request is sent. */
  cache?: ReplyCache;
  /** Called for each reply that is paid for, even one that turns out useless. */
  onUsage?: (usage: Usage) => void;
}
