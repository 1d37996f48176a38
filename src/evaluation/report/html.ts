import { escapeHtml } from '../../text/escape.js';
import type { LabelledDocument } from '../corpus.js';
import { type Evaluation, plural, type Result } from '../evaluation.js';
import { fieldsOf, groupBy } from '../groups.js';
import { matchRules } from '../protocols.js';
import { scoreRuns } from '../results.js';
import { DOCUMENT_STYLE, documentViews } from './documents.js';
import { htmlPage } from './page.js';
import { compositionPlot, distancePlot, intervalPlot, type Share, tradeOffPlot } from './plots.js';
import { corpusSummary, finding, method } from './prose.js';
import { figureColumns, type Table } from './table.js';
import { costTables, groupTables, qualityTables, select, speedTables } from './tables.js';

const SHOWN_CATEGORIES = 14;
const STYLE = `
.subtitle { margin: 0 0 1.4rem; color: var(--faint); }
.finding { font-size: 1.12rem; }
.warning { padding: .3rem .8rem; border-left: 3px solid #d55e00; background: #fdf3ec; font-size: .9rem; }
a[download] { white-space: nowrap; }
figure > svg { min-width: 40rem; }
@media print { figure > svg { min-width: 0; } }`;

/** A plot with its caption. `draw` is given the title, which labels the image for screen readers. */
interface Figure {
  title: string;
  note: string;
  draw(title: string): string;
}

type Block = Table | Figure | string;

const paragraph = (text: string, kind = '') => `<p${kind && ` class="${kind}"`}>${escapeHtml(text)}</p>`;

function caption(label: string, { title, note = '' }: Table | Figure, link = ''): string {
  return `<figcaption><b>${label}. ${escapeHtml(title)}.</b> ${escapeHtml(note)}${link}</figcaption>`;
}

function tableHtml(table: Table, number: number): string {
  const classes = figureColumns(table).map((isFigure) => (isFigure ? ' class="figure"' : ''));
  const row = (cells: string[], tag: string) =>
    `<tr>${cells.map((cell, column) => `<${tag}${classes[column]}>${escapeHtml(cell)}</${tag}>`).join('')}</tr>`;
  return `<figure>${caption(`Table ${number}`, table)}<table><thead>${row(table.header, 'th')}</thead>
<tbody>${table.rows.map((cells) => row(cells, 'td')).join('\n')}</tbody></table></figure>`;
}

function figureHtml(figure: Figure, number: number): string {
  const svg = figure.draw(figure.title).replace(/\p{Surrogate}/gu, '\uFFFD');
  const link = ` <a download="figure-${number}.svg" href="data:image/svg+xml,${encodeURIComponent(svg)}">Save as SVG</a>`;
  return `<figure>${svg}${caption(`Figure ${number}`, figure, link)}</figure>`;
}

async function qualityBlocks(evaluation: Evaluation): Promise<Block[]> {
  const { corpus, runs, scoring } = evaluation;
  const results = select(evaluation);
  const baseline = results.find(({ versus }) => versus)?.versus?.run;
  const match = matchRules.filter((rule) => rule.startsWith('levenshtein'));
  const byDistance = await scoreRuns(corpus.documents, runs, { ...scoring, match, top: [scoring.top[0]], by: [] });
  const [mainTable, ...otherTables] = qualityTables(evaluation);
  return [
    paragraph(method(evaluation)),
    {
      title: 'F1 of each run',
      note: `Lines are 95% intervals.${baseline ? ` Grey runs differ significantly from ${baseline}.` : ''}`,
      draw: (title) => intervalPlot(results, title),
    },
    mainTable,
    {
      title: 'F1 by Levenshtein distance',
      note: 'A phrase is a hit if at most this many characters set it apart from a known keyword; 0 is an exact match.',
      draw: (title) => distancePlot(byDistance, title),
    },
    ...otherTables,
    ...groupTables(evaluation),
  ];
}

