import type { Portal } from '../portal.js';
import { DAY_MS, timestamp } from '../values.js';
import { digestMail } from './messages.js';

const MAX_CALLS = 10;

/** Mails those who asked for it, at most once a week, the fitting calls that were published since their last digest. */
export async function sendDueDigests({ config, db, mailer, matching }: Portal, signal?: AbortSignal): Promise<void> {
  if (!config.SMTP_URL || !matching.isLoaded()) return;
  const due = await db
    .selectFrom('researchers')
    .select(['id', 'email', 'digestSentAt'])
    .where('wantsDigest', '=', 1)
    .where(({ eb, or }) => or([eb('digestSentAt', 'is', null), eb('digestSentAt', '<', timestamp(-7 * DAY_MS))]))
    .execute();

  for (const { id, email, digestSentAt } of due) {
    if (signal?.aborted) return;
    const matches = await matching.ask('opportunitiesFor', { id, top: MAX_CALLS, publishedAfter: digestSentAt });
    const ids = matches.filter(({ fit }) => fit !== 'weak').map((match) => match.id);
    if (ids.length === 0) continue;
    const calls = await db
      .selectFrom('opportunities')
      .select(['id', 'title', 'agency', 'deadline'])
      .where('id', 'in', ids)
      .execute();
    calls.sort((one, other) => ids.indexOf(one.id) - ids.indexOf(other.id));

    const researcher = db.updateTable('researchers').where('id', '=', id);
    // Of several servers, only the one whose update goes through sends the mail.
    const turn = await researcher
      .set({ digestSentAt: timestamp() })
      .where('digestSentAt', digestSentAt === null ? 'is' : '=', digestSentAt)
      .executeTakeFirstOrThrow();
    if (turn.numUpdatedRows === 0n) continue;
    if (!(await mailer.send(email, digestMail(config, calls)))) await researcher.set({ digestSentAt }).execute();
  }
}
