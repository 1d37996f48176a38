import { Command } from 'commander';
import { cellText } from '../io/csv-writer.js';
import { writeOutput } from '../io/output.js';
import { formatTable } from '../io/terminal-table.js';
import { defaultMethod, describeMethod, methodNames } from '../methods/registry.js';

export const command = new Command('methods')
  .description('Lists the methods, or describes one with the parameters that --param can set.')
  .argument('[method]', 'the method to describe')
  .addHelpText('after', '\nExamples:\n  keysift methods\n  keysift methods yake')
  .action(async (name?: string) => writeOutput(undefined, await (name === undefined ? listAll() : describe(name))));

async function listAll(): Promise<string> {
  const label = (name: string) => (name === defaultMethod ? `${name} (default)` : name);
  const rows = await Promise.all(methodNames.map(async (name) => [label(name), (await describeMethod(name)).summary]));
  return `${formatTable(['method', 'what it does'], rows)}\n\`keysift methods NAME\` lists a method's parameters.\n`;
}

async function describe(name: string): Promise<string> {
  const { summary, params, defaults } = await describeMethod(name);
  const rows = Object.entries(params).map(([key, param]) => [
    key,
    cellText(param.default).replaceAll('; ', ','),
    param.description,
  ]);
  const table =
    rows.length > 0 ? formatTable(['--param', 'default', 'meaning'], rows) : 'It has no parameters of its own.\n';
  return `${name}: ${summary}\nBy default: --candidates ${defaults.candidates} --max-words ${defaults.maxWords}\n\n${table}`;
}
