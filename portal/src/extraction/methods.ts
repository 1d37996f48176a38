import { kindOf } from 'keysift';
import type { User } from '../accounts/schemas.js';
import type { Config } from '../config.js';
import { Refusal } from '../errors.js';
import { isStaff } from '../http/guard.js';

/** Why this caller cannot use a method here, if they cannot. */
export function obstacleTo(config: Config, method: string | undefined, user: User): string | undefined {
  const kind = kindOf(method);
  if (kind === 'embedding' && !config.EMBEDDINGS) return 'This server is not set up for embeddings (EMBEDDINGS).';
  if (kind === 'llm' && !config.LLM_MODEL) return 'This server is not set up for an LLM (LLM_MODEL).';
  // Anyone may sign up, and an LLM costs the operator money.
  if (kind === 'llm' && !isStaff(user)) return 'Only staff may use the LLM.';
  return undefined;
}

export function checkMethod(config: Config, method: string | undefined, user: User): void {
  const obstacle = obstacleTo(config, method, user);
  if (obstacle) throw new Refusal('invalid_request', obstacle);
}
