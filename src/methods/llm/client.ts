import pLimit from 'p-limit';
import { InputError, UsageError } from '../../errors.js';
import type { Usage } from '../../types.js';
import type { Budget } from './budget.js';
import { type Chat, type ChatReply, type ChatRequest, type Feature, refusedFeature, tokensIn } from './chat.js';
import type { LlmOptions } from './options.js';
import { addUsage, costOf, type Price, priceOf } from './prices.js';
import type { Message } from './prompts.js';
import type { Endpoint } from './providers.js';
import { type Reply, withoutReasoning } from './reply.js';
import { Service, ServiceError } from './service.js';

/** Part of every cache key, so that replies stored in another form are never read. */
const CACHE_FORMAT = 1;
/** What a reasoning model may think for, once it has shown that it needs the room. */
const THINKING_TOKENS = 4096;
/** For the budget: tokenisers differ, and services add a schema and a template to the prompt. */
const WORST_INPUT_FACTOR = 1.5;

/** The requests of one call, which stop together. */
export class Batch extends AbortController {
  readonly replies = new Map<string, Promise<Reply>>();
}

/** Gets replies from a model at the least cost: from the cache, else within the budget, counting what is paid. */
export class Client {
  readonly #service: Service;
  readonly #price?: Price;
  readonly #without = new Set<Feature>();
  /** Look-ups go one at a time, so that requests go out, and a budget is spent, in the input's order. */
  readonly #inTurn = pLimit(1);
  #thinks = false;

  constructor(
    private readonly chat: Chat,
    private readonly endpoint: Endpoint,
    private readonly options: LlmOptions,
    private readonly shape: { structured: boolean; replyTokens: number },
    private readonly budget: Budget | undefined,
  ) {
    this.#service = new Service(endpoint, options);
    this.#price = options.price ?? priceOf(options.model);
    if (!shape.structured) this.#without.add('schema');
    if (budget && !this.#price) {
      throw new UsageError(`A cost limit needs the price of ${options.model}: give --llm-price (llm.price in code).`);
    }
  }

  /** Nothing used yet: a tally for `ask` to add to. */
  newUsage(): Usage {
    return { inputTokens: 0, outputTokens: 0, ...(this.#price && { cost: 0 }) };
  }

  /** Only the first to ask a question in a batch pays for it. */
  ask(messages: Message[], usage: Usage, batch: Batch): Promise<Reply> {
    const question = JSON.stringify([CACHE_FORMAT, this.endpoint.url, this.options.model, this.shape, messages]);
    const reply =
      batch.replies.get(question) ?? this.#recallOrAsk(question, () => this.#negotiate(messages, usage, batch));
    batch.replies.set(question, reply);
    return reply;
  }

  async #recallOrAsk(question: string, ask: () => Promise<Reply>): Promise<Reply> {
    const { cache } = this.options;
    if (!cache) return ask();
    const { key, stored } = await this.#inTurn(async () => {
      const key = await digest(question);
      return { key, stored: readStored(await cache.get(key)) };
    });
    if (stored) return stored;
    const reply = await ask();
    await cache.set(key, JSON.stringify(reply));
    return reply;
  }

  /** Asks until the request has a form that this model takes, and remembers that form for the next ones. */
  async #negotiate(messages: Message[], usage: Usage, batch: AbortController): Promise<Reply> {
    for (let wasEmpty = false; ; ) {
      let request: ChatRequest | undefined;
      try {
        const reply = await this.#service.send((deadline) => {
          request = this.#requestFor(messages);
          return this.#pay(request, deadline, usage);
        }, batch);
        if (reply.cutOff && reply.hasReasoned && request?.maxTokens === this.shape.replyTokens) {
          this.#thinks = true;
        } else if (withoutReasoning(reply.text).trim()) {
          return { text: this.#service.redact(reply.text), cutOff: reply.cutOff };
        } else if (wasEmpty || reply.cutOff) {
          throw new InputError(
            `${this.options.model} ${reply.cutOff ? 'ran out of tokens before it answered' : 'gave an empty reply twice'}.`,
          );
        } else {
          wasEmpty = true;
        }
      } catch (error) {
        const isRefusal = error instanceof ServiceError && !error.isFatal;
        const feature = isRefusal && request && refusedFeature(error.message.replace(this.endpoint.url, ''), request);
        if (!feature) throw error;
        this.#without.add(feature);
      }
    }
  }

  #requestFor(messages: Message[]): ChatRequest {
    const { replyTokens } = this.shape;
    // Some servers refuse a request whose longest reply would not fit.
    const room = (this.options.context ?? Infinity) - tokensIn(messages) - replyTokens;
    const thinking = this.#thinks ? Math.min(THINKING_TOKENS, Math.max(1, Math.floor(room / 2))) : 0;
    return { messages, maxTokens: replyTokens + thinking, without: new Set(this.#without) };
  }

  #pay(request: ChatRequest, deadline: () => AbortSignal, total: Usage): Promise<ChatReply> {
    const price = this.#price;
    const worstCase = { inputTokens: tokensIn(request.messages) * WORST_INPUT_FACTOR, outputTokens: request.maxTokens };
    const estimate = price ? costOf(worstCase, price) : 0;
    const call = async (charge?: (cost: number) => void) => {
      const signal = deadline();
      const reply = await this.chat(request, signal).catch((error: unknown) => {
        // A service may finish, and bill, a request that we gave up on.
        if (signal.aborted) charge?.(estimate);
        throw error;
      });
      const usage = { ...reply.usage, ...(price && { cost: costOf(reply.usage, price) }) };
      charge?.(usage.cost ?? 0);
      addUsage(total, usage);
      this.options.onUsage?.(usage);
      return reply;
    };
    return this.budget ? this.budget.spend(estimate, call) : call();
  }
}

/** A damaged entry counts as none, and is replaced. */
function readStored(entry: string | undefined): Reply | undefined {
  try {
    const reply = JSON.parse(entry ?? '');
    return typeof reply.text === 'string' ? reply : undefined;
  } catch {
    return undefined;
  }
}

async function digest(text: string): Promise<string> {
  const hash = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text));
  return Array.from(new Uint8Array(hash), (byte) => byte.toString(16).padStart(2, '0')).join('');
}
