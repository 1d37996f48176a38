const PAUSE_EVERY_MS = 100;

/** Awaited after each step of a long job, with the number of documents that the step finished. */
export type Step = (documents: number) => Promise<void> | undefined;

/** Reports each step, and now and then lets a page or a progress bar redraw. */
export function pace(total: number, report?: (done: number, total: number) => void): Step {
  let done = 0;
  let lastPause = performance.now();
  return (documents) => {
    done += documents;
    report?.(done, total);
    if (performance.now() - lastPause < PAUSE_EVERY_MS) return undefined;
    lastPause = performance.now();
    return new Promise((resolve) => setTimeout(resolve));
  };
}
