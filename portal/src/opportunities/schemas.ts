import { z } from 'zod';
import { Agency } from '../accounts/schemas.js';
import { STATES } from '../db/tables.js';
import { Keyphrase } from '../extraction/schemas.js';
import { requiredText, text } from '../http/schemas.js';

const MAX_CALL_CHARACTERS = 300_000;

export const OpportunityFields = z.strictObject({
  title: requiredText(500),
  text: text(MAX_CALL_CHARACTERS),
  agency: Agency,
  url: z
    .url({ protocol: /^https?$/, error: 'Give an address that starts with https:// or http://' })
    .max(2000)
    .nullable()
    .describe('Shown as a link, and never fetched'),
  deadline: z.iso.date('Give a date as YYYY-MM-DD').nullable().describe('Its last open day, in the server’s time zone'),
  state: z.enum(STATES),
});

export type OpportunityFields = z.output<typeof OpportunityFields>;

export const NewOpportunity = OpportunityFields.extend({
  text: OpportunityFields.shape.text.default(''),
  agency: Agency.optional().describe('Without it, the caller’s agency'),
  url: OpportunityFields.shape.url.default(null),
  deadline: OpportunityFields.shape.deadline.default(null),
  state: OpportunityFields.shape.state.default('draft'),
});

export const CallKeyphrase = Keyphrase.extend({ isAdded: z.boolean().describe('Chosen by staff, not extracted') });

export type CallKeyphrase = z.output<typeof CallKeyphrase>;

export const OpportunitySummary = z
  .object({
    id: z.string(),
    title: z.string(),
    agency: z.string(),
    deadline: z.string().nullable(),
    state: z.enum(STATES).describe('An open call whose deadline has passed is closed'),
    excerpt: z.string(),
    topics: z.array(z.string()),
    isFictional: z.boolean(),
    canManage: z.boolean(),
  })
  .meta({ id: 'OpportunitySummary' });

export type OpportunitySummary = z.output<typeof OpportunitySummary>;

export const Opportunity = OpportunitySummary.extend({
  text: z.string(),
  url: z.string().nullable(),
  earlierDates: z.array(z.string()).describe('An imported call’s due dates before its last one'),
  isExpired: z.boolean().describe('Its deadline has passed'),
  version: z.int(),
  method: z.string(),
  keyphrases: z.array(CallKeyphrase),
  removedPhrases: z.array(z.string()).optional().describe('For those who manage it'),
  isInvited: z.boolean().optional().describe('Whether the caller was invited to answer it'),
  interest: z.object({ note: z.string() }).nullable().optional().describe('The interest that the caller declared'),
}).meta({ id: 'Opportunity' });

export type Opportunity = z.output<typeof Opportunity>;

export const ImportOptions = z.object({
  agency: Agency.optional().describe('For rows that name none. Without it, the caller’s agency'),
  state: z
    .enum(['draft', 'open'])
    .optional()
    .describe('For rows with no status. Without it, open if the table has a status column, else draft'),
  dateOrder: z.enum(['day-first', 'month-first']).optional().describe('How to read dates such as 01/02/2030'),
});

export type ImportOptions = z.output<typeof ImportOptions>;
