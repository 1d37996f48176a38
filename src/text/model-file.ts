import { InputError } from '../errors.js';
import type { ModelLoader } from './language-pack.js';

/** What every file that keysift stores begins with. */
export interface ModelHeader {
  format: string;
  version: number;
  /** Of everything else in the file, so that damage is noticed and not turned into wrong results. */
  checksum: number;
}

type Numbers = Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Float32Array;

interface NumbersConstructor<Result> {
  new (buffer: ArrayBuffer): Result;
  BYTES_PER_ELEMENT: number;
}

/** Typed arrays are stored as base64, which any bundler carries and which loads far faster than JSON numbers. */
export function encodeNumbers(numbers: Numbers): string {
  const bytes = new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);
  let binary = '';
  for (let at = 0; at < bytes.length; at += 8192) binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(binary);
}

export function decodeNumbers<Result extends Numbers>(base64: string, Type: NumbersConstructor<Result>): Result {
  // Node's decoder is ten times faster than a loop that has not been compiled yet, which shows in every cold start.
  const bytes = globalThis.Buffer ? new Uint8Array(Buffer.from(base64, 'base64')) : bytesOf(atob(base64));
  return new Type(bytes.buffer);
}

function bytesOf(binary: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

function checksumOf(body: object): number {
  const bytes = new TextEncoder().encode(JSON.stringify(body));
  let sum = bytes.length;
  for (let i = 0; i < bytes.length; i++) sum = (Math.imul(sum, 31) + bytes[i]) | 0;
  return sum >>> 0;
}

export function sealModel<Body extends object>(format: string, version: number, body: Body): ModelHeader & Body {
  return { format, version, checksum: checksumOf(body), ...body };
}

/** Checks that a user's `file` is a whole `format` file that this release can read. */
export function openModel<Body>(file: unknown, format: string, version: number): Body {
  const { format: foundFormat, version: foundVersion, checksum, ...body } = Object(file) as Partial<ModelHeader>;
  if (foundFormat !== format) {
    const found = typeof foundFormat === 'string' ? `a ${foundFormat} file` : 'something else';
    throw new InputError(`Expected the parsed JSON of a ${format} file, but got ${found}.`);
  }
  if (typeof foundVersion === 'number' && foundVersion > version) {
    throw new InputError(
      `This ${format} file has format version ${foundVersion}, newer than this keysift reads (${version}). Upgrade keysift.`,
    );
  }
  if (foundVersion !== version || checksum !== checksumOf(body)) {
    throw new InputError(`This ${format} file is damaged or was edited: its checksum does not match. Build it again.`);
  }
  return body as Body;
}

const loaded = new WeakMap<ModelLoader, Promise<unknown>>();

/** Loads and decodes a shipped model once. Their checksums are checked by a test, not at every start. */
export function loadOnce<Body, Model>(loader: ModelLoader, decode: (body: Body) => Model): Promise<Model> {
  let model = loaded.get(loader);
  if (!model) {
    model = loader().then((file) => decode(file.default as Body));
    loaded.set(loader, model);
  }
  return model as Promise<Model>;
}
