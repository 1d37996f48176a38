// Giving every small typed array a buffer of its own costs more than most of the loops that fill it,
// so they are cut from shared slabs. A slab is never reused: each array starts zeroed and lives as long as needed.
const SLAB_BYTES = 256 * 1024;

let slab = new ArrayBuffer(SLAB_BYTES);
let used = 0;

/** The offset in `slab` of `size` fresh bytes, or -1 where an array should have its own buffer. */
function reserve(size: number): number {
  if (size > SLAB_BYTES / 4) return -1;
  if (used + size > SLAB_BYTES) {
    slab = new ArrayBuffer(SLAB_BYTES);
    used = 0;
  }
  const offset = used;
  used += (size + 7) & ~7;
  return offset;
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

/** A copy of `values` with twice the room. */
export function doubled(values: Int32Array): Int32Array {
  const larger = ints(values.length * 2);
  larger.set(values);
  return larger;
}
