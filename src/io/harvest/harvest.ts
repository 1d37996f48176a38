import { setTimeout as sleep } from 'node:timers/promises';
import { oneOf, UsageError } from '../../errors.js';
import { checkNumber } from '../../methods/params.js';
import { loadLanguage } from '../../text/languages/index.js';
import { type Archive, FIRST_CURSOR, type Page, type Search, type Work } from './archive.js';
import { Cleaner, type CleaningOptions } from './cleaner.js';
import { hal } from './hal.js';
import { Journal } from './journal.js';
import { openalex } from './openalex.js';
import { DEFAULT_PAUSE_SECONDS, fetchPage, type RequestOptions } from './request.js';

const archives = { hal, openalex };
export type ArchiveName = keyof typeof archives;
export const archiveNames = Object.keys(archives) as ArchiveName[];

export const DEFAULT_LIMIT = 10_000;
/** Works are held in memory. Both services offer dumps for anything larger. */
const MAX_LIMIT = 200_000;

export interface HarvestOptions extends Search, CleaningOptions, RequestOptions {
  /** The service's address, for a mirror or a proxy. Without it, the public one. */
  baseUrl?: string;
  /** Stops once this many works are kept. Without it, 10,000. */
  limit?: number;
  /** A file that saves each page as it comes, and from which the same search goes on. Delete it when the works are safe. */
  journal?: string;
  onProgress?: (fetched: number, total: number) => void;
}

export interface Harvest {
  works: Work[];
  /** How many records the service says that the search matches. */
  total: number;
  /** How many were looked at: those kept and those dropped. */
  fetched: number;
  /** How many of them came from the journal. */
  resumed: number;
  dropped: Cleaner['dropped'];
}

function searchUrl(archive: Archive, options: HarvestOptions): URL {
  const [query, author, collection] = [options.query, options.author, options.collection].map(
    (part) => part?.trim() || undefined,
  );
  const { filters = [], baseUrl = archive.url } = options;
  if (!query && !author && !collection && filters.length === 0) {
    throw new UsageError('Say what to harvest: a query, an author or a collection.');
  }
  const base = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  if (!base || !/^https?:$/.test(base.protocol) || base.username || base.search) {
    throw new UsageError(`The service's address must be a plain http or https URL, such as ${archive.url}.`);
  }
  return archive.searchUrl(base.href.replace(/\/+$/, ''), { query, author, collection, filters });
}

/** The journal's pages, then the service's. */
async function* pagesOf(archive: Archive, options: HarvestOptions): AsyncGenerator<Page & { isSaved: boolean }> {
  const url = searchUrl(archive, options);
  const journal = options.journal === undefined ? undefined : new Journal(options.journal, url);
  const used = new Set<string>();
  let cursor: string | undefined = FIRST_CURSOR;
  // OpenAlex ends with no cursor, and Solr with the cursor that it was given.
  const after = (page: Page, current: string) =>
    page.works.length === 0 || used.add(current).has(page.next ?? current) ? undefined : page.next;

  for await (const page of journal?.replay() ?? []) {
    yield { ...page, isSaved: true };
    cursor &&= after(page, cursor);
  }
  while (cursor !== undefined) {
    if (used.size > 0)
      await sleep((options.pause ?? DEFAULT_PAUSE_SECONDS) * 1000, undefined, { signal: options.signal });
    const page = await fetchPage(archive, url, cursor, options);
    await journal?.append(page);
    yield { ...page, isSaved: false };
    cursor = after(page, cursor);
  }
}

/** Fetches the works that match a search from an open archive, and cleans them into a corpus. */
export async function harvest(archiveName: ArchiveName, options: HarvestOptions): Promise<Harvest> {
  const archive = archives[oneOf('archive', archiveName, archiveNames)];
  const limit = checkNumber('limit', options.limit ?? DEFAULT_LIMIT, { min: 1, max: MAX_LIMIT, integer: true });
  const lang = options.lang === undefined ? undefined : (await loadLanguage(options.lang)).code;
  const cleaner = new Cleaner({ keepIncomplete: options.keepIncomplete, lang });
  const result: Harvest = { works: cleaner.kept, total: 0, fetched: 0, resumed: 0, dropped: cleaner.dropped };
  for await (const { works, total, isSaved } of pagesOf(archive, options)) {
    result.total = Math.max(result.total, total);
    for (const work of works) {
      await cleaner.add(work);
      result.fetched++;
      if (isSaved) result.resumed++;
      if (cleaner.kept.length === limit) return result;
    }
    options.onProgress?.(result.fetched, result.total);
  }
  return result;
}
