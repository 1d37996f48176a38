import { escapeHtml } from '../../text/escape.js';
import type { LabelledDocument } from '../corpus.js';
import { type DocumentResult, type Evaluation, plural } from '../evaluation.js';

const SHOWN_DOCUMENTS = 24;
const SHOWN_CHARACTERS = 2000;

export const DOCUMENT_STYLE = `
details { border-top: 1px solid var(--rule); }
details:last-of-type { border-bottom: 1px solid var(--rule); }
details[open] { padding-bottom: 1.2rem; }
summary { padding: .4rem 0; cursor: pointer; }
summary span { float: right; margin-left: 1rem; color: var(--faint); font: .8rem/1.9 system-ui, sans-serif; }
details p { margin: .5rem 0 .8rem; font-size: .92rem; }
details th[scope=row] { font-weight: normal; white-space: nowrap; }
details tbody tr + tr { border-top: 1px solid var(--rule); }
.phrase { display: inline-block; margin: 1px 0; padding: 0 .4em; border-radius: 3px; background: #eef0f3; color: #454c56;
  font: .8rem/1.6 system-ui, sans-serif; print-color-adjust: exact; }
.hit { background: #d9f0e3; color: #0c4f2c; font-weight: 600; }
.hit::before { content: "✓ "; }
.missed { background: #fdebdd; color: #7d3300; }
.absent { font-style: italic; }`;

const chip = (phrase: string, kind: string) => `<span class="phrase ${kind}">${escapeHtml(phrase)}</span>`;

function runRow({ run, f1, phrases, missed }: DocumentResult, document: LabelledDocument): string {
  const returned = phrases.map(({ phrase, hit }) => chip(phrase, hit ? 'hit' : ''));
  const misses = missed.map((phrase) => chip(phrase, document.holds(phrase) ? 'missed' : 'missed absent'));
  return `<tr><th scope="row">${escapeHtml(run)}</th><td class="figure">${f1.toFixed(2)}</td>
<td dir="auto">${returned.join(' ')}</td><td dir="auto">${misses.join(' ')}</td></tr>`;
}

const meanF1 = (results: DocumentResult[]) => results.reduce((sum, { f1 }) => sum + f1, 0) / results.length;

function documentView(document: LabelledDocument, results: DocumentResult[], isOpen: boolean): string {
  const { id, title, text } = document.record;
  const excerpt = (length: number) => escapeHtml(text.length > length ? `${text.slice(0, length)}…` : text);
  const keywords = document.gold.map((keyword) => chip(keyword, document.holds(keyword) ? '' : 'absent'));
  const rows = results.toSorted((first, second) => second.f1 - first.f1).map((result) => runRow(result, document));
  return `<details${isOpen ? ' open' : ''}>
<summary><span>${escapeHtml(id)} · mean F1 ${meanF1(results).toFixed(2)}</span>${title ? escapeHtml(title) : excerpt(80)}</summary>
<p dir="auto" lang="${document.lexicon.code}">${excerpt(SHOWN_CHARACTERS)}</p>
<p><b>Known keywords:</b> ${keywords.join(' ')}</p>
<figure><table>
<thead><tr><th>run</th><th class="figure">F1</th><th style="width:52%">returned</th><th>missed</th></tr></thead>
<tbody>${rows.join('\n')}</tbody></table></figure>
</details>`;
}

/** Documents at even steps through the corpus, so that the sample is not chosen by how well it went. */
export function documentViews(evaluation: Evaluation): string {
  const { documents } = evaluation.corpus;
  const count = Math.min(SHOWN_DOCUMENTS, documents.length);
  const views = Array.from({ length: count }, (_, place) => Math.floor((place * documents.length) / count)).map(
    (index) => documentView(documents[index], evaluation.inspect(index), index === 0),
  );
  const sample = count < documents.length ? ', taken at even steps through the corpus' : '';
  return `<p>${plural(count, 'document')}${sample}. A phrase is a ${chip('hit', 'hit')} or
${chip('no hit', '')}; a known keyword that was ${chip('missed', 'missed')} is ${chip('in italics', 'missed absent')}
where the text does not hold it.</p>
${views.join('\n')}`;
}
