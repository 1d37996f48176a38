/** What to look for. The parts that are given must all hold. */
export interface Search {
  /** In the service's own search syntax. */
  query?: string;
  /** HAL: an idHAL, an ORCID or a full name. OpenAlex: an author's id or an ORCID. */
  author?: string;
  /** HAL: a collection's code. OpenAlex: the id of an institution or a source, or a ROR id. */
  collection?: string;
  /** More conditions, in the service's own filter syntax. */
  filters?: readonly string[];
}

/** One publication. As a line of JSON, it is a document of a corpus. */
export interface Work {
  id: string;
  lang?: string;
  title: string;
  /** The abstract; empty where there is none. */
  text: string;
  keywords: string[];
  year?: number;
  domain?: string;
  authors: string[];
  doi?: string;
}

export interface Page {
  /** Null stands for a record that is not in the documented form. */
  works: (Work | null)[];
  /** How many records match the search. */
  total: number;
  /** The next page's cursor; none on the last page. */
  next?: string;
}

export interface Archive {
  name: string;
  url: string;
  /** The statuses besides 5xx that mean "later". */
  throttlingStatuses: readonly number[];
  /** The parameter and the environment variable of its API key, if it has one. */
  key?: { parameter: string; variable: string };
  cursorParameter: string;
  /** The address of a search, without cursor or key. */
  searchUrl(base: string, search: Search): URL;
  /** Undefined where the reply is not a page of results. */
  readPage(reply: unknown): Page | undefined;
}

/** Both services take `*` as the cursor of the first page. */
export const FIRST_CURSOR = '*';

/** The bare ORCID, where `text` is one or its address. */
export function orcidIn(text: string): string | undefined {
  const groups = /^(?:(?:https?:\/\/)?orcid\.org\/)?(\d{4})-?(\d{4})-?(\d{4})-?(\d{3}[\dx])\/?$/i.exec(text);
  return groups?.slice(1).join('-').toUpperCase();
}

/** Publishers leave these tags in titles and abstracts. Anything else in angle brackets may be mathematics. */
export function plainText(text: string | null | undefined): string {
  return (text ?? '')
    .replace(/<\/?(?:jats:)?(?:p|br|div)\s*\/?>/gi, ' ')
    .replace(/<\/?(?:jats:)?(?:i|b|em|strong|italic|bold|sub|sup|scp|span)>/gi, '')
    .replace(/\s+/g, ' ')
    .trim();
}
