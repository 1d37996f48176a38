import { InputError } from '../errors.js';
import { allLanguages } from '../text/languages/index.js';
import type { CorpusRecord } from '../types.js';
import { type Lexicon, loadLexicon, wordsOf } from './lexicon.js';
import type { Protocol } from './protocols.js';

/** A document that has known keywords, ready to be scored against. */
export class LabelledDocument {
  #stems?: string;

  constructor(
    readonly record: CorpusRecord,
    readonly gold: readonly string[],
    readonly lexicon: Lexicon,
  ) {}

  /** Whether the phrase's stems stand side by side in the title or the text. */
  holds(phrase: string): boolean {
    const stemsOf = (text: string) => ` ${wordsOf(text).map(this.lexicon.stem).join(' ')} `;
    this.#stems ??= `${stemsOf(this.record.title ?? '')}\n${stemsOf(this.record.text)}`;
    return this.#stems.includes(stemsOf(phrase));
  }
}

export interface Corpus {
  documents: LabelledDocument[];
  /** The ids of the documents that have no known keywords, and so are not scored. */
  unlabelled: string[];
}

function goldOf({ keywords = [], fields }: CorpusRecord, protocol: Protocol): string[] {
  const extra = protocol.extraGold.flatMap((field) => {
    const value = fields?.[field] ?? [];
    return typeof value === 'string' ? value.split(';') : value;
  });
  return [...keywords, ...extra.filter((keyword) => typeof keyword === 'string')];
}

export async function prepareCorpus(
  records: readonly CorpusRecord[],
  protocol: Protocol,
  givenLang?: string,
): Promise<Corpus> {
  const corpus: Corpus = { documents: [], unlabelled: [] };
  const lexicons = new Map<string, Lexicon>();
  for (const record of records) {
    const gold = goldOf(record, protocol);
    if (gold.every((keyword) => keyword.trim() === '')) {
      corpus.unlabelled.push(record.id);
      continue;
    }
    const lang = givenLang ?? (await allLanguages.codeOf(record));
    const lexicon = lexicons.get(lang) ?? (await loadLexicon(lang));
    lexicons.set(lang, lexicon);
    corpus.documents.push(new LabelledDocument(record, gold, lexicon));
  }
  if (records.length === 0) throw new InputError('The corpus has no documents.');
  if (corpus.documents.length === 0) {
    throw new InputError('No document has known keywords. They belong in a field or column named "keywords".');
  }
  return corpus;
}
