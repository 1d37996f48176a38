const FIRST_BITS = 8;
const SPREAD = 0x9e3779b1 | 0;

let likely = new Int32Array(1024);

/** Numbers 32-bit ids in order of arrival. Matching looks up millions a second, several times what a Map allows. */
export class IdTable {
  readonly ids: number[] = [];
  /** An id's place in `ids` plus one, open-addressed and kept sparse, since most look-ups are misses. */
  private slots: Int32Array;
  private shift: number;

  constructor(bits = FIRST_BITS) {
    this.slots = new Int32Array(1 << bits);
    this.shift = 32 - bits;
  }

  /** The slot that holds the id, or the empty one where it belongs. */
  private slotOf(id: number): number {
    const { slots, ids } = this;
    let slot = Math.imul(id, SPREAD) >>> this.shift;
    while (slots[slot] !== 0 && ids[slots[slot] - 1] !== id) slot = (slot + 1) & (slots.length - 1);
    return slot;
  }

  /** The id's number, or -1. */
  find(id: number): number {
    return this.slots[this.slotOf(id)] - 1;
  }

  /** Over the ids from `start` to `end` that are held here, the sum of their `factors` times the `weights` of their numbers. */
  dot(weights: Float64Array, ids: Int32Array, factors: Uint8Array, start: number, end: number): number {
    const { slots, shift } = this;
    if (likely.length <= end - start) likely = new Int32Array(2 * (end - start));
    const list = likely;
    // Most ids meet an empty slot. Dropping those without a branch is what makes this fast.
    let count = 0;
    for (let at = start; at < end; at++) {
      list[count] = at;
      count += (0 - slots[Math.imul(ids[at], SPREAD) >>> shift]) >>> 31;
    }
    let sum = 0;
    for (let hit = 0; hit < count; hit++) {
      const place = this.find(ids[list[hit]]);
      if (place >= 0) sum += weights[place] * factors[list[hit]];
    }
    return sum;
  }

  /** The id's number, which is new if the id is. */
  add(id: number): number {
    const slot = this.slotOf(id);
    if (this.slots[slot] !== 0) return this.slots[slot] - 1;
    this.slots[slot] = this.ids.push(id);
    if (this.ids.length * 8 > this.slots.length) this.grow();
    return this.ids.length - 1;
  }

  /** Takes time in proportion to the ids held, not to the room that earlier ones needed. */
  clear(): void {
    // Last in, first out, so that no probe crosses a slot that is already empty.
    for (; this.ids.length > 0; this.ids.pop()) this.slots[this.slotOf(this.ids[this.ids.length - 1])] = 0;
  }

  private grow(): void {
    this.slots = new Int32Array(this.slots.length * 2);
    this.shift--;
    for (const [place, id] of this.ids.entries()) this.slots[this.slotOf(id)] = place + 1;
  }
}
