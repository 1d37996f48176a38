import { type Command, InvalidArgumentError, Option } from 'commander';
import { candidateKinds } from '../candidates/spans.js';
import { oneOf } from '../errors.js';
import type { ExtractOptions } from '../index.js';
import { type ExtractorSpec, loadOptions } from '../io/extractor-spec.js';
import { readTextFile } from '../io/source.js';
import { styles } from '../methods/method.js';
import { defaultMethod, methodNames } from '../methods/registry.js';
import { vocabularyModes } from '../vocabulary/types.js';
import { positiveInteger, repeated } from './input-flags.js';
import {
  addEncoderFlags,
  addLlmFlags,
  type EncoderFlags,
  isPromptFile,
  type LlmFlags,
  neuralOptions,
} from './neural-flags.js';

export interface ExtractionFlags
  extends EncoderFlags,
    LlmFlags,
    Pick<
      ExtractOptions,
      'top' | 'lang' | 'minWords' | 'maxWords' | 'merge' | 'candidates' | 'style' | 'vocabularyMode'
    > {
  method?: string;
  param?: Record<string, string>;
  stopwords?: string;
  extraStopwords?: string[];
  exclude?: string[];
  model?: string;
  frequencies?: string;
  vocabulary?: string;
}

/** Adds the flags that choose and tune a method. `omit` names those that the command defines its own way. */
export function addExtractionFlags(command: Command, { omit = [] }: { omit?: readonly string[] } = {}): Command {
  const list = 'separated by commas, or @FILE with one a line';
  const options = [
    new Option('-m, --method <name>', `${methodNames.join(', ')} (default: ${defaultMethod})`),
    new Option('-n, --top <n|auto>', 'phrases for each document; with auto, sift decides (default: 10)').argParser(top),
    new Option('-l, --lang <code>', "the language, such as fr (default: the record's own, or else detected)"),
    new Option('--style <style>', 'the kind of keywords that sift aims for').choices(styles),
    new Option('--min-words <n>', 'the fewest words in a phrase').argParser(positiveInteger),
    new Option('--max-words <n>', 'the most words in a phrase').argParser(positiveInteger),
    new Option('--exclude <phrases>', `phrases never to return, ${list}`).argParser(repeated),
    new Option('--extra-stopwords <words>', `more stop words, ${list}`).argParser(repeated),
    new Option('--stopwords <file>', "a stop list in place of the language's own, one word a line"),
    new Option('--no-merge', 'keep plurals apart, and acronyms from their long forms'),
    new Option('--candidates <kind>', 'which stretches of text can be phrases').choices(candidateKinds),
    new Option('--param <name=value>', "a method's own parameter; `keysift methods` lists them").argParser(param),
    new Option('--model <file>', 'a model that `keysift train` made'),
    new Option('--frequencies <file>', 'for tfidf and kpminer: a collection to count words in, or a saved table'),
    new Option('--vocabulary <file>', 'a list of labels, a table of labels and synonyms, or a SKOS thesaurus'),
    new Option('--vocabulary-mode <mode>', 'restrict: only its concepts (the default); steer: they move up').choices(
      vocabularyModes,
    ),
  ];
  command.optionsGroup('Keyphrases:');
  for (const option of options) if (!omit.includes(option.attributeName())) command.addOption(option);
  return addLlmFlags(addEncoderFlags(command));
}

function top(value: string): number | 'auto' {
  if (value === 'auto' || /^[1-9]\d*$/.test(value)) return value === 'auto' ? value : Number(value);
  throw new InvalidArgumentError('Give a whole number, 1 or more, or "auto".');
}

export function camelCase(name: string): string {
  return name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
}

function param(pair: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([\w-]+)=(.*)$/s.exec(pair) ?? [];
  if (name === undefined) throw new InvalidArgumentError('Write it as name=value, such as window=3.');
  return { ...earlier, [camelCase(name)]: value };
}

export async function extractorSpec(flags: ExtractionFlags): Promise<ExtractorSpec> {
  const { top, lang, minWords, maxWords, merge, candidates, style, vocabularyMode } = flags;
  return {
    method: flags.method === undefined ? undefined : oneOf('method', flags.method, methodNames),
    ...{ top, lang, minWords, maxWords, merge, candidates, style, vocabularyMode },
    params: flags.param,
    stopwords: flags.stopwords === undefined ? undefined : await readList([`@${flags.stopwords}`]),
    extraStopwords: flags.extraStopwords && (await readList(flags.extraStopwords)),
    exclude: flags.exclude && (await readList(flags.exclude)),
    modelFile: flags.model,
    frequenciesFile: flags.frequencies,
    vocabularyFile: flags.vocabulary,
    ...(await neuralOptions(flags)),
  };
}

/** The library's options for these flags, with their files loaded. */
export async function extractOptions(flags: ExtractionFlags): Promise<ExtractOptions> {
  return loadOptions(await extractorSpec(flags));
}

/** The files that the flags name, which an output must not replace. */
export function filesOf(flags: ExtractionFlags): string[] {
  const lists = [...(flags.exclude ?? []), ...(flags.extraStopwords ?? [])].filter((value) => value.startsWith('@'));
  const files = [
    flags.model,
    flags.frequencies,
    flags.vocabulary,
    flags.stopwords,
    flags.llmExamples,
    flags.llmPrompt && isPromptFile(flags.llmPrompt) ? flags.llmPrompt : undefined,
    ...lists.map((value) => value.slice(1)),
  ];
  return files.filter((file) => file !== undefined);
}

async function readList(values: readonly string[]): Promise<string[]> {
  const texts = await Promise.all(
    values.map((value) => (value.startsWith('@') ? readTextFile(value.slice(1)) : value)),
  );
  const items = texts.flatMap((text) => text.split(/[,;\t\r\n]/)).map((item) => item.trim());
  return items.filter((item) => item !== '');
}
