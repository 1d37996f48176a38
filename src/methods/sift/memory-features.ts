import { STOPWORD } from '../../text/flags.js';
import type { Evidence } from './evidence.js';
import { ASSIGNED, CHOSEN, COUNT_OF_LEVEL, PART, SEEN, STEPS } from './memory.js';
import { logCount, type Rows } from './row.js';

const LEVEL = 1 / (STEPS * 6);

const MEMORY_NAMES = ['general', 'style', 'collection'].map((memory) => ({
  seen: `${memory}: phrase seen`,
  chosen: `${memory}: phrase chosen`,
  rate: `${memory}: keyword rate`,
  assigned: `${memory}: phrase assigned`,
  part: `${memory}: part of keywords`,
  cohesion: `${memory}: cohesion`,
  rarest: `${memory}: rarest word`,
  rarity: `${memory}: word rarity`,
  tfidf: `${memory}: word tf-idf`,
  leastKey: `${memory}: least keyword-like word`,
  mostKey: `${memory}: most keyword-like word`,
  lastKey: `${memory}: keyword-like last word`,
  known: `${memory}: text is familiar`,
}));

/** `familiarity` is the share of the text's best phrases that the memory knows. */
export function writeMemory(
  evidence: Evidence,
  layer: number,
  familiarity: number,
  candidate: number,
  rows: Rows,
): void {
  const { memory, levels, wordRows, phraseRows } = evidence.recalls[layer];
  const { candidates, document, lemmas } = evidence;
  const start = candidates.starts[candidate];
  const end = start + candidates.lengths[candidate];
  const all = memory.levelOfAll;
  let words = 0;
  let rarest = 255;
  let rarity = 0;
  let tfidf = 0;
  let leastKey = Infinity;
  let mostKey = -Infinity;
  let key = 0;
  for (let token = start; token < end; token++) {
    if (document.flags[token] & STOPWORD) continue;
    const id = lemmas.ids[token];
    const seen = levels[wordRows[id] + SEEN];
    key = Math.sqrt((COUNT_OF_LEVEL[levels[wordRows[id] + PART]] + 0.4) / (COUNT_OF_LEVEL[seen] + 2));
    words++;
    rarest = Math.min(rarest, seen);
    rarity += all - seen;
    tfidf += (all - seen) * logCount(lemmas.counts[id]);
    leastKey = Math.min(leastKey, key);
    mostKey = Math.max(mostKey, key);
  }
  const row = phraseRows[candidate];
  const names = MEMORY_NAMES[layer];
  // An empty memory gives zeros throughout, so that a model can be taught to do without it.
  const scale = memory.documents > 0 ? 1 : 0;
  const rate = (COUNT_OF_LEVEL[levels[row + CHOSEN]] + 0.1) / (COUNT_OF_LEVEL[levels[row + SEEN]] + 2);
  rows.put(names.seen, levels[row + SEEN] * LEVEL);
  rows.put(names.chosen, 2 * levels[row + CHOSEN] * LEVEL);
  rows.put(names.rate, scale * (4 * Math.sqrt(rate) - 0.9));
  rows.put(names.assigned, 2 * levels[row + ASSIGNED] * LEVEL);
  rows.put(names.part, 2 * (levels[row + PART] - levels[row + CHOSEN]) * LEVEL);
  rows.put(names.cohesion, (rarest - levels[row + SEEN]) * LEVEL);
  rows.put(names.rarest, (all - rarest) * LEVEL);
  rows.put(names.rarity, (rarity / words) * LEVEL);
  rows.put(names.tfidf, (tfidf / words / 2) * LEVEL);
  rows.put(names.leastKey, scale * (4 * leastKey - 1.8));
  rows.put(names.mostKey, scale * (4 * mostKey - 1.8));
  rows.put(names.lastKey, scale * (4 * key - 1.8));
  rows.put(names.known, 2 * familiarity);
}
