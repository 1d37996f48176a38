import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { UsageError } from 'keysift';
import type { Config } from './config.js';
import { createApp } from './http/app.js';
import { removeAbandonedUploads } from './jobs/submit.js';
import { sendDueDigests } from './mail/digest.js';
import { repeat } from './operations/repeat.js';
import { closePortal, openPortal, type Portal } from './portal.js';
import { timestamp } from './values.js';

const DRAIN_MS = 20_000;
const HOUSEKEEPING_MS = 15 * 60_000;

export async function startServer(settings: Config): Promise<{ portal: Portal; stop(): Promise<void> }> {
  // Idle connections outlast a proxy's (60 s is usual), and a large collection has time to arrive.
  const server = createServer({ keepAliveTimeout: 65_000, requestTimeout: 3_600_000, headersTimeout: 30_000 });
  // The port is taken first, because links need it and PORT=0 leaves it to the system.
  await once(server.listen({ port: settings.PORT, host: settings.HOST, backlog: 4096 }), 'listening').catch((error) => {
    throw error.code === 'EADDRINUSE' ? new UsageError(`Port ${settings.PORT} is in use. Set PORT to another.`) : error;
  });
  const opening = openPortal({ ...settings, PORT: (server.address() as AddressInfo).port });
  const app = opening.then(createApp);
  server.on(
    'request',
    getRequestListener(async (request, bindings) => (await app).fetch(request, bindings)),
  );
  await app.catch((error) => {
    server.close();
    throw error;
  });
  const portal = await opening;
  await portal.analysis.warmUp();

  const stopping = new AbortController();
  const housekeeping = repeat('housekeeping', HOUSEKEEPING_MS, portal.log, async () => {
    await portal.db.deleteFrom('invitations').where('expiresAt', '<', timestamp()).execute();
    await removeAbandonedUploads(portal.db);
    await sendDueDigests(portal, stopping.signal);
  });
  return {
    portal,
    async stop() {
      stopping.abort();
      await Promise.all([drain(server), housekeeping.stop()]);
      await closePortal(portal);
    },
  };
}

/** Takes no new connection, and lets the requests in hand finish. */
async function drain(server: Server): Promise<void> {
  server.prependListener('request', (_, response) => response.setHeader('connection', 'close'));
  const sweep = setInterval(() => server.closeIdleConnections(), 50);
  const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await once(server.close(), 'close');
  clearInterval(sweep);
  clearTimeout(deadline);
}
