import { InvalidArgumentError } from 'commander';
import { oneOf, UsageError } from '../errors.js';
import { type MethodEntry, offlineMethods } from '../evaluation/method-plans.js';
import type { Cutoff } from '../evaluation/protocols.js';
import type { Price } from '../methods/llm/prices.js';
import { methodNames } from '../methods/registry.js';
import { camelCase } from './extraction-flags.js';
import { price } from './neural-flags.js';

/** The settings after a method's name that are options of every method, and not parameters of that one. */
const OPTION_READERS = new Map<string, (value: string) => unknown>([
  ['style', String],
  ['candidates', String],
  ['minWords', Number],
  ['maxWords', Number],
  ['merge', (value) => oneOf('value of merge', value, ['true', 'false']) === 'true'],
]);

/** Gathers the values of a flag that may be repeated or hold several between commas, for commander. */
export function commaList(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...value.split(',').map((item) => item.trim())].filter((item) => item !== '');
}

export function cutoffs(value: string, earlier: readonly (Cutoff | 'auto')[] = []): (Cutoff | 'auto')[] {
  const added = commaList(value).map((item) => {
    if (item === 'all' || item === 'auto') return item;
    if (!/^[1-9]\d*$/.test(item)) throw new InvalidArgumentError('Give whole numbers, 1 or more, "all" or "auto".');
    return Number(item);
  });
  const all = [...earlier, ...added];
  if (all.length > 1 && all.includes('auto')) throw new InvalidArgumentError('"auto" cannot be one of several.');
  return all;
}

export function prices(value: string, earlier: Record<string, Price> = {}): Record<string, Price> {
  const [, run, pair] = /^(.+)=(.*)$/.exec(value) ?? [];
  if (run === undefined) {
    throw new InvalidArgumentError('Write it as RUN=IN,OUT in dollars per million tokens, such as gpt-4o=2.5,10.');
  }
  return { ...earlier, [run]: price(pair) };
}

/** Reads `yake`, or `yake:window=3:max-words=2`, which is then also the run's name. */
function methodEntry(name: string): MethodEntry & { name: string } {
  const [method, ...settings] = name.split(':');
  const options: [string, unknown][] = [];
  const params: [string, string][] = [];
  for (const setting of settings) {
    const [, written, value] = /^([\w-]+)=(.*)$/.exec(setting) ?? [];
    if (written === undefined) throw new UsageError(`In "${name}", write each setting as in yake:window=3.`);
    const key = camelCase(written);
    const read = OPTION_READERS.get(key);
    if (read) options.push([key, read(value)]);
    else params.push([key, value]);
  }
  const known = oneOf('method', method, methodNames);
  return { name, method: known, ...Object.fromEntries(options), params: Object.fromEntries(params) };
}

/** The values of `--method`, where `all` stands for every offline method. */
export function methodEntries(values: readonly string[]) {
  // A comma after a setting begins another method only if a method's name follows: a setting may hold a list.
  const beforeMethod = new RegExp(`,(?= ?(?:all|${methodNames.join('|')})(?:[,:]|$))`);
  const names = values
    .flatMap((value) => value.split(value.includes(':') ? beforeMethod : ','))
    .map((name) => name.trim());
  return [...new Set(names.flatMap((name) => (name === 'all' ? offlineMethods : [name])))].map(methodEntry);
}
