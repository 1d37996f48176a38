import { oneOf, UsageError } from '../errors.js';
import { TAG_NAMES, type TagName } from '../text/tags.js';

/** One of a method's own parameters. `parse` takes a typed value, or the text that a command line gives. */
export interface Param<Value> {
  default: Value;
  description: string;
  parse(name: string, value: unknown): Value;
}

export type ParamSpec = Record<string, Param<unknown>>;
export type ParamValues<Spec extends ParamSpec> = { [Name in keyof Spec]: Spec[Name]['default'] };

interface Range {
  min: number;
  max?: number;
  integer?: boolean;
}

export function checkNumber(name: string, value: unknown, { min, max = Infinity, integer }: Range): number {
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  if (typeof number === 'number' && number >= min && number <= max && (!integer || Number.isInteger(number)))
    return number;
  const range = max === Infinity ? `of at least ${min}` : `from ${min} to ${max}`;
  const given = typeof value === 'string' ? JSON.stringify(value) : String(value);
  throw new UsageError(`${name} must be a ${integer ? 'whole ' : ''}number ${range}, not ${given}.`);
}

export function checkBoolean(name: string, value: unknown): boolean {
  return oneOf(`value for ${name}`, String(value), ['true', 'false']) === 'true';
}

export function checkStrings(name: string, value: unknown): readonly string[] {
  if (Array.isArray(value) && value.every((item) => typeof item === 'string')) return value;
  throw new UsageError(`${name} must be an array of strings.`);
}

export function numberParam(initial: number, description: string, range: Range): Param<number> {
  return { default: initial, description, parse: (name, value) => checkNumber(name, value, range) };
}

export function booleanParam(initial: boolean, description: string): Param<boolean> {
  return { default: initial, description, parse: checkBoolean };
}

/** The first choice is the default. */
export function choiceParam<const Choice extends string>(
  choices: readonly Choice[],
  description: string,
): Param<Choice> {
  return { default: choices[0], description, parse: (name, value) => oneOf(name, value, choices) };
}

function parseList(name: string, value: unknown): readonly string[] {
  return checkStrings(name, typeof value === 'string' ? value.split(',').map((item) => item.trim()) : value);
}

/** On a command line, separated by commas. */
export function listParam(description: string): Param<readonly string[]> {
  return { default: [], description, parse: parseList };
}

const posParam: Param<readonly TagName[]> = {
  default: ['NOUN', 'PROPN', 'ADJ'],
  description: 'The parts of speech that count.',
  parse: (name, value) => parseList(name, value).map((tag) => oneOf('part of speech', tag.toUpperCase(), TAG_NAMES)),
};

/** The parameters that every PageRank method has. */
export const walkParams = {
  pos: posParam,
  damping: numberParam(0.85, 'The chance that the walk follows an edge.', { min: 0, max: 0.99 }),
  tolerance: numberParam(0.003, 'The walk ends when all scores together change by less.', { min: 0, max: 1 }),
};

export const overlapParam = numberParam(0.25, 'Phrases that share more than this part of their stems form a topic.', {
  min: 0,
  max: 1,
});

export function windowParam(initial: number): Param<number> {
  return numberParam(initial, 'Words fewer than this many tokens apart are linked.', {
    min: 2,
    max: 50,
    integer: true,
  });
}

export function resolveParams<Spec extends ParamSpec>(
  method: string,
  spec: Spec,
  given: object = {},
): ParamValues<Spec> {
  const values: Record<string, unknown> = {};
  for (const name in spec) values[name] = spec[name].default;
  for (const [name, value] of Object.entries(given)) {
    if (value !== undefined)
      values[name] = spec[oneOf(`${method} parameter`, name, Object.keys(spec))].parse(name, value);
  }
  return values as ParamValues<Spec>;
}
