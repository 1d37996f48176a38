#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { messageOf, oneOf, UsageError } from '../errors.js';
import { warn } from './output.js';

/** Only the command that is called gets loaded, which keeps the start quick. */
const COMMANDS: Record<string, { summary: string; load(): Promise<{ command: Command }> }> = {
  extract: { summary: 'the keyphrases of files or standard input', load: () => import('./extract.js') },
  summarize: { summary: 'the sentences that sum a document up', load: () => import('./summarize.js') },
  explain: { summary: 'why each keyphrase scored as it did', load: () => import('./explain.js') },
  methods: { summary: 'the methods and their parameters', load: () => import('./methods.js') },
  eval: { summary: 'which method is best on your documents', load: () => import('./eval.js') },
  train: { summary: 'a model of your own collection, for --model', load: () => import('./train.js') },
  harvest: { summary: 'a corpus from HAL or OpenAlex', load: () => import('./harvest.js') },
  match: { summary: 'the researchers who fit each opportunity, and why', load: () => import('./match.js') },
};

const EXAMPLES = `
Examples:
  keysift extract paper.pdf                      the ten best keyphrases of a paper
  keysift extract scopus.csv -o keywords.jsonl   those of every row of an export
  keysift extract --help                         a command's options, with more examples`;

async function run(args: string[]): Promise<void> {
  const program = new Command('keysift').description(manifest.description).version(manifest.version).exitOverride();
  program.addHelpText('after', EXAMPLES);
  const called = args[0] === 'help' ? args[1] : args[0];
  if (called === undefined || called.startsWith('-')) {
    for (const [name, { summary }] of Object.entries(COMMANDS)) program.command(name).summary(summary);
  } else {
    const { command } = await COMMANDS[oneOf('command', called, Object.keys(COMMANDS))].load();
    const flags = command.options.map((option) => option.long).join(' ');
    command.exitOverride().configureOutput({
      outputError: (text, write) => write(text.includes('unknown option') ? `${text}Choose from: ${flags}\n` : text),
    });
    program.enablePositionalOptions().addCommand(command);
  }
  await program.parseAsync(args, { from: 'user' });
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has all that it wants.
  if (error.code === 'EPIPE') process.exit(0);
  warn(`Cannot write the results: ${error.message}`);
  process.exit(1);
});

run(process.argv.slice(2)).catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    warn(messageOf(error));
    process.exitCode = error instanceof UsageError ? 2 : 1;
  }
});
