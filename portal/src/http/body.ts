import type { IncomingMessage } from 'node:http';
import type { FileBytes } from 'keysift/node';
import pLimit from 'p-limit';
import type { z } from 'zod';
import { overloaded, Refusal } from '../errors.js';
import type { Portal } from '../portal.js';

const MAX_JSON_MB = 5;
const MAX_ARRIVING_UPLOADS = 16;
const UPLOAD_SILENCE_MS = 30_000;

/** A request's bytes, refused as soon as they are known to pass the limit. */
export async function* bodyChunks(incoming: IncomingMessage, limitMb: number): AsyncGenerator<Buffer> {
  const check = (bytes: number) => {
    if (bytes > limitMb * 1e6) throw new Refusal('too_large', `The request is over the limit of ${limitMb} MB.`);
  };
  if (incoming.headers['content-type']?.startsWith('multipart/')) {
    throw new Refusal('unsupported_type', 'Send the content itself as the body (curl --data-binary), not a form.');
  }
  check(Number(incoming.headers['content-length']));
  let received = 0;
  try {
    // The socket must outlive a refusal, or the caller would never read it.
    for await (const chunk of incoming.iterator({ destroyOnReturn: false })) {
      received += chunk.length;
      check(received);
      yield chunk;
    }
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal('invalid_request', 'The request was cut short.');
  }
}

async function readBody(incoming: IncomingMessage, limitMb: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of bodyChunks(incoming, limitMb)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

export async function readJson(incoming: IncomingMessage): Promise<unknown> {
  const bytes = await readBody(incoming, MAX_JSON_MB);
  try {
    return bytes.length === 0 ? {} : JSON.parse(bytes.toString());
  } catch {
    throw new Refusal('invalid_request', 'The body is not valid JSON.');
  }
}

const uploads = pLimit(MAX_ARRIVING_UPLOADS);

export async function readUpload(call: {
  portal: Portal;
  incoming: IncomingMessage;
  query: { filename: string };
}): Promise<FileBytes> {
  if (uploads.activeCount >= uploads.concurrency) throw overloaded();
  const { incoming, portal } = call;
  // A stalled upload would hold its place for as long as a job's may take.
  incoming.setTimeout(UPLOAD_SILENCE_MS, () => incoming.destroy());
  const bytes = await uploads(() => readBody(incoming, portal.config.MAX_UPLOAD_MB)).finally(() =>
    incoming.socket?.setTimeout(0),
  );
  if (bytes.length === 0) throw new Refusal('unreadable', 'The file is empty.');
  return { name: call.query.filename, bytes };
}

export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const fields = parsed.error.issues.slice(0, 20).map(({ path, message }) => ({ path: path.join('.'), message }));
  const sentences = fields.map(({ path, message }) => (path ? `${path}: ${message}.` : `${message}.`));
  throw new Refusal('invalid_request', sentences.join(' '), { fields });
}
