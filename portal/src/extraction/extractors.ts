import { createExtractor, type ExtractOptions, type Extractor, kindOf } from 'keysift';
import { LRUCache } from 'lru-cache';
import type { Config } from '../config.js';
import type { MethodOptions } from './schemas.js';

/** One thread's extractors, kept for the options that were used last. */
export function createExtractors(config: Config) {
  const recent = new LRUCache<string, Promise<Extractor>>({ max: 32 });

  function withServices(options: object & { method?: string }): ExtractOptions {
    const { LLM_MODEL: model = '', LLM_PROVIDER: provider, LLM_URL: url, EMBEDDING_MODEL } = config;
    const services = {
      plain: {},
      embedding: { encoder: { model: EMBEDDING_MODEL } },
      llm: { llm: { model, provider, url } },
    };
    // The library checks the method's name and parameters itself.
    return { ...options, ...services[kindOf(options.method)] } as ExtractOptions;
  }

  return (options: Omit<MethodOptions, 'method'> & { method?: string; lang?: string }): Promise<Extractor> => {
    const key = JSON.stringify(options);
    let extractor = recent.get(key);
    if (!extractor) {
      extractor = createExtractor(withServices(options));
      recent.set(key, extractor);
      extractor.catch(() => recent.delete(key));
    }
    return extractor;
  };
}
