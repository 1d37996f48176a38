import { isAscii, isUtf8 } from 'node:buffer';
import { InputError, UsageError } from '../errors.js';

const SAMPLE_BYTES = 100_000;

/** Turns bytes into text. ASCII says nothing of an encoding, so the choice waits for the first chunk with more. */
export async function* decode(bytes: AsyncIterable<Uint8Array>, encoding?: string): AsyncGenerator<string> {
  let decoder = encoding === undefined ? undefined : await decoderFor(encoding);
  let undecided: Uint8Array = Buffer.alloc(0);
  for await (const chunk of bytes) {
    if (decoder) {
      yield decoder.decode(chunk, { stream: true });
    } else if (undecided.length === 0 && isAscii(chunk)) {
      yield Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length).toString('latin1');
    } else {
      undecided = Buffer.concat([undecided, chunk]);
      if (undecided.length < SAMPLE_BYTES && !isUtf8(undecided)) continue;
      // The sample must not end inside a character.
      const end = undecided.length < SAMPLE_BYTES ? undefined : undecided.findLastIndex((byte) => byte >> 6 !== 0b10);
      decoder = await detect(undecided.subarray(0, end));
      yield decoder.decode(undecided, { stream: true });
    }
  }
  yield decoder ? decoder.decode() : (await detect(undecided)).decode(undecided);
}

async function detect(sample: Uint8Array): Promise<TextDecoder> {
  // Most files are UTF-8, and the two libraries take longer to load than an abstract takes to process.
  if (isUtf8(sample)) return new TextDecoder();
  const { default: chardet } = await import('chardet');
  return decoderFor(chardet.detect(sample) ?? '').catch(() => {
    throw new InputError('Its encoding is not one that can be read. Save it as UTF-8.');
  });
}

async function decoderFor(label: string): Promise<TextDecoder> {
  const { TextDecoder, normalizeEncoding } = await import('@exodus/bytes/encoding.js');
  if (!normalizeEncoding(label)) {
    throw new UsageError(`Unknown encoding "${label}". Use a label such as utf-8, utf-16le or windows-1252.`);
  }
  return new TextDecoder(label);
}
