import { existsSync } from 'node:fs';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { UsageError } from '../errors.js';
import { loadRecords } from '../io/records.js';
import { readTextFile } from '../io/source.js';
import {
  type DownloadProgress,
  defaultModel,
  type EncoderOptions,
  type LocalEncoderOptions,
  poolings,
  precisions,
} from '../methods/embedding/options.js';
import { type LlmOptions, type ProviderName, providerNames } from '../methods/llm/options.js';
import { addUsage, dollars, type Price } from '../methods/llm/prices.js';
import type { Usage } from '../types.js';
import { positiveInteger } from './input-flags.js';
import { type Progress, startProgress } from './progress.js';

export interface EncoderFlags {
  encoder?: string;
  encoderUrl?: string;
  encoderPrecision?: LocalEncoderOptions['precision'];
  encoderPooling?: LocalEncoderOptions['pooling'];
  encoderTokens?: number;
  threads?: number;
}

export interface LlmFlags {
  llmUrl?: string;
  llmProvider?: ProviderName;
  llmModel?: string;
  llmPrompt?: string;
  llmExamples?: string;
  llmAbsent?: boolean;
  llmConcurrency?: number;
  llmTimeout?: number;
  llmRetries?: number;
  llmContext?: number;
  llmPrice?: Price;
  maxCost?: number;
  llmCache?: string | false;
}

/** Examples are paid for again with every document. */
const MOST_EXAMPLES = 20;

export function addEncoderFlags(command: Command): Command {
  return command
    .optionsGroup('Embeddings:')
    .option('--encoder <model>', `a Hugging Face id, a folder, or a model at --encoder-url (default: ${defaultModel})`)
    .option('--encoder-url <url>', 'an OpenAI-compatible base URL; its key goes in KEYSIFT_ENCODER_API_KEY')
    .addOption(new Option('--encoder-precision <type>', 'which weights to load (default: fp32)').choices(precisions))
    .addOption(new Option('--encoder-pooling <type>', 'as the model was trained (default: mean)').choices(poolings))
    .option('--encoder-tokens <n>', 'longer texts are embedded in pieces (default: 256)', positiveInteger)
    .optionsGroup('Options:');
}

export function addLlmFlags(command: Command): Command {
  return command
    .optionsGroup("Method llm (its key goes in KEYSIFT_LLM_API_KEY, or the provider's own variable):")
    .option('--llm-url <url>', 'an OpenAI-compatible base URL, such as http://localhost:8080/v1')
    .addOption(new Option('--llm-provider <name>', 'a known service').choices(providerNames))
    .option('--llm-model <name>', "the model's name at that service")
    .option('--llm-prompt <prompt>', 'default, paper, a file, or your own words with {text}, {top} and {language}')
    .option('--llm-examples <file>', `up to ${MOST_EXAMPLES} documents with keywords, to show to the model`)
    .option('--llm-absent', 'also return phrases that the text does not hold')
    .option('--llm-concurrency <n>', 'requests at once (default: 4)', positiveInteger)
    .option('--llm-timeout <seconds>', 'the wait for one reply (default: 120)', amount)
    .option('--llm-retries <n>', 'further tries after a rate limit, an error or a stall (default: 4)', amount)
    .option('--llm-context <tokens>', "the model's context; longer texts go in pieces", positiveInteger)
    .option('--llm-price <in,out>', 'dollars per million tokens, such as 0.15,0.60', price)
    .option('--max-cost <dollars>', 'send no request that could pass this; what is done is kept', amount)
    .option('--llm-cache <folder>', 'where replies are kept (default: ~/.cache/keysift/replies)')
    .option('--no-llm-cache', 'neither read nor keep replies')
    .optionsGroup('Options:');
}

export async function neuralOptions(flags: EncoderFlags & LlmFlags) {
  return { encoder: encoderOptions(flags), llm: await llmOptions(flags) };
}

