import { htmlPage } from '../evaluation/report/page.js';
import { escapeHtml } from '../text/escape.js';
import { highlight } from '../text/highlight.js';
import type { ExplainedKeyphrase } from '../types.js';
import { formatNumber, shownEffects } from './effects.js';
import { heatScale, MEASURES, paintWords } from './heat.js';
import type { DocumentExplanation, SentenceValues, WordValues } from './types.js';

/** Browsers slow down badly on more coloured words than about this. */
const MOST_HEATED_WORDS = 30_000;
const OPEN_PHRASES = 3;

// The heat map's switch is radio buttons and CSS, so that the page needs no script.
const switchRules = MEASURES.map(
  ({ key }) => `
.heat:has([value="${key}"]:checked) i { --heat: var(--${key}); }
.heat:has([value="${key}"]:checked) .legend.${key} { display: block; }`,
);
const STYLE = `
article + article { margin-top: 4rem; padding-top: 2rem; border-top: 2px solid var(--ink); }
.note { margin: .3rem 0 .8rem; color: var(--faint); font-size: .9rem; }
.text { white-space: pre-wrap; line-height: 1.75; }
mark { background: #fde8b0; border-radius: 2px; }
details { border-bottom: 1px solid var(--rule); }
details[open] { padding-bottom: 1rem; }
summary { padding: .45rem 0; cursor: pointer; }
summary small { float: right; color: var(--faint); font: .84rem/1.9 system-ui, sans-serif; }
details table { table-layout: fixed; border-color: var(--rule); }
th:first-child { width: 38%; }
th.figure { width: 13%; }
.bar { display: block; height: .8rem; margin: .15rem 0 0 50%; background: var(--accent); print-color-adjust: exact; }
.bar.lowers { margin: .15rem 50% 0 auto; background: #d55e00; }
.switch { position: sticky; top: 0; padding: .5rem 0 .1rem; background: #fff; font: .9rem/1.9 system-ui, sans-serif; }
.switch label { margin-right: 1rem; white-space: nowrap; cursor: pointer; }
.legend { display: none; margin: 0; }
.ramp { display: inline-block; width: 7rem; height: .7rem; background: linear-gradient(90deg, #fff6ec, #f58a2c); }
.heat i { font-style: normal; border-radius: 2px; print-color-adjust: exact;
  background: color-mix(in srgb, #f58a2c calc(var(--heat) * 1%), #fff6ec); }
figure { margin: .6rem 0; }
figure > svg { min-width: 36rem; }${switchRules.join('')}`;

function phraseSection({ phrase, score, occurrences, explanation }: ExplainedKeyphrase, rank: number): string {
  const rows = shownEffects(explanation).map(({ feature, value, effect, bar }) => {
    const figures = [value, effect].map((number) => `<td class="figure">${formatNumber(number)}</td>`).join('');
    const drawn = `<span class="bar${bar < 0 ? ' lowers' : ''}" style="width:${(50 * Math.abs(bar)).toFixed(1)}%"></span>`;
    return `<tr><td>${escapeHtml(feature)}</td>${figures}<td>${drawn}</td></tr>`;
  });
  const count = occurrences.length === 0 ? 'not in the text' : `${occurrences.length}× in the text`;
  return `<details${rank < OPEN_PHRASES ? ' open' : ''}>
<summary>${rank + 1}. <b><bdi>${escapeHtml(phrase)}</bdi></b> <small>${count} · score ${score.toFixed(3)}</small></summary>
<p class="note">Raw score ${formatNumber(explanation.rawScore)}. ${escapeHtml(explanation.formula)}</p>
<table><thead><tr><th>Feature</th><th class="figure">Value</th><th class="figure">Effect</th><td></td></tr></thead>
<tbody>${rows.join('\n')}</tbody></table></details>`;
}

function textBlock({ lang, title }: DocumentExplanation, render: (field: 'title' | 'text') => string): string {
  const heading = title ? `<b>${render('title')}</b>\n` : '';
  return `<p class="text" lang="${escapeHtml(lang)}" dir="auto">${heading}${render('text')}</p>`;
}

/** The sentences that the heat map has room for. */
function heated(sentences: readonly SentenceValues[]): SentenceValues[] {
  let room = MOST_HEATED_WORDS;
  return sentences.flatMap((sentence) => {
    const words = sentence.words.slice(0, Math.max(0, room));
    room -= words.length;
    return words.length > 0 ? [{ ...sentence, words }] : [];
  });
}

function heatMap(explanation: DocumentExplanation, all: readonly SentenceValues[]): string {
  const sentences = heated(all);
  const scales = MEASURES.map((measure) => ({ ...measure, ...heatScale(sentences, measure.key) }));
  const paint = (html: string, word: WordValues) => {
    const style = scales.map(({ key, heatOf }) => `--${key}:${Math.round(100 * heatOf(word))}`).join(';');
    const values = scales.map(({ key, name }) => `${name.split(' ')[0]} ${word[key].toFixed(2)}`).join(', ');
    return `<i style="${style}" title="${values}">${html}</i>`;
  };
  const choices = scales.map(
    ({ key, name }, at) =>
      `<label><input type="radio" name="measure" value="${key}"${at === 0 ? ' checked' : ''}> ${name}</label>`,
  );
  const legends = scales.map(
    ({ key, meaning, low, high }) =>
      `<p class="legend note ${key}">${low.toFixed(2)} <span class="ramp"></span> ${high.toFixed(2)} &nbsp; ${escapeHtml(meaning)}.</p>`,
  );
  const isCut = all.reduce((count, { words }) => count + words.length, 0) > MOST_HEATED_WORDS;
  const limit = isCut ? ` Only the first ${MOST_HEATED_WORDS.toLocaleString('en')} are coloured.` : '';
  return `<h2>Heat map</h2><p class="note">Every content word, in its sentence. Point at one for its values.${limit}</p>
<form class="heat"><div class="switch">${choices.join(' ')}${legends.join('')}</div>
${textBlock(explanation, (field) => paintWords({ ...explanation, sentences }, field, escapeHtml, paint))}</form>`;
}

async function textSections(explanation: DocumentExplanation): Promise<string> {
  const { sentences = [], keywords } = explanation;
  if (!sentences.some(({ words }) => words.length > 0)) {
    return `<h2>Text</h2>${textBlock(explanation, (field) => highlight(explanation[field] ?? '', keywords, { field }))}`;
  }
  const { sentencerPlots } = await import('./sentencer-plots.js');
  return `<h2>Along the document</h2><p class="note">A dot is a word; the line is the mean of its sentence, or of a few.</p>
${sentencerPlots(sentences)}
${heatMap(explanation, sentences)}`;
}

export async function renderPage(explanations: readonly (DocumentExplanation & { id?: string })[]): Promise<string> {
  const nameOf = ({ title, id }: { title?: string; id?: string }) => title || id || 'Keyphrases explained';
  const articles: string[] = [];
  for (const explanation of explanations) {
    const { method, lang, keywords } = explanation;
    articles.push(`<article><h1 dir="auto">${escapeHtml(nameOf(explanation))}</h1>
<p class="note">Why each phrase scored as it did. Method: ${escapeHtml(method)}. Language: ${escapeHtml(lang)}.</p>
<h2>Keyphrases</h2>
${keywords.map(phraseSection).join('\n') || '<p>No keyphrases.</p>'}
${await textSections(explanation)}</article>`);
  }
  return htmlPage(nameOf(explanations.length === 1 ? explanations[0] : {}), articles.join('\n'), STYLE);
}
