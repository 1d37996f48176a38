import { InputError } from '../errors.js';
import type { IdFilter, Opportunity, Publication, Researcher } from './types.js';

// Callers may be untyped, and their rows may come from a database, where a missing value is null.

function checkId(kind: string, id: unknown): string {
  if (typeof id === 'string' && id !== '') return id;
  throw new InputError(`Every ${kind} needs an "id" that is a string.`);
}

function phrasesOf(owner: string, field: string, value: unknown): string[] {
  const list = value ?? [];
  if (!Array.isArray(list) || list.some((item) => typeof item !== 'string')) {
    throw new InputError(`${owner}: "${field}" must be an array of strings.`);
  }
  return [...new Set(list.map((phrase: string) => phrase.trim()))].filter((phrase) => phrase !== '');
}

function textOf(owner: string, field: string, value: unknown): string {
  if (typeof (value ?? '') === 'string') return (value ?? '') as string;
  throw new InputError(`${owner}: "${field}" must be a string.`);
}

export type CheckedPublication = Publication & { title: string; text: string };

export function checkPublications(owner: string, publications: unknown): CheckedPublication[] {
  if (!Array.isArray(publications) || publications.some((item) => typeof item !== 'object' || item === null)) {
    throw new InputError(`${owner}: "publications" must be an array of objects, each with a "title" or a "text".`);
  }
  return publications.map(({ id, title, text, year, keywords, lang }: Publication) => ({
    id: id ?? undefined,
    title: textOf(owner, 'title', title),
    text: textOf(owner, 'text', text),
    year: Number.isFinite(Number(year)) ? Number(year) || undefined : undefined,
    keywords: phrasesOf(owner, 'keywords', keywords),
    lang,
  }));
}

export function checkResearcher(researcher: Researcher) {
  const id = checkId('researcher', researcher?.id);
  const owner = `Researcher ${id}`;
  const interests = phrasesOf(owner, 'interests', researcher.interests);
  return { id, interests, publications: checkPublications(owner, researcher.publications ?? []) };
}

export function checkOpportunity(opportunity: Opportunity) {
  const id = checkId('opportunity', opportunity?.id);
  const owner = `Opportunity ${id}`;
  const { title, text, lang, keyphrases, excluded } = opportunity;
  return {
    id,
    record: { title: textOf(owner, 'title', title), text: textOf(owner, 'text', text), lang },
    keyphrases: phrasesOf(owner, 'keyphrases', keyphrases),
    excluded: phrasesOf(owner, 'excluded', excluded),
  };
}

export function permitsOf(only: IdFilter | undefined): ((id: string) => boolean) | undefined {
  if (only === undefined || typeof only === 'function') return only;
  const ids = new Set(typeof only === 'string' ? [only] : only);
  return (id) => ids.has(id);
}
