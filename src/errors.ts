/** A wrong call: an unknown option, method or value. The command exits with 2. */
export class UsageError extends Error {
  override name = 'UsageError';
}

/** A document, file or model that cannot be used as it is. The command exits with 1. */
export class InputError extends Error {
  override name = 'InputError';
}

/** Returns `value` if it is one of `choices`; otherwise throws an error that names it and them. */
export function oneOf<Choice extends string>(what: string, value: unknown, choices: readonly Choice[]): Choice {
  const choice = choices.find((candidate) => candidate === value);
  if (choice === undefined) {
    throw new UsageError(`Unknown ${what} ${JSON.stringify(value)}. Choose from: ${choices.join(', ') || '(none)'}.`);
  }
  return choice;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
