import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, messageOf } from '../errors.js';
import { type Encoder, type EncoderOptions, openEncoder } from '../methods/embedding/encoder.js';
import { cacheFolder } from '../methods/embedding/environment.js';
import { writeOutput } from './output.js';

/** Part of every file's name, so that another layout never reads these. */
const FORMAT_VERSION = 1;
/** An interrupted run loses at most this many texts' work. */
const TEXTS_PER_STEP = 64;

/** An encoder that keeps each text's vector on disk, so that an office's papers are embedded once and not at every run. */
export async function openCachedEncoder(
  options: EncoderOptions,
  { folder = cacheFolder('vectors') }: { folder?: string } = {},
): Promise<Encoder> {
  try {
    // Vectors tell what the texts are about, so they are for this user alone.
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new InputError(`Cannot keep vectors in ${folder}: ${messageOf(error)}. Set KEYSIFT_CACHE to another folder.`);
  }
  const encoder = await openEncoder(options);
  const pathOf = (text: string) =>
    join(folder, `${createHash('sha256').update(`${encoder.name}\0${text}`).digest('hex')}.v${FORMAT_VERSION}`);

  async function embedTexts(texts: readonly string[]): Promise<Float32Array[]> {
    const missing = [...new Set(texts)].filter((text) => !existsSync(pathOf(text)));
    while (missing.length > 0) {
      const step = missing.splice(0, TEXTS_PER_STEP);
      const vectors = await encoder.embedTexts(step);
      await Promise.all(step.map((text, at) => writeOutput(pathOf(text), new Uint8Array(vectors[at].slice().buffer))));
    }
    return texts.map((text) => new Float32Array(new Uint8Array(readFileSync(pathOf(text))).buffer));
  }
  return { ...encoder, embedTexts };
}
