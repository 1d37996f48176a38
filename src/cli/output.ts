import { type Command, Option } from 'commander';
import { UsageError } from '../errors.js';
import { toCsv } from '../io/csv-writer.js';
import { type OutputOptions, writeOutput } from '../io/output.js';
import { formatTable, printable } from '../io/terminal-table.js';

export const OUTPUT_FORMATS = ['table', 'json', 'jsonl', 'csv'] as const;

/** Text under one of these names would be a file that no program opens. */
const BINARY_EXTENSIONS = ['xlsx', 'xls', 'docx', 'pdf', 'parquet', 'gz', 'zip'];

export interface OutputFlags<Format extends string = (typeof OUTPUT_FORMATS)[number]> {
  format: Format;
  output?: string;
}

/** Adds `--format` and `--output`. The format is the one given, else the output's extension, else the first. */
export function addOutputFlags(command: Command, formats: readonly string[] = OUTPUT_FORMATS): Command {
  return command
    .optionsGroup('Output:')
    .addOption(new Option('-f, --format <format>', 'how to print the results').choices(formats).default(formats[0]))
    .option('-o, --output <file>', 'write to this file, in the format of its extension unless --format is given')
    .optionsGroup('Options:')
    .hook('preAction', () => {
      const extension = /\.(\w+)$/.exec(command.getOptionValue('output') ?? '')?.[1].toLowerCase() ?? '';
      if (BINARY_EXTENSIONS.includes(extension)) {
        throw new UsageError(`keysift does not write .${extension} files. Its formats are: ${formats.join(', ')}.`);
      }
      if (command.getOptionValueSource('format') === 'default' && formats.includes(extension)) {
        command.setOptionValueWithSource('format', extension, 'implied');
      }
    });
}

export interface Results {
  /** What `json` and `jsonl` print. */
  items: readonly unknown[];
  /** What `table` and `csv` print. */
  header: readonly string[];
  rows: readonly (readonly unknown[])[];
}

export function formatResults(format: OutputFlags['format'], { items, header, rows }: Results): string {
  if (format === 'json') return `${JSON.stringify(items, null, 2)}\n`;
  if (format === 'jsonl') return items.map((item) => `${JSON.stringify(item)}\n`).join('');
  return format === 'csv' ? toCsv(header, rows) : formatTable(header, rows);
}

export function printResults(flags: OutputFlags, results: Results, options?: OutputOptions): Promise<void> {
  return writeOutput(flags.output, formatResults(flags.format, results), options);
}

/** One line on standard error, in place of a progress bar if one is there. */
export function warn(message: string): void {
  process.stderr.write(`${process.stderr.isTTY ? '\r\x1b[K' : ''}keysift: ${printable(message)}\n`);
}
