/** Your own encoder: one vector per text, all of one size. They need not be normalised. */
export type EmbedFunction = (texts: string[]) => ArrayLike<number>[] | Promise<ArrayLike<number>[]>;

export const precisions = ['fp32', 'q8'] as const;

export const poolings = ['mean', 'cls'] as const;

export interface DownloadProgress {
  file: string;
  /** In bytes. */
  loaded: number;
  total: number;
}

/** A sentence encoder in ONNX form, run on this machine by `@huggingface/transformers`. */
export interface LocalEncoderOptions {
  /** A Hugging Face id, or a folder. Without it, `Xenova/all-MiniLM-L6-v2`. */
  model?: string;
  /** Which of the model's weights to load. Without it, `fp32`. */
  precision?: (typeof precisions)[number];
  /** How the tokens' vectors become one. Without it, `mean`; BGE models want `cls`. */
  pooling?: (typeof poolings)[number];
  /** Longer texts are embedded in pieces. Without it, 256, or the model's limit where that is lower. */
  maxTokens?: number;
  /** Without it, one per core, up to 8. */
  threads?: number;
  /** Where downloads are kept. Without it, `models` in keysift's cache folder. */
  cacheDir?: string;
  /** Called while a model is being downloaded. */
  onDownload?: (progress: DownloadProgress) => void;
  /** The `@huggingface/transformers` module, for bundles, which cannot find it by name. */
  runtime?: object;
}

/** An OpenAI-compatible embeddings service. Texts are sent to it. */
export interface EndpointEncoderOptions {
  /** The base URL, such as `http://localhost:11434/v1`. */
  url: string;
  model: string;
  /** Without it, `KEYSIFT_ENCODER_API_KEY`, or the usual variable of the service at `url`. */
  apiKey?: string;
  /** Longer texts are embedded in pieces. Without it, 256, at an estimated four bytes a token. */
  maxTokens?: number;
}

export interface FunctionEncoderOptions {
  embed: EmbedFunction;
  /** What stored vectors know this encoder by. Without it, `custom`. */
  name?: string;
  /** Longer texts are embedded in pieces. Without it, 256, at an estimated four bytes a token. */
  maxTokens?: number;
}

/** A string is a hub id or a folder. */
export type EncoderOptions =
  string | EmbedFunction | LocalEncoderOptions | EndpointEncoderOptions | FunctionEncoderOptions;

export const defaultModel = 'Xenova/all-MiniLM-L6-v2';

/** Sentence encoders are trained on short passages, and blur longer ones even where they accept them. */
export const DEFAULT_MAX_TOKENS = 256;

/** What each kind of encoder provides. */
export interface Backend {
  name: string;
  maxTokens: number;
  countTokens(text: string): number;
  /** Texts of at most `maxTokens`, in any number. */
  embed: EmbedFunction;
}
