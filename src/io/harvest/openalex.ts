// Written from https://developers.openalex.org: the guides to paging, filters, authentication and errors.
import { z } from 'zod';
import { UsageError } from '../../errors.js';
import { type Archive, orcidIn, plainText, type Work } from './archive.js';

const PER_PAGE = 100;

const named = z.object({ display_name: z.string().nullish() });

const record = z.object({
  id: z.string(),
  doi: z.string().nullish(),
  title: z.string().nullish(),
  publication_year: z.number().nullish(),
  abstract_inverted_index: z.record(z.string(), z.array(z.number())).nullish(),
  keywords: z.array(named).nullish(),
  primary_topic: z.object({ field: named.nullish() }).nullish(),
  authorships: z.array(z.object({ author: named.nullish() })).nullish(),
});

const reply = z.object({
  meta: z.object({ count: z.number(), next_cursor: z.string().nullish() }),
  results: z.array(z.unknown()),
});

/** OpenAlex gives an abstract as the positions of each word. */
function abstractOf(index: Record<string, number[]>): string {
  return Object.entries(index)
    .flatMap(([word, positions]) => positions.map((position) => ({ word, position })))
    .sort((first, second) => first.position - second.position)
    .map(({ word }) => word)
    .join(' ');
}

function namesOf(items: readonly (z.infer<typeof named> | null | undefined)[] | null | undefined): string[] {
  return (items ?? []).map((item) => plainText(item?.display_name)).filter((name) => name !== '');
}

function toWork(item: unknown): Work | null {
  const { data } = record.safeParse(item);
  if (!data) return null;
  return {
    id: data.id.replace('https://openalex.org/', ''),
    title: plainText(data.title),
    text: plainText(abstractOf(data.abstract_inverted_index ?? {})),
    keywords: [...new Set(namesOf(data.keywords))],
    year: data.publication_year ?? undefined,
    domain: data.primary_topic?.field?.display_name ?? undefined,
    authors: namesOf(data.authorships?.map(({ author }) => author)),
    doi: data.doi?.replace('https://doi.org/', ''),
  };
}

function idIn(text: string): string {
  return /^(?:(?:https?:\/\/)?openalex\.org\/(?:\w+\/)?)?([a-z]\d+)$/i.exec(text)?.[1].toUpperCase() ?? '';
}

function authorFilter(author: string): string {
  const orcid = orcidIn(author);
  if (orcid) return `authorships.author.orcid:https://orcid.org/${orcid}`;
  if (idIn(author).startsWith('A')) return `authorships.author.id:${idIn(author)}`;
  throw new UsageError(
    `OpenAlex finds an author by id (A followed by digits) or by ORCID, and "${author}" is neither.`,
  );
}

function collectionFilter(collection: string): string {
  const id = idIn(collection);
  if (id.startsWith('I')) return `authorships.institutions.lineage:${id}`;
  if (id.startsWith('S')) return `primary_location.source.id:${id}`;
  const ror = /^(?:(?:https?:\/\/)?ror\.org\/)?(0[a-z\d]{8})$/.exec(collection)?.[1];
  if (ror) return `authorships.institutions.ror:https://ror.org/${ror}`;
  throw new UsageError(
    `In OpenAlex a collection is an institution (I followed by digits, or a ROR id) or a source (S...), and "${collection}" is neither.`,
  );
}

export const openalex: Archive = {
  name: 'OpenAlex',
  url: 'https://api.openalex.org',
  throttlingStatuses: [403, 429],
  key: { parameter: 'api_key', variable: 'OPENALEX_API_KEY' },
  cursorParameter: 'cursor',

  searchUrl(base, { query, author, collection, filters = [] }) {
    const url = new URL(`${base.replace(/\/works$/, '')}/works`);
    const conditions = [author && authorFilter(author), collection && collectionFilter(collection), ...filters];
    const filter = conditions.filter((condition) => condition).join(',');
    if (query) url.searchParams.set('search', query);
    if (filter) url.searchParams.set('filter', filter);
    url.searchParams.set('select', Object.keys(record.shape).join(','));
    url.searchParams.set('per_page', `${PER_PAGE}`);
    return url;
  },

  readPage(body) {
    const { data } = reply.safeParse(body);
    return (
      data && { works: data.results.map(toWork), total: data.meta.count, next: data.meta.next_cursor ?? undefined }
    );
  },
};
