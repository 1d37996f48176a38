import type { Generated, Selectable } from 'kysely';

export const ROLES = ['researcher', 'staff', 'admin'] as const;
export const STATES = ['draft', 'open', 'closed'] as const;
export const DECISIONS = ['shortlisted', 'dismissed', 'invited'] as const;
export const JOB_STATES = ['receiving', 'running', 'done', 'cancelled', 'failed'] as const;

export type Role = (typeof ROLES)[number];
export type State = (typeof STATES)[number];

type Json = string;
type Flag = 0 | 1;

/** The columns that `search.ts` reads: a folded name or title, and all searchable text. */
interface Searchable {
  heading: string;
  search: string;
}

export interface Tables {
  /** better-auth keeps `user`, `account`, `session` and `verification`; the role and agency are ours. */
  user: { id: string; name: string; email: string; role: Role; agency: string | null };
  /** A reset token's `value` is its account's id. */
  verification: { value: string };
  settings: { name: string; value: string };
  apiKeys: { id: string; userId: string; name: string; hint: string; digest: string; createdAt: string };
  invitations: {
    id: string;
    digest: string;
    /** Without one, whoever holds the link gives their own. */
    email: string | null;
    role: Role;
    agency: string | null;
    researcherId: string | null;
    expiresAt: string;
  };
  researchers: Searchable & {
    id: string;
    /** Null until an imported profile is claimed. */
    userId: string | null;
    sourceKey: string | null;
    name: string;
    email: string | null;
    affiliation: Generated<string>;
    bio: Generated<string>;
    interests: Generated<Json>;
    rejectedInterests: Generated<Json>;
    isPublic: Generated<Flag>;
    isFictional: Generated<Flag>;
    wantsDigest: Generated<Flag>;
    digestSentAt: string | null;
  };
  publications: {
    id: string;
    researcherId: string;
    titleKey: string;
    title: string;
    text: string;
    year: number | null;
    keywords: Json;
  };
  opportunities: Searchable & {
    id: string;
    ownerId: string | null;
    /** The agency of whoever posted it, whose other staff manage it too. `agency` may name an outside funder. */
    ownerAgency: string | null;
    sourceKey: string | null;
    /** The fields as last imported, to tell the source's changes from the staff's. */
    imported: Json | null;
    title: string;
    text: string;
    agency: string;
    url: string | null;
    deadline: string | null;
    earlierDates: Json;
    state: State;
    method: string;
    keyphrases: Json;
    addedPhrases: Json;
    removedPhrases: Json;
    isFictional: Generated<Flag>;
    version: Generated<number>;
    publishedAt: string | null;
    createdAt: string;
  };
  decisions: { opportunityId: string; researcherId: string; decision: (typeof DECISIONS)[number] };
  responses: { opportunityId: string; researcherId: string; note: string; createdAt: string };
  revision: { latest: number };
  changes: { kind: 'researcher' | 'opportunity'; id: string; revision: number };
  jobs: {
    id: string;
    userId: string;
    name: string;
    options: Json;
    state: (typeof JOB_STATES)[number];
    error: string | null;
    total: Generated<number>;
    finished: Generated<number>;
    failed: Generated<number>;
    createdAt: string;
    endedAt: string | null;
  };
  /** Holds `input` until it is done, then `output`; both are JSON lines. */
  jobBatches: {
    jobId: string;
    number: number;
    size: number;
    input: string | null;
    output: string | null;
    attempts: Generated<number>;
    leasedUntil: Generated<string>;
  };
}

export type Row<Table extends keyof Tables> = Selectable<Tables[Table]>;

export const listOf = (json: Json): string[] => JSON.parse(json);
