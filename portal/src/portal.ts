import { createApiKeys } from './accounts/api-keys.js';
import { createAuth } from './accounts/auth.js';
import type { Config } from './config.js';
import { openMigrated } from './db/migrate.js';
import { createLimits } from './http/limits.js';
import { runJobsInServer } from './jobs/in-server.js';
import { createMailer } from './mail/mailer.js';
import { startMatching } from './matches/matching.js';
import { createLog } from './operations/log.js';
import { createMetrics } from './operations/metrics.js';
import { startAnalysis } from './threads/analysis.js';

/** Everything that routes work with. */
export type Portal = Awaited<ReturnType<typeof openPortal>>;

export async function openPortal(config: Config) {
  const log = createLog(config);
  const db = await openMigrated(config.DATABASE_URL);
  const limits = createLimits(config);
  const keys = createApiKeys(db);
  // Whoever resets a password may be taking the account back, so its keys go with its sessions.
  const auth = await createAuth(config, db, limits, async (userId) => void (await keys.revoke(userId)));
  const startScheduler = config.REDIS_URL ? (await import('./jobs/queue.js')).dispatchJobs : runJobsInServer;
  return {
    config,
    log,
    db,
    limits,
    keys,
    auth,
    mailer: await createMailer(config, log),
    metrics: createMetrics(db),
    analysis: startAnalysis(config),
    matching: startMatching(config, log),
    scheduler: startScheduler(config, db, log),
  };
}

export async function closePortal({ scheduler, matching, analysis, db }: Portal): Promise<void> {
  await Promise.all([scheduler.stop(), matching.close(), analysis.close()]);
  await db.destroy();
}
