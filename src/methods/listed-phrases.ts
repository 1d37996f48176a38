import { Candidates, Spans } from '../candidates/candidates.js';
import { KeyFinder } from '../candidates/occurrences.js';
import type { AbsentPhrase, Ranking } from '../ranking/ranking.js';
import type { Document } from '../text/document.js';
import { isWord } from '../text/flags.js';

/** A phrase that a method names by its words, and not by its place in the text. */
export type ListedPhrase = AbsentPhrase;

/** The ranking of `listed`, which is in order: each phrase is looked up in the document, and is `absent` if not found. */
export function rankListed(document: Document, listed: readonly ListedPhrase[], merge: boolean): Ranking {
  const keys = listed.map(({ phrase }) => document.language.keyOf(phrase));
  const found = new KeyFinder(keys).find(document);
  const spans = new Spans(found.size);
  for (let span = 0; span < found.size; span++) {
    const [start, length] = [found.starts[span], found.lengths[span]];
    if (document.flags.subarray(start, start + length).every(isWord)) spans.add(start, length);
  }
  const candidates = new Candidates(document, spans, merge ? 'lemma' : 'word');
  const byKey = new Map<string, number>();
  const bySpelling = new Map<string, number>();
  for (let candidate = candidates.size - 1; candidate >= 0; candidate--) {
    byKey.set(candidates.key(candidate), candidate);
    bySpelling.set(candidates.spelling(candidate).toLowerCase(), candidate);
  }

  const present = new Map<number, ListedPhrase>();
  const absent: ListedPhrase[] = [];
  const scores = new Float64Array(candidates.size).fill(-Infinity);
  for (const [index, entry] of listed.entries()) {
    const candidate = bySpelling.get(entry.phrase.toLowerCase()) ?? byKey.get(keys[index]);
    if (candidate === undefined) {
      absent.push(entry);
    } else if (!present.has(candidate)) {
      present.set(candidate, entry);
      scores[candidate] = entry.score;
    }
  }
  return {
    candidates,
    scores,
    order: [...present.keys()],
    unitScore: (candidate) => scores[candidate],
    explain: (candidate) => (present.get(candidate) as ListedPhrase).explain(),
    absent,
  };
}
