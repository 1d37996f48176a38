import * as Plot from '@observablehq/plot';
import type { Score } from '../results.js';
import { LINE_HEIGHT, placeLabels, shortened, spreadApart, widthOf } from './labels.js';
import { SIGNIFICANCE } from './prose.js';
import { plotToSvg } from './svg.js';

const WIDTH = 860;
const ROW_HEIGHT = 23;
const ACCENT = '#0b5fa5';
const MUTED = '#8a929c';
/** Okabe and Ito's colours, which colour-blind readers can tell apart, without the yellow that is faint on white. */
const PALETTE = ['#0072b2', '#d55e00', '#009e73', '#b8578c', '#b87a00', '#1c2026', '#3d93c4'];
const MARGINS = { marginTop: 30, marginBottom: 44 };
const centredLabel = { labelAnchor: 'center', labelArrow: 'none' } as const;

/** The top of an axis of F1, a little above the highest value. */
const ceilingOf = (values: number[]) => Math.max(0.01, ...values) * 1.08;

/** Best first, each with its interval. */
export function intervalPlot(scores: Score[], ariaLabel: string): string {
  const runs = scores.map(({ run }) => run);
  const [low, high] = [0, 1].map((end) => (score: Score) => score.interval[end]);
  const colour = (score: Score) => (score.versus && score.versus.holmP < SIGNIFICANCE ? MUTED : ACCENT);
  return plotToSvg({
    ariaLabel,
    width: WIDTH,
    height: runs.length * ROW_HEIGHT + 54,
    marginTop: 10,
    marginBottom: 44,
    marginLeft: widthOf(runs) + 20,
    marginRight: 50,
    x: { domain: [0, ceilingOf(scores.map(high))], label: 'F1', grid: true, ...centredLabel },
    y: { domain: runs, label: null, tickSize: 0, tickPadding: 8, tickFormat: shortened },
    color: { type: 'identity' },
    marks: [
      Plot.ruleX([0]),
      Plot.ruleY(scores, { y: 'run', x1: low, x2: high, stroke: colour, strokeWidth: 2 }),
      Plot.dot(scores, { y: 'run', x: 'f1', fill: colour, r: 4.5 }),
      Plot.text(scores, { y: 'run', x: high, text: ({ f1 }) => f1.toFixed(3), dx: 8, textAnchor: 'start' }),
    ],
  });
}

/** A line for each run, named at its end. `scores` are under the rules `levenshtein:N`. */
export function distancePlot(scores: Score[], ariaLabel: string): string {
  const points = scores.map(({ run, match, f1 }) => ({ run, f1, distance: Number(match.split(':')[1]) }));
  const last = Math.max(...points.map(({ distance }) => distance));
  const ends = points.filter(({ distance }) => distance === last).sort((first, second) => second.f1 - first.f1);
  const runs = ends.map(({ run }) => run);
  const innerHeight = Math.max(320, runs.length * LINE_HEIGHT * 1.8);
  const ceiling = ceilingOf(points.map(({ f1 }) => f1));
  const heights = spreadApart(
    ends.map(({ f1 }) => f1),
    (LINE_HEIGHT / innerHeight) * ceiling,
    ceiling,
  );
  const labelAt = last + 0.16;
  return plotToSvg({
    ariaLabel,
    ...MARGINS,
    width: WIDTH,
    height: innerHeight + MARGINS.marginTop + MARGINS.marginBottom,
    marginLeft: 50,
    marginRight: widthOf(runs) + 16,
    x: { domain: [-0.1, labelAt], ticks: [0, 1, 2, 3, 4], tickFormat: 'd', label: 'Edits allowed', ...centredLabel },
    y: { domain: [0, ceiling], label: 'F1', labelArrow: 'none', grid: true },
    color: { domain: runs, range: PALETTE },
    marks: [
      Plot.ruleY([0]),
      Plot.line(points, { x: 'distance', y: 'f1', stroke: 'run', marker: 'dot', strokeWidth: 1.4 }),
      Plot.link(ends, { x1: last + 0.04, x2: labelAt, y1: 'f1', y2: heights, stroke: 'run', strokeWidth: 0.5 }),
      Plot.text(ends, { x: labelAt, y: heights, text: runs.map(shortened), fill: 'run', dx: 4, textAnchor: 'start' }),
    ],
  });
}

export interface TradeOff {
  run: string;
  f1: number;
  /** Time or money, above 0. */
  expense: number;
}

