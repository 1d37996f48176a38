export interface CollectionPhrase {
  phrase: string;
  key: string;
  /** How many of the group's documents have it among their keyphrases. */
  documents: number;
  /** Its mean score in those documents. */
  score: number;
}

export interface GroupSummary {
  /** The field's value; empty for documents without one. */
  group: string;
  documents: number;
  keywords: CollectionPhrase[];
}

interface Group {
  documents: number;
  phrases: Map<string, { phrase: string; documents: number; sum: number }>;
}

/** Counts the documents that each keyphrase was chosen for, in a whole collection or in its groups. */
export class CollectionSummary {
  private readonly groups = new Map<string, Group>();

  /** Adds one document's keyphrases to each of its groups. */
  add(keywords: readonly { key: string; phrase: string; score: number }[], groupNames: readonly string[] = ['']): void {
    // Without merging, a singular and its plural are two phrases of one key.
    const keys = new Set<string>();
    const distinct = keywords.filter(({ key }) => keys.size < keys.add(key).size);
    for (const name of groupNames) {
      const group: Group = this.groups.get(name) ?? { documents: 0, phrases: new Map() };
      this.groups.set(name, group);
      group.documents++;
      for (const { key, phrase, score } of distinct) {
        const seen = group.phrases.get(key);
        if (!seen) {
          group.phrases.set(key, { phrase, documents: 1, sum: score });
          continue;
        }
        seen.documents++;
        seen.sum += score;
        if (isBetterSpelling(phrase, seen.phrase)) seen.phrase = phrase;
      }
    }
  }

  /** The groups in order, numbers by their value, each with its `limit` most widespread phrases. */
  top(limit: number): GroupSummary[] {
    const { compare } = new Intl.Collator('en', { numeric: true });
    const groups = [...this.groups].sort(([a], [b]) => Number(a === '') - Number(b === '') || compare(a, b));
    return groups.map(([group, { documents, phrases }]) => {
      const counts = Uint32Array.from(phrases.values(), (each) => each.documents).sort();
      const least = counts.at(-limit) ?? 0;
      const keywords: CollectionPhrase[] = [];
      for (const [key, { phrase, documents, sum }] of phrases) {
        if (documents >= least) keywords.push({ phrase, key, documents, score: sum / documents });
      }
      keywords.sort((a, b) => b.documents - a.documents || b.score - a.score || (a.key < b.key ? -1 : 1));
      return { group, documents, keywords: keywords.slice(0, limit) };
    });
  }
}

/** Titles and sentence starts add capitals, so the spelling with the fewest is likeliest to be the phrase's own. */
function isBetterSpelling(phrase: string, seen: string): boolean {
  const capitals = (text: string) => text.match(/\p{Lu}/gu)?.length ?? 0;
  return phrase !== seen && capitals(phrase) < capitals(seen);
}
