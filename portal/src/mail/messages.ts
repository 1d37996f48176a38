import { RESET_HOURS } from '../accounts/auth.js';
import { INVITATION_DAYS } from '../accounts/invitations.js';
import { type Config, siteUrl } from '../config.js';
import type { Mail } from './mailer.js';

interface Listed {
  id: string;
  title: string;
  agency: string;
  deadline: string | null;
}

const mail = (subject: string, ...paragraphs: (string | undefined)[]): Mail => ({
  subject,
  text: `${paragraphs.filter(Boolean).join('\n\n')}\n`,
});

const claimParagraph = (link: string) =>
  `A private profile has been prepared for you. Claim it to correct it, publish it or delete it:\n${link}`;

function describe(config: Config, { id, title, agency, deadline }: Listed): string {
  return `${title}\n${agency}${deadline ? `, deadline ${deadline}` : ''}\n${siteUrl(config)}/calls/${id}`;
}

export function resetMail({ SITE_NAME }: Config, link: string): Mail {
  return mail(
    `Reset your password for ${SITE_NAME}`,
    `Choose a new password here, within ${RESET_HOURS} hours:\n${link}`,
    'If you did not ask for this, do nothing: your password stays as it is.',
  );
}

export function accountInvitationMail({ SITE_NAME }: Config, link: string, hasProfile: boolean): Mail {
  return mail(
    `You are invited to ${SITE_NAME}`,
    `${SITE_NAME} brings calls for research and researchers together.`,
    hasProfile ? claimParagraph(link) : `Set up your account here:\n${link}`,
    `The link works once, within ${INVITATION_DAYS} days.`,
  );
}

export function callInvitationMail(config: Config, call: Listed, sender: string, claimLink?: string): Mail {
  return mail(
    `Invitation: ${call.title}`,
    `${sender} invites you to answer this call on ${config.SITE_NAME}:`,
    describe(config, call),
    claimLink && claimParagraph(claimLink),
  );
}

export function digestMail(config: Config, calls: Listed[]): Mail {
  return mail(
    `${calls.length === 1 ? 'A new call fits' : `${calls.length} new calls fit`} your work`,
    ...calls.map((call) => describe(config, call)),
    `You asked ${config.SITE_NAME} for this weekly digest. Turn it off here:\n${siteUrl(config)}/profile`,
  );
}
