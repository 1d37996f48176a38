import { cacheFolder } from './environment.js';
import { type Backend, defaultMaxTokens, defaultModel, type LocalEncoderOptions } from './options.js';
import { loadRuntime, type Runtime } from './runtime.js';

const tokensPerBatch = 512;

export async function openLocalModel(options: LocalEncoderOptions): Promise<Backend> {
  const { model = defaultModel, precision = 'fp32', cacheDir = cacheFolder('models') } = options;
  const runtime = (options.runtime as Runtime | undefined) ?? (await loadRuntime());
  const [tokenizer, network] = await Promise.all([
    runtime.AutoTokenizer.from_pretrained(model, { cache_dir: cacheDir }),
    runtime.AutoModel.from_pretrained(model, { cache_dir: cacheDir, dtype: precision }),
  ]);

  async function embedBatch(rows: number[][]): Promise<Float32Array[]> {
    const width = rows[0].length;
    const tensor = (data: BigInt64Array) => new runtime.Tensor('int64', data, [rows.length, width]);
    const ids = BigInt64Array.from(rows.flat(), BigInt);
    const output = await network({
      input_ids: tensor(ids),
      attention_mask: tensor(new BigInt64Array(ids.length).fill(1n)),
    });
    const states = output.last_hidden_state.data;
    const size = states.length / ids.length;
    return rows.map((_, row) => {
      const sum = new Float32Array(size);
      for (let at = row * width * size; at < (row + 1) * width * size; at += size) {
        for (let i = 0; i < size; i++) sum[i] += states[at + i];
      }
      return sum;
    });
  }

  async function embed(texts: string[]): Promise<Float32Array[]> {
    const rows = texts.map((text) => tokenizer.encode(text));
    const byLength: number[][] = [];
    for (const [index, row] of rows.entries()) {
      byLength[row.length] ??= [];
      byLength[row.length].push(index);
    }
    const vectors = new Array<Float32Array>(texts.length);
    for (const indexes of Object.values(byLength)) {
      const step = Math.ceil(tokensPerBatch / rows[indexes[0]].length);
      for (let start = 0; start < indexes.length; start += step) {
        const batch = indexes.slice(start, start + step);
        for (const [row, vector] of (await embedBatch(batch.map((index) => rows[index]))).entries()) {
          vectors[batch[row]] = vector;
        }
      }
    }
    return vectors;
  }

  return {
    name: `${model} ${precision}`,
    maxTokens: options.maxTokens ?? defaultMaxTokens,
    countTokens: (text) => tokenizer.encode(text, { add_special_tokens: false }).length,
    embed,
  };
}
