import pino from 'pino';
import type { Config } from '../config.js';

export type Log = pino.Logger;

/** JSON lines on standard output. Errors' messages can quote a document or an address, so only `debug` keeps them. */
export function createLog({ LOG_LEVEL }: Config): Log {
  const describeError = (error: NodeJS.ErrnoException) => ({
    type: error.name,
    code: error.code,
    message: LOG_LEVEL === 'debug' ? error.message : undefined,
    frames: error.stack?.replace(error.message, '').match(/(?<=^ +at ).*/gm),
  });
  return pino(
    {
      level: LOG_LEVEL,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      serializers: { error: describeError },
    },
    pino.destination({ sync: false }),
  );
}