export function encoderOptions(flags: EncoderFlags): EncoderOptions {
  const { encoder: model, encoderUrl: url, encoderTokens: maxTokens, threads } = flags;
  if (url !== undefined) return { url, model: model ?? '', maxTokens };
  const { encoderPrecision: precision, encoderPooling: pooling } = flags;
  return { model, precision, pooling, maxTokens, threads, onDownload: downloadReporter(model ?? defaultModel) };
}

async function llmOptions(flags: LlmFlags): Promise<LlmOptions | undefined> {
  if (!flags.llmUrl && !flags.llmProvider && !flags.llmModel) return undefined;
  const { diskReplyCache } = await import('../io/reply-cache.js');
  return {
    url: flags.llmUrl,
    provider: flags.llmProvider,
    model: flags.llmModel ?? '',
    prompt: flags.llmPrompt && (await readPrompt(flags.llmPrompt)),
    examples: flags.llmExamples ? await readExamples(flags.llmExamples) : undefined,
    absent: flags.llmAbsent,
    concurrency: flags.llmConcurrency,
    timeout: flags.llmTimeout,
    retries: flags.llmRetries,
    context: flags.llmContext,
    price: flags.llmPrice,
    maxCost: flags.maxCost,
    cache: flags.llmCache === false ? undefined : diskReplyCache(flags.llmCache),
    onUsage: usageReporter(),
  };
}

export function isPromptFile(prompt: string): boolean {
  return /\.(?:txt|md)$/i.test(prompt) || (!['default', 'paper'].includes(prompt) && existsSync(prompt));
}

async function readPrompt(prompt: string): Promise<string> {
  return isPromptFile(prompt) ? readTextFile(prompt) : prompt;
}

async function readExamples(path: string): Promise<LlmOptions['examples']> {
  const records = await loadRecords([path]);
  if (records.length > MOST_EXAMPLES) {
    throw new UsageError(
      `${path} has ${records.length} documents. Give at most ${MOST_EXAMPLES} examples: every request repeats them.`,
    );
  }
  return records.map(({ id, title, text, keywords }) => {
    if (!keywords?.length) throw new UsageError(`The example ${id} in ${path} has no keywords.`);
    return { title, text, keywords };
  });
}

function downloadReporter(model: string): (progress: DownloadProgress) => void {
  let bar: Progress | undefined;
  let shown = 0;
  return ({ file, loaded, total }) => {
    // The other files are a hundredth of the size.
    if (!file.includes('.onnx')) return;
    if (!bar) process.stderr.write(`Downloading ${model} (${Math.round(total / 1e6)} MB), for this first use only.\n`);
    bar ??= startProgress('MB');
    const megabytes = Math.floor(loaded / 1e6);
    bar.advance(megabytes - shown, loaded / total);
    shown = megabytes;
    if (loaded === total) bar.stop();
  };
}

/** Prints the bill as the process ends, so that a run that fails reports it too. */
function usageReporter(): (usage: Usage) => void {
  const total: Usage = { inputTokens: 0, outputTokens: 0 };
  let replies = 0;
  const report = () => {
    const cost = total.cost === undefined ? 'give --llm-price to see the cost' : dollars(total.cost);
    process.stderr.write(
      `llm: ${replies} new ${replies === 1 ? 'reply' : 'replies'}, ${total.inputTokens} tokens in, ${total.outputTokens} out; ${cost}\n`,
    );
  };
  return (usage) => {
    if (replies++ === 0) process.once('exit', report);
    addUsage(total, usage);
  };
}

function amount(value: string): number {
  if (!/^\$?(?:\d+\.?\d*|\.\d+)(?:e-\d+)?$/.test(value))
    throw new InvalidArgumentError('Give a number, such as 5 or 0.25.');
  return Number(value.replace('$', ''));
}

export function price(value: string): Price {
  const parts = value.split(/\s*,\s*/);
  if (parts.length !== 2) throw new InvalidArgumentError('Give two prices, for input and output, such as 0.15,0.60.');
  return { input: amount(parts[0]), output: amount(parts[1]) };
}
