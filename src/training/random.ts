import { scramble } from '../text/hash.js';

/** A seeded source of numbers in [0, 1), so that training gives the same model every time. */
export function seededRandom(seed: number): () => number {
  let step = 0;
  return () => (scramble(seed, ++step) >>> 0) / 2 ** 32;
}

export function shuffle<Item>(items: Item[], random: () => number): Item[] {
  for (let last = items.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    [items[last], items[other]] = [items[other], items[last]];
  }
  return items;
}
