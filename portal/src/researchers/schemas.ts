import { z } from 'zod';
import { Name } from '../accounts/schemas.js';
import { requiredText, text } from '../http/schemas.js';

export const MAX_INTERESTS = 100;
export const MAX_PUBLICATIONS = 3000;

export const Interest = requiredText(200);

export const Profile = z
  .object({
    id: z.string(),
    name: z.string(),
    affiliation: z.string(),
    bio: z.string(),
    interests: z.array(z.string()),
    isPublic: z.boolean(),
    isClaimed: z.boolean().describe('False for an imported profile that has no account yet'),
    isFictional: z.boolean(),
    canEdit: z.boolean(),
    email: z.string().nullable().optional().describe('For its owner and for staff'),
    wantsDigest: z.boolean().optional().describe('For its owner and for administrators'),
    rejectedInterests: z.array(z.string()).optional().describe('For its owner and for administrators'),
  })
  .meta({ id: 'Researcher' });

export type Profile = z.output<typeof Profile>;

export const ProfileChanges = z
  .strictObject({
    name: Name,
    affiliation: text(300),
    bio: text(5000),
    interests: z.array(Interest).max(MAX_INTERESTS),
    isPublic: z.boolean().describe('Only its owner can make it public'),
    wantsDigest: z.boolean().describe('Only its owner can turn it on'),
  })
  .partial();

export const NewPublication = z.object({
  title: requiredText(1000),
  text: text(50_000).default('').describe('The abstract'),
  year: z.int().min(1000).max(2200).nullable().default(null),
  keywords: z.array(requiredText(1000)).max(200).default([]),
});

export type NewPublication = z.output<typeof NewPublication>;

export const Publication = z
  .object({
    id: z.string(),
    title: z.string(),
    text: z.string(),
    year: z.int().nullable(),
    keywords: z.array(z.string()),
  })
  .meta({ id: 'Publication' });

export const Suggestion = z.object({ phrase: z.string(), score: z.number(), publications: z.int() });
