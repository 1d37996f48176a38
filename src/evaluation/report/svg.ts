import { type PlotOptions, plot } from '@observablehq/plot';
import { parseHTML } from 'linkedom';

/** Draws a plot without a browser. The SVG stands by itself, so it can also be saved as a file. */
export function plotToSvg(options: PlotOptions): string {
  const { document } = parseHTML('<html></html>');
  const svg = plot({ document, className: 'plot', style: { fontSize: '12px' }, ...options });
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  return svg.outerHTML;
}
