import { stripVTControlCharacters } from 'node:util';
import { ANY_LANGUAGE } from '../../vocabulary/concepts.js';
import type { Concept } from '../../vocabulary/types.js';

/** A concept's labels, gathered in any order. */
export class Names {
  private readonly entries: { lang: string; text: string; isPreferred: boolean }[] = [];

  add(label: string, lang: string | undefined, isPreferred: boolean): void {
    const text = stripVTControlCharacters(label)
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim();
    if (text !== '') this.entries.push({ lang: lang?.toLowerCase() || ANY_LANGUAGE, text, isPreferred });
  }

  get first(): string | undefined {
    return this.entries[0]?.text;
  }

  get hasPreferred(): boolean {
    return this.entries.some(({ isPreferred }) => isPreferred);
  }

  /** A language's first preferred label stays so, and any others are synonyms. */
  toConcept(id: string | undefined): Concept {
    const labels = new Map<string, string>();
    const synonyms = new Map<string, Set<string>>();
    for (const { lang, text, isPreferred } of this.entries)
      if (isPreferred && !labels.has(lang)) labels.set(lang, text);
    for (const { lang, text } of this.entries) {
      if (labels.get(lang) !== text) synonyms.set(lang, (synonyms.get(lang) ?? new Set<string>()).add(text));
    }
    const plain = <Value>(byLanguage: [string, Value][]) =>
      byLanguage.length === 1 && byLanguage[0][0] === ANY_LANGUAGE ? byLanguage[0][1] : Object.fromEntries(byLanguage);
    return {
      ...(id ? { id } : {}),
      label: plain([...labels]),
      ...(synonyms.size > 0 ? { synonyms: plain([...synonyms].map(([lang, texts]) => [lang, [...texts]])) } : {}),
    };
  }
}
