// Giving every small typed array a buffer of its own costs more than most of the loops that fill it,
// so they are cut from shared slabs. Each array starts zeroed.
const SLAB_BYTES = 256 * 1024;
/** Enough for a long paper. */
const SCRATCH_BYTES = 8 * 1024 * 1024;

let slab = new ArrayBuffer(0);
let room = -1;
let used = 0;
let scratch: Uint8Array<ArrayBuffer> | undefined;

/** The offset in `slab` of `size` fresh bytes, or -1 where an array should have its own buffer. */
function reserve(size: number): number {
  if (used + size > room) {
    if (size > SLAB_BYTES / 4 || room === SCRATCH_BYTES) return -1;
    slab = new ArrayBuffer(SLAB_BYTES);
    room = SLAB_BYTES;
    used = 0;
  }
  const offset = used;
  used += (size + 7) & ~7;
  return offset;
}

/**
 * Runs `work` with arrays that are wiped and used again afterwards. Memory that is still in the processor's cache
 * makes short documents far faster than fresh pages do. No array that `work` makes may be read after it returns.
 */
export function withScratch<Result>(work: () => Result): Result {
  if (room === SCRATCH_BYTES) return work();
  scratch ??= new Uint8Array(SCRATCH_BYTES);
  slab = scratch.buffer;
  room = SCRATCH_BYTES;
  used = 0;
  try {
    return work();
  } finally {
    scratch.fill(0, 0, used);
    room = -1;
  }
}

export function bytes(length: number): Uint8Array {
  const offset = reserve(length);
  return offset < 0 ? new Uint8Array(length) : new Uint8Array(slab, offset, length);
}

export function ints(length: number): Int32Array {
  const offset = reserve(length * 4);
  return offset < 0 ? new Int32Array(length) : new Int32Array(slab, offset, length);
}

export function floats(length: number): Float64Array {
  const offset = reserve(length * 8);
  return offset < 0 ? new Float64Array(length) : new Float64Array(slab, offset, length);
}

export function singles(length: number): Float32Array {
  const offset = reserve(length * 4);
  return offset < 0 ? new Float32Array(length) : new Float32Array(slab, offset, length);
}

/** A copy of `values` with twice the room. */
export function doubled(values: Int32Array): Int32Array {
  const larger = ints(values.length * 2);
  larger.set(values);
  return larger;
}

/** `values` if it has `length` entries, or else a longer copy with a buffer of its own, for a table that lasts. */
export function grownTo<Values extends Int32Array | Int16Array | Uint16Array>(values: Values, length: number): Values {
  if (length <= values.length) return values;
  const larger = new (values.constructor as new (length: number) => Values)(2 * length);
  larger.set(values);
  return larger;
}
