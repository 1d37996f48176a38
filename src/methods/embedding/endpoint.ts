import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { UsageError } from '../../errors.js';
import { resolveEndpoint } from '../llm/providers.js';
import { fetchWithoutRedirects, Service } from '../llm/service.js';
import type { EndpointEncoderOptions, FunctionEncoderOptions } from './options.js';

/** The smallest limit among common servers: Hugging Face's Text Embeddings Inference takes 32. */
const TEXTS_PER_REQUEST = 32;

export function endpointEncoder(options: EndpointEncoderOptions): FunctionEncoderOptions {
  if (!options.model) throw new UsageError("Name the service's model: --encoder (encoder.model in code).");
  const endpoint = resolveEndpoint(options, 'KEYSIFT_ENCODER_API_KEY');
  const service = new Service(endpoint, {});
  const model = createOpenAICompatible({
    name: endpoint.provider,
    baseURL: endpoint.url,
    apiKey: endpoint.key,
    fetch: fetchWithoutRedirects,
  }).embeddingModel(options.model);

  async function embed(texts: string[]): Promise<number[][]> {
    const batch = new AbortController();
    const requests = Array.from({ length: Math.ceil(texts.length / TEXTS_PER_REQUEST) }, (_, index) => {
      // OpenAI refuses an empty string.
      const values = texts.slice(index * TEXTS_PER_REQUEST, (index + 1) * TEXTS_PER_REQUEST).map((text) => text || ' ');
      return service.send(async (deadline) => model.doEmbed({ values, abortSignal: deadline() }), batch);
    });
    try {
      return (await Promise.all(requests)).flatMap((reply) => reply.embeddings);
    } finally {
      batch.abort();
    }
  }

  return { name: options.model, maxTokens: options.maxTokens, embed };
}
