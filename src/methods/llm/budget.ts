import { InputError } from '../../errors.js';
import { dollars } from './prices.js';

/** Keeps spending under a limit, in dollars, though several requests are in flight and none has a known cost yet. */
export class Budget {
  #spent = 0;
  /** What each request in flight may cost, by a promise that it has ended. */
  readonly #reserved = new Map<Promise<unknown>, number>();
  /** The most by which a bill has passed its estimate, as a factor. Unknown until the first request ends. */
  #margin: number | undefined;

  constructor(public limit: number) {}

  /** Runs `request` once its `estimate` fits beside those in flight. It reports what it cost through `charge`. */
  async spend<Result>(estimate: number, request: (charge: (cost: number) => void) => Promise<Result>): Promise<Result> {
    const worstCase = () => estimate * (this.#margin ?? 1);
    const fits = () => [...this.#reserved.values()].reduce((a, b) => a + b, this.#spent + worstCase()) <= this.limit;
    while (this.#reserved.size > 0 && (this.#margin === undefined || !fits()))
      await Promise.race(this.#reserved.keys());
    if (!fits()) {
      throw new InputError(
        `Not sent, to stay within the cost limit of $${this.limit}: ${dollars(this.#spent)} is spent, and this request may cost ${dollars(worstCase())}.`,
      );
    }
    const result = request((cost) => {
      this.#spent += cost;
      this.#margin = Math.max(this.#margin ?? 1, estimate > 0 ? cost / estimate : 1);
    });
    const release = () => this.#reserved.delete(ended);
    const ended: Promise<unknown> = result.then(release, release);
    this.#reserved.set(ended, worstCase());
    return result;
  }
}

const budgets = new WeakMap<object, Budget>();

/** One budget for each options object, so that a loop of `extract` calls or an evaluation's passes share the limit. */
export function budgetOf(options: object, limit: number): Budget {
  const budget = budgets.get(options) ?? new Budget(limit);
  budget.limit = limit;
  budgets.set(options, budget);
  return budget;
}
