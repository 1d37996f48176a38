import { oneOf, UsageError } from '../../errors.js';
import { environmentVariable } from '../embedding/environment.js';
import { type ProviderName, providerNames } from './options.js';

interface Provider {
  url?: string;
  keyVariable?: string;
  /** In tokens: what every one of its models takes. Ollama drops the rest of a longer prompt without a word. */
  context: number;
}

const PROVIDERS: Record<ProviderName, Provider> = {
  'openai-compatible': { context: 4096 },
  openai: { url: 'https://api.openai.com/v1', keyVariable: 'OPENAI_API_KEY', context: 16_000 },
  anthropic: { url: 'https://api.anthropic.com/v1', keyVariable: 'ANTHROPIC_API_KEY', context: 16_000 },
  groq: { url: 'https://api.groq.com/openai/v1', keyVariable: 'GROQ_API_KEY', context: 8192 },
  mistral: { url: 'https://api.mistral.ai/v1', keyVariable: 'MISTRAL_API_KEY', context: 16_000 },
  ollama: { url: 'http://localhost:11434/v1', context: 4096 },
};

export interface Endpoint {
  provider: ProviderName;
  url: string;
  key?: string;
  /** Where a key is looked for, to tell a user whose key is refused. */
  keyVariables: string[];
  context: number;
}

/**
 * Settles where requests go and with which key. A provider's own variable is read only if the user named that
 * provider or its address, so that an OpenAI key never travels to whatever server is being tried out.
 */
export function resolveEndpoint(
  options: { provider?: string; url?: string; apiKey?: string },
  ownKeyVariable: string,
): Endpoint {
  const given = options.url === undefined ? undefined : baseUrl(options.url);
  const provider = options.provider
    ? oneOf('LLM provider', options.provider, providerNames)
    : (providerNames.find((name) => PROVIDERS[name].url === given) ?? 'openai-compatible');
  const { keyVariable, context } = PROVIDERS[provider];
  const url = given ?? PROVIDERS[provider].url;
  if (!url) throw new UsageError('Name a service: --llm-url or --llm-provider (llm.url or llm.provider in code).');
  const keyVariables = keyVariable ? [ownKeyVariable, keyVariable] : [ownKeyVariable];
  const key = (options.apiKey ?? keyVariables.map(environmentVariable).find(Boolean))?.trim() || undefined;
  if (!key && keyVariable && url === PROVIDERS[provider].url) {
    throw new UsageError(`${provider} needs a key. Set ${keyVariable} in the environment.`);
  }
  // fetch would refuse such a header with a message that quotes it.
  if (key && /[^ -~]/.test(key)) throw new UsageError('The API key holds a line break or another stray character.');
  return { provider, url, key, keyVariables, context };
}

/** Takes the address of a whole route too, since that is what services' examples show. */
function baseUrl(address: string): string {
  const url = URL.parse(address);
  // The address is not quoted, because what is wrong with it may be a secret in it.
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    throw new UsageError("A service's URL must look like http://localhost:8080/v1, with no password and no query.");
  }
  return url.origin + url.pathname.replace(/(?:\/chat\/completions|\/messages|\/embeddings)?\/*$/, '');
}
