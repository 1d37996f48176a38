import { InputError, messageOf } from '../../errors.js';

/** The part of `@huggingface/transformers` that is used here. It is optional, so its own types may be missing. */
export interface Runtime {
  Tensor: new (type: 'int64', data: BigInt64Array, dims: number[]) => object;
  AutoTokenizer: { from_pretrained(model: string, options: object): Promise<Tokenizer> };
  AutoModel: { from_pretrained(model: string, options: object): Promise<Network> };
}

export interface Tokenizer {
  model_max_length?: number;
  encode(text: string, options?: { add_special_tokens: boolean }): number[];
}

export type Network = (inputs: Record<string, object>) => Promise<Record<string, { data: Float32Array }>>;

const RUNTIME_NAME = '@huggingface/transformers';

// In a clone of keysift, where it is an optional peer, npm installs it only with --save-prod.
const INSTALL_COMMAND = `ONNXRUNTIME_NODE_INSTALL=skip npm install --save-prod ${RUNTIME_NAME}`;

export async function loadRuntime(name = RUNTIME_NAME): Promise<Runtime> {
  try {
    // The name is a variable so that bundlers leave the import alone.
    return await import(/* @vite-ignore */ /* webpackIgnore: true */ name);
  } catch (cause) {
    const isMissing = (cause as { code?: string }).code === 'ERR_MODULE_NOT_FOUND';
    const reason = isMissing ? '' : `, which failed to load (${messageOf(cause)})`;
    throw new InputError(
      `Running an encoder needs ${RUNTIME_NAME}${reason}. Install it beside keysift (add -g if keysift is global):\n  ${INSTALL_COMMAND}`,
      { cause },
    );
  }
}
