import { oneOf, UsageError } from '../../errors.js';
import { checkNumber, checkStrings } from '../params.js';
import type { LlmOptions } from './options.js';

const RANGES = {
  concurrency: { min: 1, max: 256, integer: true },
  timeout: { min: 0.01, max: 86_400 },
  retries: { min: 0, max: 100, integer: true },
  context: { min: 1, integer: true },
  maxCost: { min: 0 },
};

const OTHER_NAMES: (keyof LlmOptions)[] = [
  'model',
  'provider',
  'url',
  'apiKey',
  'prompt',
  'examples',
  'absent',
  'price',
  'cache',
  'onUsage',
];

/** Options may come from untyped code, where a misspelt `maxCost` would mean no limit at all. */
export function checkLlmOptions(options: LlmOptions | undefined): LlmOptions {
  if (!options?.model) {
    throw new UsageError(
      'The method llm needs a model and its service: --llm-model, with --llm-url or --llm-provider (the llm option in code).',
    );
  }
  const checked = { ...options };
  for (const name in options) oneOf('llm option', name, [...OTHER_NAMES, ...Object.keys(RANGES)]);
  for (const name of Object.keys(RANGES) as (keyof typeof RANGES)[]) {
    if (options[name] !== undefined) checked[name] = checkNumber(`llm.${name}`, options[name], RANGES[name]);
  }
  if (options.price) {
    for (const side of ['input', 'output'] as const) checkNumber(`llm.price.${side}`, options.price[side], { min: 0 });
  }
  for (const example of options.examples ?? []) checkStrings("An example's keywords", example.keywords);
  return checked;
}