function tradeOffs(results: Result[], expenseOf: (result: Result) => number | undefined) {
  return results.map((result) => ({ ...result, expense: expenseOf(result) ?? 0 })).filter(({ expense }) => expense > 0);
}

function speedBlocks(evaluation: Evaluation): Block[] {
  const points = tradeOffs(select(evaluation), ({ secondsPerDocument = 0 }) => secondsPerDocument * 1000);
  const figure: Figure = {
    title: 'Quality against speed',
    note: 'Up and to the left is better. No faster run beats a blue one.',
    draw: (title) => tradeOffPlot(points, 'Milliseconds a document (log scale)', title),
  };
  return [...(points.length > 0 ? [figure] : []), ...speedTables(evaluation)];
}

function costBlocks(evaluation: Evaluation): Block[] {
  const results = select(evaluation);
  const points = tradeOffs(results, ({ referenceCost }) => referenceCost);
  const bestFree = results.find(({ referenceCost }) => referenceCost === 0);
  const figure: Figure = {
    title: 'Quality against cost',
    note: 'Up and to the left is better. No cheaper paid run beats a blue one.',
    draw: (title) => tradeOffPlot(points, 'Reference cost in dollars (log scale)', title, bestFree),
  };
  return [...(points.length > 0 ? [figure] : []), ...costTables(evaluation)];
}

/** The largest groups of a field, split by language, and the rest as one. */
function sharesOf(field: string, documents: readonly LabelledDocument[]): Share[] {
  const groups = groupBy(field, documents).sort((first, second) => second[1].length - first[1].length);
  const rest = groups.length > SHOWN_CATEGORIES + 1 ? groups.splice(SHOWN_CATEGORIES) : [];
  if (rest.length > 0) groups.push([`${rest.length} others`, rest.flatMap(([, members]) => members)]);
  return groups.flatMap(([category, members]) => {
    const own = members.map((index) => documents[index]);
    return groupBy('lang', own).map(([lang, { length }]) => ({ category, lang, documents: length }));
  });
}

function corpusBlocks({ corpus: { documents } }: Evaluation): Block[] {
  const domain = fieldsOf(documents).find((field) => field.toLowerCase() === 'domain');
  const figure: Figure = {
    title: domain ? 'The corpus by domain and language' : 'The corpus by language',
    note: '',
    draw: (title) => compositionPlot(sharesOf(domain ?? 'lang', documents), title),
  };
  return [paragraph(corpusSummary(documents)), figure];
}

export async function renderHtml(evaluation: Evaluation, corpusName?: string): Promise<string> {
  const { corpus, runs, warnings } = evaluation;
  const sections: [string, Block[]][] = [
    ['Quality', await qualityBlocks(evaluation)],
    ['Speed', speedBlocks(evaluation)],
    ['Cost', costBlocks(evaluation)],
    ['The corpus', corpusBlocks(evaluation)],
    ['Single documents', [documentViews(evaluation)]],
  ];
  let [tables, figures] = [0, 0];
  const render = (block: Block) => {
    if (typeof block === 'string') return block;
    return 'rows' in block ? tableHtml(block, ++tables) : figureHtml(block, ++figures);
  };
  const title = corpusName ? `Keyphrase evaluation on ${corpusName}` : 'Keyphrase evaluation';
  const body = [
    `<h1>${escapeHtml(title)}</h1>`,
    paragraph(
      `${plural(runs.length, 'run')} on ${plural(corpus.documents.length, 'document')}, scored by keysift`,
      'subtitle',
    ),
    paragraph(finding(evaluation), 'finding'),
    ...warnings.map((warning) => paragraph(warning, 'warning')),
    ...sections.flatMap(([heading, blocks]) =>
      blocks.length > 0 ? [`<h2>${heading}</h2>`, ...blocks.map(render)] : [],
    ),
  ];
  return htmlPage(title, body.join('\n'), STYLE + DOCUMENT_STYLE);
}
