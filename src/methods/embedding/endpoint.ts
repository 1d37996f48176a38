import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { embedMany } from 'ai';
import { environmentVariable } from './environment.js';
import type { EndpointEncoderOptions, FunctionEncoderOptions } from './options.js';

export function endpointEncoder({ url, model, apiKey, maxTokens }: EndpointEncoderOptions): FunctionEncoderOptions {
  const key = apiKey ?? environmentVariable('KEYSIFT_ENCODER_API_KEY');
  const service = createOpenAICompatible({ name: 'encoder', baseURL: url, apiKey: key }).embeddingModel(model);
  const embed = async (values: string[]) => (await embedMany({ model: service, values })).embeddings;
  return { name: model, maxTokens, embed };
}
