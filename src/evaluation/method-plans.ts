import { UsageError } from '../errors.js';
import { defaultMethod, describeMethod, kindOf, type MethodName, methodNames } from '../methods/registry.js';
import type { ExtractOptions } from '../options.js';
import type { Protocol } from './protocols.js';

/** A method to run, by name or with options of its own. `name` labels it in the results. */
export type MethodEntry = MethodName | (ExtractOptions & { name?: string });

export interface MethodPlan {
  name: string;
  options: ExtractOptions;
  /** Whether it calls an embedding model or an LLM. */
  usesModel: boolean;
}

/** The methods that need neither a download nor a service. */
export const offlineMethods = methodNames.filter((name) => kindOf(name) === 'plain');

const SPECIAL_OPTIONS = ['style', 'model', 'frequencies'] as const;

/** Gives each method the shared options and parameters that it takes. One that no method takes is a mistake. */
export async function planMethods(
  entries: readonly MethodEntry[],
  { params = {}, ...shared }: ExtractOptions,
  protocol: Protocol,
): Promise<MethodPlan[]> {
  const unused = new Set([...SPECIAL_OPTIONS.filter((option) => shared[option] !== undefined), ...Object.keys(params)]);
  const plans: MethodPlan[] = [];
  for (const entry of entries) {
    const { name, method = defaultMethod, ...own } = typeof entry === 'string' ? { method: entry } : entry;
    const description = await describeMethod(method);
    const options: ExtractOptions = { ...shared, method };
    for (const option of SPECIAL_OPTIONS) {
      if (description.takes.includes(option)) unused.delete(option);
      else delete options[option];
    }
    if (options.top === 'auto' && !description.takes.includes('top auto')) delete options.top;
    if (protocol.maxWords) options.maxWords ??= Math.min(protocol.maxWords, description.defaults.maxWords);
    const taken = Object.entries(params).filter(([param]) => Object.hasOwn(description.params, param));
    for (const [param] of taken) unused.delete(param);
    const ownParams = 'params' in own ? own.params : undefined;
    plans.push({
      name: name ?? method,
      usesModel: !offlineMethods.includes(method),
      options: { ...options, ...own, params: { ...Object.fromEntries(taken), ...ownParams } },
    });
  }
  if (unused.size > 0) throw new UsageError(`None of the methods to run takes "${[...unused].join('" or "')}".`);
  return plans;
}
