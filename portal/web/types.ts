import type { z } from 'zod';
import type * as accounts from '../src/accounts/schemas.js';
import type * as extraction from '../src/extraction/schemas.js';
import type * as jobs from '../src/jobs/schemas.js';
import type * as matches from '../src/matches/schemas.js';
import type * as operations from '../src/operations/routes.js';
import type * as researchers from '../src/researchers/schemas.js';

// The server's own schemas type the pages, so the two cannot drift apart.
export type { User } from '../src/accounts/schemas.js';
export type { ImportReport } from '../src/http/schemas.js';
export type { Candidate } from '../src/matches/schemas.js';
export type { Opportunity, OpportunitySummary } from '../src/opportunities/schemas.js';
export type { Profile } from '../src/researchers/schemas.js';

export type ApiKey = z.output<typeof accounts.ApiKey>;
export type Invitation = z.output<typeof accounts.Invitation>;
export type InvitationPreview = z.output<typeof accounts.InvitationPreview>;
export type OneTimeLink = z.output<typeof accounts.OneTimeLink>;
export type Explained = z.output<typeof extraction.Explained>;
export type MethodInfo = z.output<typeof extraction.MethodInfo>;
export type Summary = z.output<typeof extraction.Summary>;
export type Job = z.output<typeof jobs.Job>;
export type FittingCall = z.output<typeof matches.FittingCall>;
export type Involvement = z.output<typeof matches.Involvement>;
export type Match = z.output<typeof matches.Match>;
export type Matches = z.output<typeof matches.Matches>;
export type Team = z.output<typeof matches.Team>;
export type Site = z.output<typeof operations.Site>;
export type Publication = z.output<typeof researchers.Publication>;
export type Suggestion = z.output<typeof researchers.Suggestion>;

export interface Items<Item> {
  items: Item[];
}

export interface Page<Item> extends Items<Item> {
  total: number;
  page: number;
  size: number;
}
