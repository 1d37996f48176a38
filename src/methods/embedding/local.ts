import { InputError, messageOf, oneOf } from '../../errors.js';
import { checkNumber } from '../params.js';
import { cacheFolder } from './environment.js';
import {
  type Backend,
  DEFAULT_MAX_TOKENS,
  defaultModel,
  type LocalEncoderOptions,
  poolings,
  precisions,
} from './options.js';
import { loadRuntime, type Network, type Runtime, type Tokenizer } from './runtime.js';

/** Below this, reading the weights dominates; above it, the activations outgrow the processor's cache. */
const TOKENS_PER_BATCH = 720;
/** More threads than this spend their time waiting for each other on a model this small. */
const MOST_THREADS = 8;
/** Room for the start and end tokens, and for a tokeniser that counts a whole as more than its parts. */
const RESERVED_TOKENS = 16;

const HUB_ID = /^\w[\w.-]*(?:\/\w[\w.-]*)?$/;

interface Model {
  runtime: Runtime;
  tokenizer: Tokenizer;
  network: Network;
}

/** Loading takes far longer than embedding a document, so extractors share what is loaded. */
const loaded = new Map<string, Promise<Model>>();

export async function openLocalModel(options: LocalEncoderOptions): Promise<Backend> {
  const { model: source = defaultModel, threads, cacheDir, maxTokens = DEFAULT_MAX_TOKENS } = options;
  const precision = oneOf('precision', options.precision ?? 'fp32', precisions);
  const pooling = oneOf('pooling', options.pooling ?? 'mean', poolings);
  const key = JSON.stringify([source, precision, threads, cacheDir]);
  const loading = loaded.get(key) ?? loadModel(source, { ...options, precision });
  loaded.set(key, loading);
  loading.catch(() => loaded.delete(key));
  const model = await loading;

  async function embed(texts: string[]): Promise<Float32Array[]> {
    const rows = texts.map((text) => model.tokenizer.encode(text));
    const vectors = new Array<Float32Array>(texts.length);
    // An 8-bit model scales its activations by the whole batch, so there a text's neighbours would change its vector.
    for (const batch of batchesOfOneLength(rows, precision === 'q8' ? 1 : TOKENS_PER_BATCH)) {
      const embedded = await embedRows(
        model,
        batch.map((index) => rows[index]),
        pooling,
      );
      for (const [place, index] of batch.entries()) vectors[index] = embedded[place];
    }
    return vectors;
  }

  return {
    name: `${source} ${precision} ${pooling}`,
    maxTokens: Math.min(maxTokens, (model.tokenizer.model_max_length ?? Infinity) - RESERVED_TOKENS),
    countTokens: (text) => model.tokenizer.encode(text, { add_special_tokens: false }).length,
    embed,
  };
}

/** Rows of one length need no padding, which would be a third of the work and would tie a vector to its batch. */
function batchesOfOneLength(rows: number[][], tokens: number): number[][] {
  const batches: number[][] = [];
  const filling = new Map<number, number[]>();
  for (const [index, { length }] of rows.entries()) {
    const batch = filling.get(length) ?? [];
    if (batch.push(index) === 1) batches.push(batch);
    filling.set(length, batch.length * length < tokens ? batch : []);
  }
  return batches;
}

async function embedRows({ runtime, network }: Model, rows: number[][], pooling: string): Promise<Float32Array[]> {
  const width = rows[0].length;
  const ids = BigInt64Array.from(rows.flat(), BigInt);
  const tensor = (data: BigInt64Array) => new runtime.Tensor('int64', data, [rows.length, width]);
  const output = await network({
    input_ids: tensor(ids),
    attention_mask: tensor(new BigInt64Array(ids.length).fill(1n)),
  });
  const states = (output.last_hidden_state ?? output.token_embeddings)?.data;
  if (!states) throw new InputError('That model is no sentence encoder: it gives no vectors for its tokens.');
  const size = states.length / ids.length;
  return rows.map((_, row) => {
    const sum = new Float32Array(size);
    for (let token = 0; token < (pooling === 'cls' ? 1 : width); token++) {
      const offset = (row * width + token) * size;
      for (let i = 0; i < size; i++) sum[i] += states[offset + i];
    }
    return sum;
  });
}

async function loadModel(source: string, options: LocalEncoderOptions): Promise<Model> {
  const { cacheDir = cacheFolder('models'), onDownload } = options;
  const folder = existingFolder(source);
  if (!folder && !HUB_ID.test(source))
    throw new InputError(`The encoder ${source} is neither a folder nor a Hugging Face id.`);
  const runtime = (options.runtime as Runtime | undefined) ?? (await loadRuntime());
  const cores = globalThis.process?.getBuiltinModule?.('os').availableParallelism() ?? 1;
  const session = {
    intraOpNumThreads: checkNumber('encoder.threads', options.threads ?? Math.min(cores, MOST_THREADS), {
      min: 1,
      integer: true,
    }),
    // Batches differ in shape, so plans for their memory would only pile up.
    enableMemPattern: false,
    // Spinning gains nothing on idle cores, and costs over half the speed on shared ones.
    extra: { session: { intra_op: { allow_spinning: '0' } } },
  };
  const load = async (path: string, settings: object = {}): Promise<Model> => {
    // The network goes first: its errors name the missing file, and the tokeniser's do not.
    const network = await runtime.AutoModel.from_pretrained(path, {
      ...settings,
      dtype: options.precision,
      session_options: session,
    });
    return { runtime, network, tokenizer: await runtime.AutoTokenizer.from_pretrained(path, settings) };
  };
  const download = () =>
    load(source, {
      cache_dir: cacheDir,
      progress_callback: (event: { status: string; file: string; loaded: number; total: number }) => {
        if (event.status === 'progress') onDownload?.({ file: event.file, loaded: event.loaded, total: event.total });
      },
    });

  // Given a hub id, the runtime asks the hub even when it has every file. Given the copy's folder, it works offline.
  const copy = existingFolder(`${cacheDir}/${source}`);
  try {
    return await (folder ? load(folder) : copy ? load(copy).catch(download) : download());
  } catch (cause) {
    const advice = folder
      ? 'The folder must hold config.json, tokenizer.json, tokenizer_config.json and onnx/model.onnx.'
      : `Name a folder, or a Hugging Face model with ONNX weights, such as ${defaultModel}. Its first use needs the network, and downloads it to ${cacheDir}.`;
    throw new InputError(`Cannot load the encoder ${source} (${messageOf(cause)}). ${advice}`, { cause });
  }
}

/** Its absolute path, which the runtime cannot mistake for a hub id. A browser has no folders. */
function existingFolder(path: string): string | undefined {
  const files = globalThis.process?.getBuiltinModule?.('fs');
  return files?.existsSync(path) ? files.realpathSync(path) : undefined;
}
