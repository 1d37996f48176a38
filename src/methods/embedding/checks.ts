import { UsageError } from '../../errors.js';

export interface NumberRule {
  wanted: string;
  accepts(value: number): boolean;
}

export const wholeFrom = (least: number): NumberRule => ({
  wanted: `a whole number, ${least} or more`,
  accepts: (value) => Number.isInteger(value) && value >= least,
});

export const between = (least: number, most: number): NumberRule => ({
  wanted: `a number from ${least} to ${most}`,
  accepts: (value) => value >= least && value <= most,
});

/** Throws if an option that is set breaks its rule. */
export function checkNumbers(group: string, options: object, rules: Record<string, NumberRule>): void {
  for (const [name, value] of Object.entries(options)) {
    const rule = rules[name];
    if (rule && value !== undefined && !(typeof value === 'number' && rule.accepts(value))) {
      throw new UsageError(`${group}.${name} must be ${rule.wanted}, not ${value}.`);
    }
  }
}
