import { Command } from 'commander';
import { createExplainer, type DocumentExplanation, type ExplainedKeyphrase, explanationPage } from '../index.js';
import { formatTable, printable } from '../io/terminal-table.js';
import { formatNumber, shownEffects } from '../summary/effects.js';
import { heatScale, paintWords } from '../summary/heat.js';
import type { SentenceValues } from '../summary/types.js';
import { type DocumentFlags, printEach } from './each-document.js';
import { addExtractionFlags, extractOptions } from './extraction-flags.js';
import { addInputFlags } from './input-flags.js';
import { addOutputFlags, OUTPUT_FORMATS } from './output.js';

interface ExplainFlags extends DocumentFlags {
  words?: boolean;
}

const EXAMPLES = `
Examples:
  keysift explain paper.pdf --top 5
  keysift explain paper.pdf --method yake -o why.html
  keysift explain paper.pdf --method sentencer -o heat-map.html
  keysift explain notes.txt --method sentencer --words -o words.csv`;

const WORD_HEADER = ['sentence', 'word', 'tf-isf', 'V1', 'V2', 'V3', 'V4', 'weight'];
const BAR_WIDTH = 12;
/** Backgrounds from pale to orange, among a terminal's 256 colours. */
const HEAT_COLOURS = [231, 230, 229, 222, 215, 208];

export const command = new Command('explain')
  .description("Shows what each feature gave to each keyphrase's score. For sentencer, also V1 to V4 of every word.")
  .argument('[file...]', 'files, folders or globs (default: standard input)')
  .addHelpText('after', EXAMPLES)
  .action(explain);
addOutputFlags(command, [...OUTPUT_FORMATS, 'html'])
  .optionsGroup('Output:')
  .option('--words', "for sentencer: a row for each word of each sentence, in place of the keyphrases' rows");
addInputFlags(addExtractionFlags(command));

function phraseText({ phrase, score, absent, explanation }: ExplainedKeyphrase, rank: number): string {
  const rows = shownEffects(explanation).map(({ feature, value, effect, bar }) => [
    feature,
    formatNumber(value),
    formatNumber(effect),
    (bar < 0 ? '-' : '+').repeat(Math.round(BAR_WIDTH * Math.abs(bar))),
  ]);
  const facts = `score ${score.toFixed(3)}, raw ${formatNumber(explanation.rawScore)}${absent ? ', not in the text' : ''}`;
  const table = formatTable(['feature', 'value', 'effect', ''], rows).replace(/^(?=.)/gm, '   ');
  return `${rank + 1}. ${printable(phrase)} (${facts})\n${table}`;
}

function wordRows(sentences: readonly SentenceValues[] = [], format = (value: number): unknown => value): unknown[][] {
  return sentences.flatMap(({ words }, index) =>
    words.map(({ word, tfIsf, v1, v2, v3, v4, weight }) => [
      index + 1,
      word,
      ...[tfIsf, v1, v2, v3, v4, weight].map(format),
    ]),
  );
}

function heatText(explanation: DocumentExplanation, sentences: readonly SentenceValues[]): string {
  const { heatOf, low, high } = heatScale(sentences, 'weight');
  const paint = (text: string, heat: number) =>
    `\x1b[38;5;16;48;5;${HEAT_COLOURS[Math.round(heat * (HEAT_COLOURS.length - 1))]}m${text}\x1b[0m`;
  const plain = (text: string) => text.split('\n').map(printable).join('\n');
  const fields = (['title', 'text'] as const).map((field) =>
    paintWords(explanation, field, plain, (text, word) => paint(text, heatOf(word))).trim(),
  );
  const legend = `Each word's weight, from ${paint(low.toFixed(2), 0)} to ${paint(high.toFixed(2), 1)}:`;
  return `${[legend, ...fields].filter(Boolean).join('\n')}\n`;
}

function explanationText(explanation: DocumentExplanation & { id: string }, flags: ExplainFlags): string {
  const { id, lang, method, keywords, sentences } = explanation;
  const heading = `${printable(id)} (${lang}), by ${method}\n`;
  if (flags.words)
    return (
      heading +
      formatTable(
        WORD_HEADER,
        wordRows(sentences, (value) => value.toFixed(3)),
      )
    );
  if (keywords.length === 0) return `${heading}No keyphrases.\n`;
  const parts = keywords.map((keyphrase, rank) => {
    const { formula } = keyphrase.explanation;
    const isNew = formula !== keywords[rank - 1]?.explanation.formula;
    return (isNew ? `Raw score: ${printable(formula)}\n\n` : '') + phraseText(keyphrase, rank);
  });
  const hasColours = flags.output === undefined && process.stdout.isTTY && process.stdout.hasColors(256);
  if (sentences && hasColours) parts.push(heatText(explanation, sentences));
  return heading + parts.join('\n');
}

function phraseRows({ keywords }: DocumentExplanation): unknown[][] {
  return keywords.flatMap(({ phrase, score, explanation: { rawScore, contributions } }, rank) =>
    contributions.map(({ feature, value, effect }) => [rank + 1, phrase, score, rawScore, feature, value, effect]),
  );
}

async function explain(files: string[], flags: ExplainFlags): Promise<void> {
  if (flags.words && flags.method !== 'sentencer') command.error('error: --words goes with --method sentencer');
  const explainer = await createExplainer(await extractOptions(flags));
  await printEach<DocumentExplanation>(files, flags, {
    run: (record) => explainer.explain(record),
    toText: (explanation) => explanationText(explanation, flags),
    header: flags.words ? WORD_HEADER : ['rank', 'phrase', 'score', 'raw score', 'feature', 'value', 'effect'],
    toRows: flags.words ? ({ sentences }) => wordRows(sentences) : phraseRows,
    toPage: explanationPage,
  });
}
