import type { Usage } from '../../types.js';

/** In dollars per million tokens. */
export interface Price {
  input: number;
  output: number;
}

/** The prices that Ben Mansour, Rahimi and Alrahabi used, by the names of their runs. */
const PAPER_PRICES: Record<string, Price> = {
  'llama3-70b': { input: 0.59, output: 0.79 },
  'llama3-8b': { input: 0.05, output: 0.1 },
  'gemma-7b': { input: 0.1, output: 0.1 },
  'claude-3-haiku': { input: 0.25, output: 1.25 },
  'claude-instant-1.2': { input: 0.8, output: 2.4 },
  'gpt-3.5-turbo': { input: 0.5, output: 1.5 },
  'gpt-4o': { input: 5, output: 15 },
};

/** A model's listed price. A date or a size after its name (`claude-3-haiku-20240307`) is ignored; a variant (`gpt-4o-mini`) is not. */
export function priceOf(model: string): Price | undefined {
  const name = model.toLowerCase().replace(/-(\d{4}-\d\d-\d\d|\d{4,8}|latest|it)$/, '');
  return Object.hasOwn(PAPER_PRICES, name) ? PAPER_PRICES[name] : undefined;
}

/** In dollars. */
export function costOf({ inputTokens, outputTokens }: Usage, price: Price): number {
  return (inputTokens * price.input + outputTokens * price.output) / 1e6;
}

export function addUsage(total: Usage, usage: Usage): void {
  total.inputTokens += usage.inputTokens;
  total.outputTokens += usage.outputTokens;
  if (usage.cost !== undefined) total.cost = (total.cost ?? 0) + usage.cost;
}

export function dollars(amount: number): string {
  return `$${amount >= 1 ? amount.toFixed(2) : Number(amount.toPrecision(2))}`;
}
