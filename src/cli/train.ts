import { Command, Option } from 'commander';
import { checkOutput, writeOutput } from '../io/output.js';
import { isFailure } from '../io/record-mapper.js';
import { readRecords } from '../io/records.js';
import { type Style, styles } from '../methods/method.js';
import { FEWEST_LABELLED, type LanguageReport, train } from '../training/train.js';
import type { CorpusRecord } from '../types.js';
import { addInputFlags, filesOrStandardInput, type InputFlags, readOptionsOf } from './input-flags.js';
import { addEncoderFlags, type EncoderFlags, encoderOptions } from './neural-flags.js';
import { formatResults, OUTPUT_FORMATS, type OutputFlags, warn } from './output.js';

interface TrainFlags extends InputFlags, OutputFlags, EncoderFlags {
  semantic?: boolean;
  output: string;
  lang?: string;
  style?: Style;
  validate: boolean;
}

const EXAMPLES = `
Examples:
  keysift train tagged.csv -o model.json       learn from ${FEWEST_LABELLED} or more documents with keywords
  keysift extract new.csv --model model.json   use what was learnt
  keysift train archive/ -o counts.json        without keywords, learn which phrases are common here

The report goes to standard output. Its F1 figures are cross-validated, by protocol standard.`;

const HEADER = ['lang', 'documents', 'labelled', 'started from', 'top', 'default F1', 'trained F1', 'gain', 'p'];

function toRow({ lang, documents, labelled, style, validation }: LanguageReport): unknown[] {
  const figures = [validation?.default, validation?.trained, validation?.gain].map(
    (figure) => figure && Number(figure.toFixed(4)),
  );
  return [
    lang,
    documents,
    labelled,
    style,
    validation?.top,
    ...figures,
    validation && Number(validation.p.toPrecision(2)),
  ];
}

function remarkOn({ lang, labelled, style, validation }: LanguageReport): string | undefined {
  if (!style)
    return `${lang}: ${labelled} documents have keywords, and ${FEWEST_LABELLED} are needed. Only frequencies were learnt, which tfidf and kpminer use.`;
  if (validation?.overlapsShipped)
    return `${lang}: the shipped model was trained on these documents, so the gain on new ones is larger than shown.`;
  return validation && validation.gain <= 0
    ? `${lang}: the model did no better than the default. More documents may help.`
    : undefined;
}

async function* recordsOf(inputs: readonly string[], flags: TrainFlags): AsyncGenerator<CorpusRecord> {
  for await (const record of readRecords(inputs, readOptionsOf(flags))) {
    if (!isFailure(record)) yield record;
    else {
      warn(`${record.id} was left out: ${record.error}`);
      process.exitCode = 1;
    }
  }
}

async function run(files: string[], flags: TrainFlags): Promise<void> {
  const inputs = filesOrStandardInput(files);
  await checkOutput(flags.output, { inputs });
  const { lang, style, validate } = flags;
  const semantic = flags.semantic && encoderOptions(flags);
  const onStep = process.stderr.isTTY ? warn : undefined;
  const { model, languages } = await train(recordsOf(inputs, flags), { lang, style, semantic, validate, onStep });
  await writeOutput(flags.output, `${JSON.stringify(model)}\n`, { inputs });
  await writeOutput(
    undefined,
    formatResults(flags.format, { items: languages, header: HEADER, rows: languages.map(toRow) }),
  );
  for (const remark of languages.map(remarkOn)) if (remark) warn(remark);
}

export const command = addInputFlags(
  addEncoderFlags(
    new Command('train')
      .description("Adapts sift to your own collection's keywords, and reports the gain over the default.")
      .argument('[corpus...]', 'files, folders or globs')
      .requiredOption('-o, --output <file>', 'where to write the model')
      .option('-l, --lang <code>', "the language (default: each record's own, or else detected)")
      .addOption(new Option('--style <style>', 'the style to start from (default: the best fit)').choices(styles))
      .option('--semantic', 'also embed the collection, for the method sift-semantic')
      .option('--no-validate', 'skip the cross-validation, which takes most of the time')
      .addOption(
        new Option('-f, --format <format>', 'how to print the report').choices(OUTPUT_FORMATS).default('table'),
      ),
  ),
)
  .addHelpText('after', EXAMPLES)
  .action(run);
