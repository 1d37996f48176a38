import type { Log } from './log.js';

/** Runs `work` now, and again `intervalMs` after each run ends. A failure is logged and does not stop it. */
export function repeat(what: string, intervalMs: number, log: Log, work: () => Promise<unknown>) {
  let isStopped = false;
  let isWanted = false;
  let wake = () => {};
  const loop = (async () => {
    while (!isStopped) {
      isWanted = false;
      await work().catch((error) => log.error({ error }, `${what} failed`));
      if (isWanted) continue;
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        wake = resolve;
        timer = setTimeout(resolve, intervalMs);
      });
      clearTimeout(timer);
    }
  })();
  const runSoon = () => {
    isWanted = true;
    wake();
  };
  return {
    runSoon,
    /** Resolves when the run in hand has ended. */
    stop() {
      isStopped = true;
      runSoon();
      return loop;
    },
  };
}
