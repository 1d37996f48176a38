import { type Command, InvalidArgumentError, Option } from 'commander';
import { UsageError } from '../errors.js';
import { INPUT_FORMATS, type ReadOptions } from '../io/read-options.js';
import { STANDARD_INPUT } from '../io/source.js';

/** The flags have the names of the readers' options, so they can be passed on as they are. */
export type InputFlags = Omit<ReadOptions, 'requiredColumns' | 'headerNames' | 'limits'>;

export function addInputFlags(command: Command): Command {
  return command
    .optionsGroup('Input (all found without asking, in most files):')
    .addOption(new Option('--input-format <format>', 'the format of the files').choices(INPUT_FORMATS))
    .option('--encoding <label>', 'their encoding, such as windows-1250')
    .option('--sheet <name>', 'the sheet of a workbook')
    .option('--id-column <name>', 'the column or field of ids')
    .option('--title-column <name>', '... of titles')
    .option('--text-column <name>', '... of texts')
    .option('--keywords-column <name>', '... of known keywords')
    .option('--lang-column <name>', '... of languages')
    .optionsGroup('Options:');
}

/** The input flags alone, out of all a command's flags. */
export function readOptionsOf(flags: InputFlags): ReadOptions {
  const { inputFormat, encoding, sheet, idColumn, titleColumn, textColumn, keywordsColumn, langColumn } = flags;
  return { inputFormat, encoding, sheet, idColumn, titleColumn, textColumn, keywordsColumn, langColumn };
}

/** The files named, or else standard input, unless that would wait silently at a terminal. */
export function filesOrStandardInput(files: readonly string[]): readonly string[] {
  if (files.length > 0) return files;
  if (process.stdin.isTTY) throw new UsageError('Name a file, or pipe text in. See --help for examples.');
  return [STANDARD_INPUT];
}

/** Parses a flag's value, for commander. */
export function positiveInteger(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError('Give a whole number, 1 or more.');
  return Number(value);
}

/** Gathers the values of a flag that may be repeated, for commander. */
export function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}
