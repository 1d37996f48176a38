import { overloaded } from '../errors.js';

const LARGEST_BATCH = 32;

/** At the rate of the default method, this is a wait of well under a second. */
const MAX_WAITING_PER_LANE = 128;

/**
 * A message to a thread costs about as much as extracting an abstract, so requests that arrive while all `lanes` are
 * busy travel together. A request that finds a lane free leaves at once, and one that finds the queue full is refused.
 */
export function createBatcher<Input, Output>(lanes: number, runAll: (inputs: Input[]) => Promise<Output[]>) {
  const waiting: { input: Input; resolve(output: Output): void; reject(error: unknown): void }[] = [];
  let busyLanes = 0;

  async function drain(): Promise<void> {
    busyLanes++;
    while (waiting.length > 0) {
      const batch = waiting.splice(0, LARGEST_BATCH);
      try {
        const outputs = await runAll(batch.map(({ input }) => input));
        for (const [index, { resolve }] of batch.entries()) resolve(outputs[index]);
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    busyLanes--;
  }

  return (input: Input) =>
    new Promise<Output>((resolve, reject) => {
      if (waiting.length >= lanes * MAX_WAITING_PER_LANE) throw overloaded();
      waiting.push({ input, resolve, reject });
      if (busyLanes < lanes) void drain();
    });
}
