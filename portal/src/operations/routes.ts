import { z } from 'zod';
import { siteUrl } from '../config.js';
import { Refusal } from '../errors.js';
import { route } from '../http/route.js';

const Status = z.object({ status: z.literal('ok') });

export const Site = z
  .object({ name: z.string(), url: z.string(), signUp: z.boolean(), mail: z.boolean() })
  .meta({ id: 'Site' });

export const operationRoutes = [
  route(
    { endpoint: 'GET /healthz', access: 'probe', summary: 'Whether the process is alive', returns: Status },
    async () => ({ status: 'ok' as const }),
  ),
  route(
    {
      endpoint: 'GET /readyz',
      access: 'probe',
      summary: 'Whether the database answers and the matching index is loaded',
      returns: Status,
    },
    async ({ portal: { db, matching } }) => {
      const revision = await db
        .selectFrom('revision')
        .select('latest')
        .executeTakeFirst()
        .catch(() => undefined);
      if (!revision) throw new Refusal('unavailable', 'The database does not answer.');
      matching.requireLoaded();
      return { status: 'ok' as const };
    },
  ),
  route(
    {
      endpoint: 'GET /metrics',
      access: 'monitor',
      summary: 'Prometheus metrics',
      produces: 'text/plain',
    },
    async ({ portal: { metrics } }) =>
      new Response(await metrics.registry.metrics(), { headers: { 'content-type': metrics.registry.contentType } }),
  ),
  route(
    { endpoint: 'GET /api/site', access: 'anyone', summary: 'How this portal is set up', returns: Site },
    async ({ portal: { config } }) => ({
      name: config.SITE_NAME,
      url: siteUrl(config),
      signUp: config.SIGN_UP,
      mail: config.SMTP_URL !== undefined,
    }),
  ),
];
