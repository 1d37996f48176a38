import { type Kysely, sql } from 'kysely';

const owned = (table: string) => `text not null references "${table}" (id) on delete cascade`;

/** Written in the SQL that SQLite and PostgreSQL share. */
const SCHEMA = `
create table "user" (
  id text primary key, name text not null, email text not null unique, "emailVerified" boolean not null, image text,
  "createdAt" timestamptz not null, "updatedAt" timestamptz not null,
  role text not null default 'researcher', agency text
);
create table session (
  id text primary key, "userId" ${owned('user')}, token text not null unique, "ipAddress" text, "userAgent" text,
  "expiresAt" timestamptz not null, "createdAt" timestamptz not null, "updatedAt" timestamptz not null
);
create index session_owner on session ("userId");
create table account (
  id text primary key, "userId" ${owned('user')}, "accountId" text not null, "providerId" text not null,
  password text, scope text, "accessToken" text, "refreshToken" text, "idToken" text,
  "accessTokenExpiresAt" timestamptz, "refreshTokenExpiresAt" timestamptz,
  "createdAt" timestamptz not null, "updatedAt" timestamptz not null
);
create index account_owner on account ("userId");
create table verification (
  id text primary key, identifier text not null, value text not null,
  "expiresAt" timestamptz not null, "createdAt" timestamptz not null, "updatedAt" timestamptz not null
);
create index verification_identifier on verification (identifier);
create table settings (name text primary key, value text not null);
create table "apiKeys" (
  id text primary key, "userId" ${owned('user')}, name text not null, hint text not null,
  digest text not null unique, "createdAt" text not null
);

create table researchers (
  id text primary key, "userId" text unique references "user" (id) on delete cascade, "sourceKey" text unique,
  name text not null, email text, affiliation text not null default '',
  "isPublic" integer not null default 0, "isFictional" integer not null default 0,
  "wantsDigest" integer not null default 0, "digestSentAt" text, heading text not null,
  bio text not null default '', interests text not null default '[]', "rejectedInterests" text not null default '[]',
  search text not null
);
create index researchers_heading on researchers (heading, id);
create index researchers_email on researchers (email);
create index researchers_public on researchers ("isPublic", heading);
create table publications (
  id text primary key, "researcherId" ${owned('researchers')}, "titleKey" text not null,
  title text not null, year integer, keywords text not null, text text not null,
  unique ("researcherId", "titleKey")
);
create table invitations (
  id text primary key, digest text not null unique, email text, role text not null, agency text,
  "researcherId" text references researchers (id) on delete cascade, "expiresAt" text not null
);

create table opportunities (
  id text primary key, "ownerId" text references "user" (id) on delete set null, "ownerAgency" text,
  "sourceKey" text unique, title text not null, agency text not null, url text, deadline text,
  "earlierDates" text not null, state text not null, method text not null, "isFictional" integer not null default 0,
  version integer not null default 1, "publishedAt" text, "createdAt" text not null, heading text not null,
  keyphrases text not null, "addedPhrases" text not null, "removedPhrases" text not null,
  search text not null, text text not null, imported text
);
create table decisions (
  "opportunityId" ${owned('opportunities')}, "researcherId" ${owned('researchers')}, decision text not null,
  primary key ("opportunityId", "researcherId")
);
create index decisions_researcher on decisions ("researcherId");
create table responses (
  "opportunityId" ${owned('opportunities')}, "researcherId" ${owned('researchers')},
  note text not null, "createdAt" text not null,
  primary key ("opportunityId", "researcherId")
);
create index responses_researcher on responses ("researcherId");

create table revision (latest bigint not null);
insert into revision values (0);
create table changes (kind text not null, id text not null, revision bigint not null unique, primary key (kind, id));

create table jobs (
  id text primary key, "userId" ${owned('user')}, name text not null, options text not null, state text not null,
  error text, total integer not null default 0, finished integer not null default 0, failed integer not null default 0,
  "createdAt" text not null, "endedAt" text
);
create table "jobBatches" (
  "jobId" ${owned('jobs')}, number integer not null, size integer not null,
  attempts integer not null default 0, "leasedUntil" text not null default '', input text, output text,
  primary key ("jobId", number)
);
create index batches_pending on "jobBatches" (number) where input is not null`;

/** PostgreSQL would spend more time compressing a batch than a fast method spends extracting it. */
const POSTGRES_ONLY = `alter table "jobBatches" alter input set storage external, alter output set storage external`;

export async function up(db: Kysely<unknown>, isPostgres: boolean): Promise<void> {
  for (const statement of SCHEMA.split(';')) await sql.raw(statement).execute(db);
  if (isPostgres) await sql.raw(POSTGRES_ONLY).execute(db);
}
