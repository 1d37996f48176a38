import type { Config } from '../config.js';
import type { Database } from '../db/database.js';
import type { Log } from '../operations/log.js';
import { repeat } from '../operations/repeat.js';
import { createRunner } from './runner.js';
import { waitingBatches } from './store.js';

export interface Scheduler {
  /** Says that a job has arrived. Without it, the job is found a moment later. */
  wake(): void;
  stop(): Promise<void>;
}

/** Runs jobs in the server's own threads. */
export function runJobsInServer(config: Config, db: Database, log: Log): Scheduler {
  const runner = createRunner(config, db, log);
  const lanes = Array.from({ length: config.JOB_THREADS }, () => {
    const lane = repeat('running a job', 1000, log, async () => {
      const [batch] = await waitingBatches(db, 1);
      if (!batch) return;
      await runner.run(batch);
      lane.runSoon();
    });
    return lane;
  });
  return {
    wake() {
      for (const lane of lanes) lane.runSoon();
    },
    stop: () => runner.stop(Promise.all(lanes.map((lane) => lane.stop()))),
  };
}
