import type { Evaluation } from '../evaluation.js';
import { escapeMarkdown, markdownTable } from './table.js';
import { reportTables } from './tables.js';

export function markdownReport(evaluation: Evaluation): string {
  const heading = `## Keyphrase evaluation, protocol ${evaluation.scoring.protocol.name}\n`;
  const warnings = evaluation.warnings.map((warning) => `> ${escapeMarkdown(warning)}\n`);
  return [heading, ...warnings, ...reportTables(evaluation).map(markdownTable)].join('\n');
}

/** One self-contained page, with plots and a sample of the documents. The plotting library loads only now. */
export async function htmlReport(evaluation: Evaluation, corpusName?: string): Promise<string> {
  return (await import('./html.js')).renderHtml(evaluation, corpusName);
}
