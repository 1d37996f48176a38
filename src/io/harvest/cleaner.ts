import { allLanguages } from '../../text/languages/index.js';
import type { Work } from './archive.js';

export type DropReason = 'malformed' | 'no abstract' | 'no keywords' | 'other language' | 'duplicate';

export interface CleaningOptions {
  /** Keeps works that have no abstract or no keywords, as a list of someone's publications should. */
  keepIncomplete?: boolean;
  /** Keeps only works in this language, as it is detected. */
  lang?: string;
}

/** The cleaning of Ben Mansour, Rahimi and Alrahabi: no duplicate titles, and no work without abstract or keywords. */
export class Cleaner {
  readonly kept: Work[] = [];
  /** The ids of the works that were dropped, by reason. */
  readonly dropped: Partial<Record<DropReason, string[]>> = {};
  readonly #ids = new Set<string>();
  readonly #placesByTitle = new Map<string, number>();

  constructor(private readonly options: CleaningOptions) {}

  async add(work: Work | null): Promise<void> {
    if (!work || work.title + work.text === '') return this.#drop(work ? 'no abstract' : 'malformed', work?.id ?? '');
    const { id, title, text, keywords } = work;
    if (!this.options.keepIncomplete && text === '') return this.#drop('no abstract', id);
    if (!this.options.keepIncomplete && keywords.length === 0) return this.#drop('no keywords', id);
    // The language that a record states is its full text's, and often not its abstract's.
    const lang = await allLanguages.codeOf({ title, text });
    if (lang !== (this.options.lang ?? lang)) return this.#drop('other language', id);

    if (this.#ids.has(id)) return this.#drop('duplicate', id);
    this.#ids.add(id);
    const titleKey = title
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^\p{L}\p{M}\p{N}+#]/gu, '');
    const place = this.#placesByTitle.get(titleKey);
    if (place === undefined) {
      if (titleKey !== '') this.#placesByTitle.set(titleKey, this.kept.length);
      this.kept.push({ ...work, lang });
    } else if (this.kept[place].text === '' && text !== '') {
      this.#drop('duplicate', this.kept[place].id);
      this.kept[place] = { ...work, lang };
    } else {
      this.#drop('duplicate', id);
    }
  }

  #drop(reason: DropReason, id: string): void {
    this.dropped[reason] ??= [];
    this.dropped[reason].push(id);
  }
}
