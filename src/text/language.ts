import { InputError } from '../errors.js';
import type { DocumentInput, TextRecord } from '../types.js';
import { fold } from './characters.js';
import { Document } from './document.js';
import type { LanguagePack } from './language-pack.js';
import { Lexicon } from './lexicon.js';
import { loadOnce } from './model-file.js';
import { readTagger, type Tagger } from './tagger.js';

/** Title and text together, in UTF-16 units: about ten long novels. */
export const MAX_DOCUMENT_LENGTH = 20_000_000;
/** Past this many spellings, lemmas and stems the word cache starts afresh, which bounds memory on endless input. */
const MAX_CACHED_WORDS = 125_000;

/** Checks a caller's document, which may come from untyped code. */
export function checkRecord(input: DocumentInput): TextRecord | InputError {
  const record = typeof input === 'string' ? { text: input } : input;
  if (typeof record?.text !== 'string' || typeof (record.title ?? '') !== 'string') {
    return new InputError('A document is a string, or an object with a string "text" and an optional string "title".');
  }
  const length = record.text.length + (record.title?.length ?? 0);
  if (length > MAX_DOCUMENT_LENGTH) {
    return new InputError(`The document has ${length} characters; the limit is ${MAX_DOCUMENT_LENGTH}. Split it up.`);
  }
  return record;
}

export function toRecord(input: DocumentInput): TextRecord {
  const record = checkRecord(input);
  if (record instanceof InputError) throw record;
  return record;
}

/** A language pack at work: it analyses documents and remembers their words. */
export class Language {
  readonly code: string;
  readonly abbreviations: ReadonlySet<string>;
  readonly expressions: ReadonlySet<string>;
  private readonly stopwords: ReadonlySet<string>;
  private lexicon: Lexicon;
  private loadedTagger: Tagger | undefined;

  constructor(readonly pack: LanguagePack) {
    this.code = pack.code;
    this.abbreviations = new Set(pack.abbreviations);
    this.expressions = new Set(pack.expressions);
    this.stopwords = new Set(pack.stopwords);
    this.lexicon = this.emptyLexicon();
  }

  private emptyLexicon(): Lexicon {
    return new Lexicon(this.pack, this.stopwords, this.pack.acronyms ?? []);
  }

  /** This language with another stop list, or with more words in it. */
  withStopwords(replacement: readonly string[] | undefined, extra: readonly string[] = []): Language {
    const named = [...(replacement ?? []), ...extra].map((word) => fold(word.trim()));
    // Clitics and elided words are the tokeniser's own making, so nobody's list has them.
    const kept = replacement ? this.pack.stopwords.filter((word) => /^'|'$/.test(word)) : this.pack.stopwords;
    const acronyms = this.pack.acronyms?.filter((acronym) => !extra.some((word) => fold(word) === fold(acronym)));
    // The user's stop words always hold.
    const expressions = this.pack.expressions?.filter((each) => !each.split(' ').some((word) => named.includes(word)));
    return new Language({ ...this.pack, stopwords: [...kept, ...named], acronyms, expressions });
  }

  analyze(input: DocumentInput): Document {
    if (this.lexicon.entries.length > MAX_CACHED_WORDS) this.lexicon = this.emptyLexicon();
    return new Document(toRecord(input), this, this.lexicon);
  }

  /** Makes `Document.tags` available, where the language has a tagger. */
  async loadTagger(): Promise<void> {
    if (this.pack.tagger) this.loadedTagger ??= await loadOnce(this.pack.tagger, readTagger);
  }

  get tagger(): Tagger | undefined {
    if (this.pack.tagger && !this.loadedTagger) throw new Error('Await language.loadTagger() before reading tags.');
    return this.loadedTagger;
  }

  stem(word: string): string {
    return this.pack.stem(fold(word));
  }

  isStopword(word: string): boolean {
    return this.stopwords.has(fold(word));
  }

  /** The key that `phrase` would have as a keyphrase. */
  keyOf(phrase: string): string {
    const document = this.analyze(phrase);
    return document.length === 0 ? '' : document.key(0, document.length);
  }
}
