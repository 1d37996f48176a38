import { Unzip, UnzipInflate } from 'fflate';
import { tooLarge } from '../limits.js';

/** Deflate packs about 1,000 to 1 at most, so one step unpacks to 8 MB at most. */
const STEP_BYTES = 8192;

/** Unpacks the wanted parts of an Office file. It counts the bytes as they come, since a stated size can be false. */
export function unpack(bytes: Uint8Array, wanted: RegExp, limit: number): Map<string, Uint8Array[]> {
  const parts = new Map<string, Uint8Array[]>();
  let unpacked = 0;
  let failure: Error | undefined;
  const checkSize = (size: number) => {
    if (size > limit) failure = tooLarge('What it unpacks to', limit);
  };
  const zip = new Unzip((file) => {
    if (!wanted.test(file.name)) return;
    checkSize(unpacked + (file.originalSize ?? 0));
    const chunks: Uint8Array[] = [];
    parts.set(file.name, chunks);
    file.ondata = (error, chunk) => {
      failure ??= error ?? undefined;
      if (failure) return;
      chunks.push(chunk);
      unpacked += chunk.length;
      checkSize(unpacked);
    };
    file.start();
  });
  zip.register(UnzipInflate);
  for (let start = 0; start < bytes.length && !failure; start += STEP_BYTES) {
    zip.push(bytes.subarray(start, start + STEP_BYTES), start + STEP_BYTES >= bytes.length);
  }
  if (failure) throw failure;
  return parts;
}
