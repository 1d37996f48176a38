import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Command, Option } from 'commander';
import { messageOf, UsageError } from 'keysift';
import { createInvitation, firstAdministratorLink } from './accounts/invitations.js';
import { type Config, readConfig, siteUrl } from './config.js';
import { backUp, restore } from './db/backup.js';
import { type Database, isPostgres, openDatabase } from './db/database.js';
import { openMigrated } from './db/migrate.js';
import { ROLES, type Role } from './db/tables.js';
import { Email } from './http/schemas.js';
import { createLog } from './operations/log.js';
import { portalPath } from './paths.js';

/** A file of its own, so that a later real start finds no fictional people. */
const DEMO_SETTINGS = { DATABASE_URL: portalPath('data/demo.db') };

/** For the person at the terminal. Standard output carries the log, which must hold no link. */
const say = (message: string) => console.error(message);

/** `npm start` moves to portal/, but a path was typed from wherever the user stands. */
const typedPath = (path: string) => resolve(process.env.INIT_CWD ?? '', path);

function settings(defaults = {}): Config {
  const config = readConfig({ ...defaults, ...process.env });
  return isPostgres(config.DATABASE_URL) ? config : { ...config, DATABASE_URL: typedPath(config.DATABASE_URL) };
}

/** npm passes a signal on to a process that has had it already, so later ones are ignored. */
function stopSignal(): Promise<void> {
  return new Promise((stop) => process.on('SIGINT', () => stop()).on('SIGTERM', () => stop()));
}

async function using(opening: Promise<Database>, work: (db: Database) => Promise<unknown>): Promise<void> {
  const db = await opening;
  await work(db).finally(() => db.destroy());
}

const program = new Command('npm start --').description('The keysift portal. Its settings are environment variables.');

program
  .command('serve', { isDefault: true })
  .description('run the web server (the default)')
  .option('--demo', 'load a fictional demonstration set into an empty portal')
  .action(async ({ demo }: { demo?: true }) => {
    const { portal, stop } = await (await import('./server.js')).startServer(settings(demo && DEMO_SETTINGS));
    const { config, db, log } = portal;
    const stopped = stopSignal();
    const links = demo ? await (await import('./demo/load.js')).loadDemo(portal) : {};
    const adminLink = await firstAdministratorLink(db, config);
    log.info({ host: config.HOST, port: config.PORT }, 'listening');
    say(`\nThe portal is at ${siteUrl(config)}\n`);
    for (const [who, link] of Object.entries({ 'the administrator': adminLink, ...links })) {
      if (link) say(`To become ${who}, open this one-time link and choose a password:\n  ${link}\n`);
    }
    await stopped;
    await stop();
    log.info('stopped');
  });

program
  .command('worker')
  .description('run queued jobs; needs REDIS_URL')
  .action(async () => {
    const config = settings();
    if (!config.REDIS_URL)
      throw new UsageError('A worker needs REDIS_URL. Without a queue, the server runs jobs itself.');
    const { startWorker } = await import('./jobs/queue.js');
    await using(openMigrated(config.DATABASE_URL), async (db) => {
      const worker = startWorker(config, db, createLog(config));
      await stopSignal();
      await worker.stop();
    });
  });

program
  .command('invite <email>')
  .description('print a one-time link that sets up an account')
  .addOption(new Option('--role <role>').choices(ROLES).default('admin'))
  .action(async (address: string, { role }: { role: Role }) => {
    const config = settings();
    const email = Email.safeParse(address).data;
    if (!email) throw new UsageError(`"${address}" is not an e-mail address.`);
    await using(openMigrated(config.DATABASE_URL), async (db) =>
      console.log(await createInvitation(db, config, { role, email })),
    );
  });

program
  .command('backup <file>')
  .description('write a snapshot of the database, while servers run')
  .action(async (file: string) => {
    const { DATABASE_URL } = settings();
    if (!isPostgres(DATABASE_URL) && !existsSync(DATABASE_URL))
      throw new UsageError(`There is no database at ${DATABASE_URL}.`);
    if (typedPath(file) === DATABASE_URL) throw new UsageError('That is the database itself. Name another file.');
    await using(openDatabase(DATABASE_URL), (db) => backUp(db, typedPath(file)));
    say(`Wrote ${typedPath(file)}. It holds personal data and password hashes, so keep it private.`);
  });

program
  .command('restore <file>')
  .description('fill an empty SQLite or PostgreSQL database from a snapshot')
  .action(async (file: string) => {
    const { DATABASE_URL } = settings();
    await using(openDatabase(DATABASE_URL), (db) => restore(db, DATABASE_URL, typedPath(file)));
    say('Restored. Everyone will have to sign in again.');
  });

// The database and uploads hold personal data, which other users of the machine should not read.
process.umask(0o077);
try {
  await program.parseAsync();
} catch (error) {
  say(messageOf(error) || String((error as NodeJS.ErrnoException).code));
  process.exitCode = error instanceof UsageError ? 2 : 1;
}
// A Redis client that cannot connect would keep the process alive.
process.exit();
