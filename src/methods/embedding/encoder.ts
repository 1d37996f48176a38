import { InputError } from '../../errors.js';
import { checkNumber } from '../params.js';
import { type Backend, DEFAULT_MAX_TOKENS, type EncoderOptions } from './options.js';
import { estimateTokens, type Piece, splitIntoPieces } from './pieces.js';
import { blend, normalize } from './vectors.js';

export type { EncoderOptions } from './options.js';
export { dot } from './vectors.js';

/** Turns texts into unit vectors, so that `dot` of two is their cosine. A text's vector never depends on its batch. */
export interface Encoder {
  /** Equal for encoders whose vectors can be compared. Store it beside any vectors that you keep. */
  readonly name: string;
  /** For short texts that recur. Vectors are cached and shared, so do not change them. */
  embedPhrases(phrases: readonly string[]): Promise<Float32Array[]>;
  /** For texts of any length: one that is too long is embedded in pieces, weighted by their lengths. */
  embedTexts(texts: readonly string[]): Promise<Float32Array[]>;
}

/** About 75 MB at 384 dimensions. */
const CACHED_PHRASES = 50_000;

export async function openEncoder(options: EncoderOptions = {}): Promise<Encoder> {
  const backend = await openBackend(options);
  const cache = new Map<string, Float32Array>();

  function piecesOf(text: string): Piece[] {
    // No tokeniser makes more than four tokens of a character, so a phrase need not be counted.
    if (text.length * 4 <= backend.maxTokens) return [{ text, tokens: 1 }];
    return splitIntoPieces(text, backend.maxTokens, backend.countTokens);
  }

  async function embedTexts(texts: readonly string[]): Promise<Float32Array[]> {
    if (texts.length === 0) return [];
    const split = texts.map(piecesOf);
    const distinct = [...new Set(split.flatMap((pieces) => pieces.map((piece) => piece.text)))];
    const vectors = checked(await backend.embed(distinct), distinct.length);
    const vectorOf = new Map(distinct.map((text, index) => [text, vectors[index]]));
    return split.map((pieces) =>
      blend(
        pieces.map((piece) => vectorOf.get(piece.text) as Float32Array),
        pieces.map((piece) => piece.tokens),
      ),
    );
  }

  async function embedPhrases(phrases: readonly string[]): Promise<Float32Array[]> {
    const known = phrases.map((phrase) => cache.get(phrase));
    const missing = [...new Set(phrases.filter((_, index) => !known[index]))];
    const fresh = new Map((await embedTexts(missing)).map((vector, index) => [missing[index], vector]));
    const vectors = phrases.map((phrase, index) => known[index] ?? (fresh.get(phrase) as Float32Array));
    // A Map keeps its order of insertion, so setting a phrase anew makes it the last to be dropped.
    phrases.forEach((phrase, index) => {
      cache.delete(phrase);
      cache.set(phrase, vectors[index]);
    });
    for (const phrase of cache.keys()) {
      if (cache.size <= CACHED_PHRASES) break;
      cache.delete(phrase);
    }
    return vectors;
  }

  return { name: backend.name, embedPhrases, embedTexts };
}

async function openBackend(options: EncoderOptions): Promise<Backend> {
  if (typeof options === 'string') return openBackend({ model: options });
  if (typeof options === 'function') return openBackend({ embed: options });
  checkNumber('encoder.maxTokens', options.maxTokens ?? DEFAULT_MAX_TOKENS, { min: 8, integer: true });
  if ('embed' in options) {
    const { embed, name = 'custom', maxTokens = DEFAULT_MAX_TOKENS } = options;
    return { name, maxTokens, countTokens: estimateTokens, embed };
  }
  if ('url' in options && options.url !== undefined)
    return openBackend((await import('./endpoint.js')).endpointEncoder(options));
  return (await import('./local.js')).openLocalModel(options);
}

function checked(vectors: ArrayLike<number>[], expected: number): Float32Array[] {
  if (!Array.isArray(vectors) || vectors.length !== expected) {
    throw new InputError(`The encoder must return an array of ${expected} vectors, one per text.`);
  }
  return vectors.map((values) => {
    const vector = normalize(new Float32Array(values));
    if (vector.length === 0 || vector.length !== vectors[0].length || vector.some(Number.isNaN)) {
      throw new InputError('The encoder must return vectors of finite numbers, all of one size.');
    }
    return vector;
  });
}
