import type { Config } from '../config.js';
import type { Log } from '../operations/log.js';

/** Mail is plain text, so nothing that users type can become markup in it. */
export interface Mail {
  subject: string;
  text: string;
}

export async function createMailer({ SMTP_URL, MAIL_FROM }: Config, log: Log) {
  const timeouts = { connectionTimeout: 10_000, greetingTimeout: 10_000, socketTimeout: 20_000 };
  const transport = SMTP_URL && (await import('nodemailer')).createTransport({ url: SMTP_URL, ...timeouts });
  return {
    /** Returns whether the mail server took it, so that callers can tell the user to pass the news on themselves. */
    async send(address: string | null, mail: Mail): Promise<boolean> {
      if (!transport || !address) return false;
      try {
        await transport.sendMail({ from: MAIL_FROM, to: { name: '', address }, ...mail });
        return true;
      } catch (error) {
        log.error({ error }, 'mail failed');
        return false;
      }
    },
  };
}
