import { accessSync, constants, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, messageOf } from '../errors.js';
import { cacheFolder } from '../methods/embedding/environment.js';
import type { ReplyCache } from '../methods/llm/options.js';
import { writeOutput } from './output.js';

/** Keeps each reply in a file of its own, so that a crash loses none and several runs can share the folder. */
export function diskReplyCache(folder = cacheFolder('replies')): ReplyCache {
  try {
    // Replies tell what the documents are about, so they are for this user alone.
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw new InputError(`Cannot keep replies in ${folder}: ${messageOf(error)}. Name another folder for the cache.`);
  }
  const pathOf = (key: string) => join(folder, `${key}.json`);
  return {
    get: (key) => (existsSync(pathOf(key)) ? readFileSync(pathOf(key), 'utf8') : undefined),
    // The reply is paid for, so a full disk must not fail its document.
    set: (key, reply) =>
      writeOutput(pathOf(key), reply).catch((error) =>
        process.emitWarning(`A reply was not kept: ${messageOf(error)}`),
      ),
  };
}
