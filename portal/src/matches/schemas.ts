import { z } from 'zod';
import { DECISIONS } from '../db/tables.js';
import { OpportunitySummary } from '../opportunities/schemas.js';
import { Profile } from '../researchers/schemas.js';

export const Match = z.object({
  score: z.number().describe('From 0 to 1, and the same in both directions'),
  fit: z.enum(['strong', 'possible', 'weak']),
  reasons: z.array(
    z.object({
      source: z.enum(['interest', 'publication']),
      title: z.string(),
      year: z.int().optional(),
      phrases: z.array(z.string()),
    }),
  ),
});

export const Candidate = Match.extend({
  researcher: Profile,
  decision: z.enum(DECISIONS).nullable(),
  interest: z.object({ note: z.string() }).nullable().describe('The interest that they declared'),
}).meta({ id: 'Candidate' });

export type Candidate = z.output<typeof Candidate>;

export const Matches = z.object({ items: z.array(Candidate), nobodyFits: z.boolean() });

export const Team = z.object({
  members: z.array(Candidate.extend({ topics: z.array(z.string()) })),
  uncovered: z.array(z.string()).describe('The call’s topics that no member covers'),
});

export const FittingCall = Match.extend({ opportunity: OpportunitySummary }).meta({ id: 'FittingCall' });

export const Involvement = z.object({
  opportunity: OpportunitySummary,
  isInvited: z.boolean(),
  isInterested: z.boolean(),
});

export const USUAL_TOP = 10;

export const TopQuery = z.object({ top: z.coerce.number().int().min(1).max(200).default(USUAL_TOP) });
