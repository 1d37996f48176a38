// Written from https://api.archives-ouvertes.fr/docs/search. The service is Apache Solr.
import { z } from 'zod';
import { type Archive, orcidIn, plainText, type Work } from './archive.js';

const ROWS = 500;

/** Most fields are lists, with an item for each language. */
const strings = z
  .union([z.array(z.string()), z.string().transform((text) => [text])])
  .nullish()
  .transform((texts) => (texts ?? []).map(plainText).filter((text) => text !== ''));

const record = z.object({
  halId_s: z.string(),
  title_s: strings,
  abstract_s: strings,
  keyword_s: strings,
  domain_s: strings,
  authFullName_s: strings,
  producedDateY_i: z.number().nullish(),
  doiId_s: strings,
});

const reply = z.object({
  response: z.object({ numFound: z.number(), docs: z.array(z.unknown()) }),
  nextCursorMark: z.string().optional(),
});

const quoted = (text: string) => `"${text.replace(/["\\]/g, '\\$&')}"`;

function authorFilter(author: string): string {
  const orcid = orcidIn(author);
  if (orcid) return `authORCIDIdExt_s:${quoted(orcid)}`;
  return /\s/.test(author) ? `authFullName_s:${quoted(author)}` : `authIdHal_s:${quoted(author.toLowerCase())}`;
}

function toWork(item: unknown): Work | null {
  const { data } = record.safeParse(item);
  if (!data) return null;
  return {
    id: data.halId_s,
    title: data.title_s[0] ?? '',
    text: data.abstract_s[0] ?? '',
    keywords: [...new Set(data.keyword_s)],
    year: data.producedDateY_i ?? undefined,
    // "0.info" and "1.info.info-ai" are levels of the domain "info".
    domain: data.domain_s[0]?.replace(/^\d+\./, '').split('.')[0],
    authors: data.authFullName_s,
    doi: data.doiId_s[0],
  };
}

export const hal: Archive = {
  name: 'HAL',
  url: 'https://api.archives-ouvertes.fr',
  throttlingStatuses: [429],
  cursorParameter: 'cursorMark',

  searchUrl(base, { query, author, collection, filters = [] }) {
    // HAL reads a code in capitals as a collection, and one in small letters as a portal.
    const scope = collection ? `${encodeURIComponent(collection.toUpperCase())}/` : '';
    const url = new URL(`${base.replace(/\/search$/, '')}/search/${scope}`);
    // A cursor needs a sort on the unique key.
    const fields = Object.keys(record.shape).join(',');
    url.search = `${new URLSearchParams({ q: query ?? '*:*', wt: 'json', fl: fields, rows: `${ROWS}`, sort: 'docid asc' })}`;
    for (const filter of [...(author ? [authorFilter(author)] : []), ...filters]) url.searchParams.append('fq', filter);
    return url;
  },

  readPage(body) {
    const { data } = reply.safeParse(body);
    return data && { works: data.response.docs.map(toWork), total: data.response.numFound, next: data.nextCursorMark };
  },
};
