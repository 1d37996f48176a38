import type { SingleBar } from 'cli-progress';

const DELAY_MS = 500;
const STEPS = 10_000;

export interface Progress {
  /** Counts finished items. `share`, from 0 to 1, says how far the job is where their total is not known. */
  advance(count?: number, share?: number): void;
  stop(): void;
}

/** Shows progress on standard error, if that is a terminal and the job lasts. `unit` is plural: "documents". */
export function startProgress(unit: string, total?: number): Progress {
  let bar: SingleBar | undefined;
  let isLoading = false;
  let isStopped = !process.stderr.isTTY;
  let done = 0;
  const started = Date.now();

  async function show(hasEnd: boolean) {
    isLoading = true;
    const { default: library } = await import('cli-progress');
    if (isStopped) return;
    const format = hasEnd ? `{bar} {percentage}%  {done} ${unit}, {eta_formatted} left` : `{done} ${unit}`;
    const options = { format, clearOnComplete: true, linewrap: true, barsize: 30, etaBuffer: 100 };
    bar = new library.SingleBar(options, library.Presets.shades_classic);
    bar.start(STEPS, 0, { done });
  }

  return {
    advance(count = 1, share = total ? (done + count) / total : undefined) {
      done += count;
      if (isStopped) return;
      if (!isLoading && Date.now() - started > DELAY_MS) void show(share !== undefined);
      bar?.update(Math.min(share ?? 0, 1) * STEPS, { done: done.toLocaleString('en') });
    },
    stop() {
      isStopped = true;
      bar?.stop();
    },
  };
}
