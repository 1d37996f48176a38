import type { JSONSchema7, LanguageModelV3, LanguageModelV3Message } from '@ai-sdk/provider';
import type { Usage } from '../../types.js';
import { estimateTokens } from '../embedding/pieces.js';
import type { Message } from './prompts.js';
import type { Endpoint } from './providers.js';
import { type Reply, withoutReasoning } from './reply.js';
import { fetchWithoutRedirects } from './service.js';

/** What some models refuse in a request, by the words of their refusals. A request then does without it. */
const FEATURES = {
  maxTokensField: /max_completion_tokens/,
  temperature: /temperature/i,
  systemRole: /system (?:role|message|prompt)|roles must alternate|developer instruction/i,
  schema: /response.?format|output.?(?:config|format)|json.?schema|(?:generate|validate) json|structured|grammar|tool/i,
};

export type Feature = keyof typeof FEATURES;

export interface ChatRequest {
  messages: Message[];
  maxTokens: number;
  without: ReadonlySet<Feature>;
}

export interface ChatReply extends Reply {
  usage: Usage;
  /** The model spent tokens on thinking before it answered. */
  hasReasoned: boolean;
}

export type Chat = (request: ChatRequest, signal: AbortSignal) => Promise<ChatReply>;

/** Which feature of `request` an error's message objects to. */
export function refusedFeature(message: string, request: ChatRequest): Feature | undefined {
  return (Object.keys(FEATURES) as Feature[]).find(
    (name) => !request.without.has(name) && FEATURES[name].test(message),
  );
}

export function tokensIn(messages: readonly Message[]): number {
  const framing = 8;
  return messages.reduce((sum, { content }) => sum + framing + estimateTokens(content), 0);
}

/** Calls the SDK's model itself: `generateText` would throw away a cut-off reply, and retry by rules of its own. */
export async function openChat(endpoint: Endpoint, modelName: string, count: number): Promise<Chat> {
  const modelFor = await loadModel(endpoint, modelName);
  return async ({ messages, maxTokens, without }, abortSignal) => {
    const { content, usage, finishReason } = await modelFor(without).doGenerate({
      prompt: (without.has('systemRole') ? withoutSystemRole(messages) : messages).map(toSdkMessage),
      maxOutputTokens: maxTokens,
      temperature: without.has('temperature') ? undefined : 0,
      responseFormat: without.has('schema') ? undefined : { type: 'json', name: 'keywords', schema: schemaOf(count) },
      abortSignal,
    });
    const text = content.map((part) => (part.type === 'text' ? part.text : '')).join('');
    return {
      text,
      cutOff: finishReason.unified === 'length',
      hasReasoned:
        Boolean(usage.outputTokens.reasoning) ||
        content.some((part) => part.type === 'reasoning') ||
        withoutReasoning(text) !== text,
      usage: {
        inputTokens: usage.inputTokens.total ?? tokensIn(messages),
        outputTokens: usage.outputTokens.total ?? estimateTokens(text),
      },
    };
  };
}

function schemaOf(count: number): JSONSchema7 {
  return {
    type: 'object',
    // The bound ends the loops that small models fall into.
    properties: { keywords: { type: 'array', items: { type: 'string' }, maxItems: count } },
    required: ['keywords'],
    additionalProperties: false,
  };
}

async function loadModel(
  { provider, url, key }: Endpoint,
  modelName: string,
): Promise<(without: ReadonlySet<Feature>) => LanguageModelV3> {
  // An empty key stops the SDK from looking for one itself.
  const settings = { baseURL: url, apiKey: key ?? '', fetch: fetchWithoutRedirects };
  if (provider === 'anthropic') {
    const model = (await import('@ai-sdk/anthropic')).createAnthropic(settings)(modelName);
    return () => model;
  }
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  return (without) =>
    createOpenAICompatible({
      ...settings,
      name: provider,
      supportsStructuredOutputs: true,
      transformRequestBody: ({ max_tokens, ...body }) =>
        without.has('maxTokensField') ? { ...body, max_completion_tokens: max_tokens } : { ...body, max_tokens },
    })(modelName);
}

function withoutSystemRole(messages: Message[]): Message[] {
  const [first, second, ...rest] = messages;
  if (first.role !== 'system') return messages;
  return [{ role: 'user', content: `${first.content}\n\n${second.content}` }, ...rest];
}

function toSdkMessage({ role, content }: Message): LanguageModelV3Message {
  return role === 'system' ? { role, content } : { role, content: [{ type: 'text', text: content }] };
}
