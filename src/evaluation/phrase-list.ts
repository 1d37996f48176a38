import { type Spelling, spellingOf } from './edit-distance.js';
import { type Lexicon, wordsOf } from './lexicon.js';
import type { Protocol } from './protocols.js';

/** A phrase in the form in which a rule compares it. */
export interface Term extends Spelling {
  /** The phrase as it was given. */
  phrase: string;
  /** Set on a later copy of a phrase, which only `as-written` counting keeps. */
  isRepeat: boolean;
}

export interface StemmedTerm extends Term {
  /** The stems of its words that are no stop words. */
  contentStems: string[];
}

/** A list of phrases. Each normal form is worked out once, however many rules and runs compare it. */
export class PhraseList {
  #written?: Term[];
  #stemmed?: StemmedTerm[];

  constructor(
    private readonly phrases: readonly string[],
    private readonly counting: Protocol['counting'],
    private readonly lexicon: Lexicon,
  ) {}

  get written(): Term[] {
    this.#written ??= this.#counted(
      this.phrases.map((phrase) => {
        const lowered = phrase.toLowerCase();
        return termOf(
          phrase,
          this.counting === 'as-written' ? lowered : lowered.normalize().trim().replace(/\s+/g, ' '),
        );
      }),
    );
    return this.#written;
  }

  get stemmed(): StemmedTerm[] {
    this.#stemmed ??= this.#counted(
      this.phrases.map((phrase) => {
        const words = wordsOf(phrase);
        const stems = words.map(this.lexicon.stem);
        const contentStems = stems.filter((_, index) => !this.lexicon.isStopword(words[index]));
        // A keyword such as "IT" is all stop words, and must still match itself.
        return Object.assign(termOf(phrase, stems.join(' ')), {
          contentStems: contentStems.length > 0 ? contentStems : stems,
        });
      }),
    );
    return this.#stemmed;
  }

  #counted<Item extends Term>(terms: Item[]): Item[] {
    const seen = new Set<string>();
    for (const term of terms) {
      term.isRepeat = seen.has(term.text);
      seen.add(term.text);
    }
    return this.counting === 'as-written' ? terms : terms.filter((term) => !term.isRepeat && term.text !== '');
  }
}

function termOf(phrase: string, normalForm: string): Term {
  const { text, mask, hasSurrogates } = spellingOf(normalForm);
  return { phrase, text, mask, hasSurrogates, isRepeat: false };
}