/** F1 against an expense on a log scale. The runs that no cheaper run beats stand out. */
export function tradeOffPlot(points: TradeOff[], label: string, ariaLabel: string, bestFree?: Score): string {
  const [height, marginLeft, marginRight] = [400, 50, 20];
  const expenses = points.map(({ expense }) => expense);
  const xDomain = [Math.min(...expenses) / 1.8, Math.max(...expenses) * 1.8];
  const yDomain = [0, ceilingOf([...points.map(({ f1 }) => f1), bestFree?.f1 ?? 0])];
  const x = Plot.scale({ x: { type: 'log', domain: xDomain, range: [marginLeft, WIDTH - marginRight] } });
  const y = Plot.scale({ y: { domain: yDomain, range: [height - MARGINS.marginBottom, MARGINS.marginTop] } });
  const pixels = points.map(({ run, expense, f1 }) => ({ label: run, x: x.apply(expense), y: y.apply(f1) }));
  const placements = placeLabels(pixels, marginLeft, WIDTH);
  const isBeaten = ({ expense, f1 }: TradeOff) => points.some((other) => other.expense <= expense && other.f1 > f1);
  const ticks = roundTicks(xDomain);
  const free = bestFree ? [bestFree] : [];
  const halo = { fill: 'currentColor', stroke: 'white', strokeWidth: 3 };
  return plotToSvg({
    ariaLabel,
    ...MARGINS,
    ...{ width: WIDTH, height, marginLeft, marginRight },
    x: { type: 'log', domain: xDomain },
    y: { domain: yDomain, label: 'F1', labelArrow: 'none', grid: true },
    color: { type: 'identity' },
    marks: [
      Plot.ruleY([0]),
      Plot.gridX(ticks),
      Plot.axisX(ticks, { text: String, label, ...centredLabel }),
      Plot.ruleY(free, { y: 'f1', stroke: PALETTE[2], strokeDasharray: '5 4' }),
      Plot.text(free, {
        y: 'f1',
        text: ({ run }) => `best free run: ${shortened(run)}`,
        frameAnchor: 'right',
        dy: -9,
        fill: PALETTE[2],
      }),
      Plot.dot(points, { x: 'expense', y: 'f1', r: 4.5, fill: (point) => (isBeaten(point) ? MUTED : ACCENT) }),
      ...points.map((point, index) =>
        Plot.text([point], { x: 'expense', y: 'f1', text: [shortened(point.run)], ...halo, ...placements[index] }),
      ),
    ],
  });
}

/** 1, 2 and 5 times the powers of ten, or only the powers where the range is wide. */
function roundTicks([low, high]: number[]): number[] {
  const steps = high / low > 1e4 ? [1] : [1, 2, 5];
  const ticks: number[] = [];
  for (let power = Math.floor(Math.log10(low)); 10 ** power <= high; power++) {
    ticks.push(...steps.map((step) => Number(`${step}e${power}`)));
  }
  return ticks.filter((tick) => tick >= low && tick <= high);
}

export interface Share {
  category: string;
  lang: string;
  documents: number;
}

/** A bar for each category, in the order given, split by language. */
export function compositionPlot(shares: Share[], ariaLabel: string): string {
  const categories = [...new Set(shares.map(({ category }) => category))];
  const languages = [...new Set(shares.map(({ lang }) => lang))];
  const totals = categories.map((category) =>
    shares.reduce((sum, share) => sum + (share.category === category ? share.documents : 0), 0),
  );
  const hasKey = languages.some((lang) => !categories.includes(lang));
  return plotToSvg({
    ariaLabel,
    width: WIDTH,
    height: categories.length * ROW_HEIGHT + (hasKey ? 74 : 54),
    marginTop: hasKey ? 30 : 10,
    marginBottom: 44,
    marginLeft: widthOf(categories) + 20,
    marginRight: 60,
    x: { label: 'Documents', grid: true, ticks: Math.min(8, Math.max(...totals)), tickFormat: ',d', ...centredLabel },
    y: { domain: categories, label: null, tickSize: 0, tickPadding: 8, tickFormat: shortened, padding: 0.25 },
    color: { domain: languages, range: PALETTE },
    marks: [
      Plot.barX(shares, { x: 'documents', y: 'category', fill: 'lang', order: languages }),
      Plot.text(totals, { x: totals, y: categories, dx: 6, textAnchor: 'start' }),
      Plot.ruleX([0]),
      ...(hasKey ? languages : []).map((lang, index) =>
        Plot.text([lang], { text: [`■ ${lang}`], fill: [lang], frameAnchor: 'top-left', dx: 56 * index, dy: -22 }),
      ),
    ],
  });
}
