import { once } from 'node:events';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { afterAll, beforeAll, describe, inject } from 'vitest';
import { createInvitation } from '../src/accounts/invitations.js';
import { readConfig, siteUrl } from '../src/config.js';
import { startServer } from '../src/server.js';
import { Client } from './support/client.js';
import { createDatabase } from './support/services.js';

export const postgresUrl = inject('postgresUrl');

/** Files named *.api.test.ts run once on each database. */
export const describeApi = describe.skipIf(inject('wantsPostgres') && !postgresUrl);

export const HEAT_CALL = {
  title: 'Mapping urban heat islands',
  text: 'We want to map urban heat islands with thermal satellite imagery, and to learn where tree canopy would lower heat exposure. Urban heat islands harm older residents.',
  agency: 'Climate Office',
  state: 'open',
};
export const HEAT_INTERESTS = ['urban heat islands', 'tree canopy', 'thermal satellite imagery', 'heat exposure'];

export async function startTestPortal(settings = {}) {
  const database = await createDatabase(postgresUrl);
  const environment = { PORT: '0', RATE_LIMIT: '1000000', LOG_LEVEL: 'error', THREADS: '1', JOB_THREADS: '1' };
  const { portal, stop } = await startServer(readConfig({ ...environment, DATABASE_URL: database.url, ...settings }));
  const url = siteUrl(portal.config);
  let accounts = 0;
  return {
    portal,
    url,
    visitor: () => new Client(url),
    /** A signed-in client, with its account as `user`. */
    async account(role, { agency, name = `Test ${role} ${accounts + 1}`, profile } = {}) {
      const client = new Client(url);
      const link = await createInvitation(portal.db, portal.config, {
        role,
        agency,
        email: `${role}${++accounts}@example.org`,
      });
      const user = await client.accept(link, { name });
      if (profile) await client.ok(`PATCH /api/researchers/${user.researcherId}`, profile);
      return Object.assign(client, { user, profilePath: `/api/researchers/${user.researcherId}` });
    },
    stop: () => stop().then(database.drop),
  };
}

/** One portal for a whole suite. The object is filled before its first test. */
export function usePortal(settings = () => ({})) {
  const site = {};
  beforeAll(async () => void Object.assign(site, await startTestPortal(await settings())));
  afterAll(() => site.stop?.());
  return site;
}

/** A real SMTP server that keeps what it receives. */
export function useMailbox() {
  const mailbox = {
    mails: [],
    isRefusing: false,
    to: (address) => mailbox.mails.filter((mail) => mail.to.text === address),
  };
  const server = new SMTPServer({
    disabledCommands: ['AUTH', 'STARTTLS'],
    disableReverseLookup: true,
    onRcptTo: (_address, _session, done) => done(mailbox.isRefusing ? new Error('No') : undefined),
    onData: (stream, _, done) => simpleParser(stream).then((mail) => done(null, String(mailbox.mails.push(mail)))),
  });
  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    mailbox.settings = {
      SMTP_URL: `smtp://127.0.0.1:${server.server.address().port}`,
      MAIL_FROM: 'portal@example.org',
    };
  });
  afterAll(() => server.close());
  return mailbox;
}
