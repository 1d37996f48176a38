import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Database } from '../db/database.js';

export function createMetrics(db: Database) {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  const requests = new Histogram({
    name: 'keysift_http_request_duration_seconds',
    help: 'Time to answer a request',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.002, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30],
    registers,
  });
  new Gauge({
    name: 'keysift_jobs',
    help: 'Jobs in the database, by state',
    labelNames: ['state'],
    registers,
    async collect() {
      const counts = db.selectFrom('jobs').select(({ fn }) => ['state', fn.countAll<number>().as('count')]);
      const rows = await counts.groupBy('state').execute();
      this.reset();
      for (const { state, count } of rows) this.set({ state }, count);
    },
  });
  new Gauge({
    name: 'keysift_job_documents_waiting',
    help: 'Documents of running jobs that have no result yet',
    registers,
    async collect() {
      const jobs = await db.selectFrom('jobs').select(['total', 'finished']).where('state', '=', 'running').execute();
      this.set(jobs.reduce((sum, { total, finished }) => sum + total - finished, 0));
    },
  });
  return { registry, requests };
}
