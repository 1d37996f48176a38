import fc from 'fast-check';
import { expect, it } from 'vitest';
import { HashIndex } from './hash.js';

it('finds the row of every hash that it holds, and no other, one at a time or all at once', () => {
  const hashes = fc.uniqueArray(fc.integer(), { maxLength: 300, size: 'max' });
  fc.assert(
    fc.property(hashes, hashes, (held, others) => {
      const sorted = Int32Array.from(held).sort();
      const sought = Int32Array.from([...held, ...others, ...held.map((hash) => hash ^ 256)]);
      const index = new HashIndex(sorted);
      const rows = Array.from(sought, (hash) => sorted.indexOf(hash));
      expect([...index.findAll(sought)]).toEqual(rows);
      expect(Array.from(sought, (hash) => index.find(hash))).toEqual(rows);
    }),
  );
});
