import { z } from 'zod';
import { ROLES } from '../db/tables.js';
import { requiredText } from '../http/schemas.js';

export const MIN_PASSWORD = 10;

export const Name = requiredText(200);
export const Agency = requiredText(200);
export const Password = z.string().max(128);
export const NewPassword = Password.min(MIN_PASSWORD, `Use at least ${MIN_PASSWORD} characters`);

export const User = z
  .object({
    id: z.string(),
    name: z.string(),
    email: z.string(),
    role: z.enum(ROLES),
    agency: z.string().nullable(),
    researcherId: z.string().nullable(),
  })
  .meta({ id: 'User' });

export type User = z.output<typeof User>;

export const ApiKey = z
  .object({ id: z.string(), name: z.string(), hint: z.string().describe('How it ends'), createdAt: z.string() })
  .meta({ id: 'ApiKey' });

export const Invitation = z
  .object({
    id: z.string(),
    email: z.string().nullable(),
    role: z.enum(ROLES),
    agency: z.string().nullable(),
    researcherId: z.string().nullable(),
    expiresAt: z.string(),
  })
  .meta({ id: 'Invitation' });

export const InvitationPreview = Invitation.extend({ profileName: z.string().nullable(), hasAccount: z.boolean() });

export const OneTimeLink = z
  .object({ link: z.string(), mailed: z.boolean().describe('If false, pass the link on yourself') })
  .meta({ id: 'OneTimeLink' });
