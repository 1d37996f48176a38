import * as Plot from '@observablehq/plot';
import { plotToSvg } from '../evaluation/report/svg.js';
import { MEASURES, type Measure } from './heat.js';
import type { SentenceValues } from './types.js';

/** Past these, a plot is only ink: the words' dots are left out, and neighbouring sentences share a step. */
const MOST_DOTS = 5000;
const MOST_STEPS = 200;

function plotAlong(sentences: readonly SentenceValues[], measure: Measure, name: string): string {
  // Sentence n takes the axis from n - 0.5 to n + 0.5, and its words are spread over that.
  const words = sentences.flatMap(({ words }, index) =>
    words.map((word, at) => ({ x: index + 0.5 + (at + 0.5) / words.length, y: word[measure] })),
  );
  const width = Math.ceil(sentences.length / MOST_STEPS);
  const steps = [];
  for (let first = 0; first < sentences.length; first += width) {
    const values = sentences.slice(first, first + width).flatMap(({ words }) => words.map((word) => word[measure]));
    const y = values.reduce((sum, value) => sum + value, 0) / values.length;
    if (values.length > 0) steps.push({ x: first + 0.5, y }, { x: Math.min(first + width, sentences.length) + 0.5, y });
  }
  const isSparse = words.length < 400;
  return plotToSvg({
    ariaLabel: `${name} along the document`,
    width: 860,
    height: 170,
    marginTop: 26,
    marginBottom: 36,
    x: {
      domain: [0.5, sentences.length + 0.5],
      ticks: sentences.length <= 20 ? sentences.map((_, index) => index + 1) : 10,
      tickFormat: 'd',
      label: 'Sentence',
      labelArrow: 'none',
    },
    y: { label: name, labelArrow: 'none', grid: true, zero: true, nice: true, ticks: 4 },
    marks: [
      Plot.dot(words.length > MOST_DOTS ? [] : words, {
        x: 'x',
        y: 'y',
        r: isSparse ? 2.2 : 1.1,
        fill: '#d55e00',
        fillOpacity: isSparse ? 0.7 : 0.3,
      }),
      Plot.line(steps, { x: 'x', y: 'y', stroke: '#0b5fa5', strokeWidth: 1.4 }),
    ],
  });
}

/** A figure for the weight, and one for each of V1 to V4. */
export function sentencerPlots(sentences: readonly SentenceValues[]): string {
  return MEASURES.map(({ key, name }) => `<figure>${plotAlong(sentences, key, name)}</figure>`).join('\n');
}
