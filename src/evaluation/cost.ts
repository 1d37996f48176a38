import { costOf, type Price } from '../methods/llm/prices.js';

export const tesForms = ['corrected', 'printed'] as const;
export type TesForm = (typeof tesForms)[number];

const ALPHA = 10;
const PAPER_WORKLOAD = { inputTokens: 1.2e6, outputTokens: 0.2e6 };

/** The cost in the Token Efficiency Score: dollars for 1.2 million input and 0.2 million output tokens. */
export function referenceCost(price: Price): number {
  return costOf(PAPER_WORKLOAD, price);
}

/**
 * The Token Efficiency Score of Ben Mansour, Rahimi and Alrahabi. As `printed`, their formula 3 rises with the cost.
 * The `corrected` form is the same harmonic mean over 1 / cost, which is what their text describes.
 */
export function tokenEfficiency(f1: number, cost: number, form: TesForm = 'corrected'): number {
  if (f1 === 0) return 0;
  return form === 'printed'
    ? ((1 + ALPHA) * f1 * cost) / (ALPHA * cost + f1)
    : ((1 + ALPHA) * f1) / (ALPHA + f1 * cost);
}
