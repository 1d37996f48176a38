import type { Contribution, Explanation } from '../types.js';

export interface ShownEffect extends Omit<Contribution, 'value'> {
  /** Undefined for the row that gathers the smallest effects. */
  value?: number;
  /** From -1 to 1: how much it lowers or raises the raw score, beside the largest effect. */
  bar: number;
}

const MOST_SHOWN = 12;

/** Three significant digits, and no exponent for the usual sizes. */
export function formatNumber(value: number | undefined): string {
  return value === undefined ? '' : String(Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(3)));
}

/** The effects for a reader: in their own order if they are few, or else the largest, and the rest as one. */
export function shownEffects({ rawScore, contributions }: Explanation): ShownEffect[] {
  const sum = (some: Contribution[]) => some.reduce((total, { effect }) => total + effect, 0);
  const product = (some: Contribution[]) => some.reduce((total, { effect }) => total * effect, 1);
  const areFactors =
    contributions.every(({ effect }) => effect > 0) &&
    Math.abs(product(contributions) - rawScore) < Math.abs(sum(contributions) - rawScore);
  // A factor of 1 changes nothing, and a factor of 2 as much as one of a half.
  const pull = ({ effect }: Pick<Contribution, 'effect'>) => (areFactors ? Math.log(effect) : effect);

  let rows: Omit<ShownEffect, 'bar'>[] = contributions;
  if (contributions.length > MOST_SHOWN) {
    const largest = contributions.toSorted((a, b) => Math.abs(pull(b)) - Math.abs(pull(a)));
    const rest = largest.splice(MOST_SHOWN - 1);
    rows = [...largest, { feature: `${rest.length} others`, effect: areFactors ? product(rest) : sum(rest) }];
  }
  const scale = Math.max(...rows.map((row) => Math.abs(pull(row)))) || 1;
  return rows.map((row) => ({ ...row, bar: pull(row) / scale }));
}
