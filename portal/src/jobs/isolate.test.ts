import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isolatingFaults } from './isolate.js';

test('only the records that crash a batch fail, and all keep their places', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.boolean(), { minLength: 1, maxLength: 40 }), async (crashes) => {
      const input = crashes.map((crash, id) => JSON.stringify({ id, crash })).join('\n');
      const attempt = async (part) => (part.includes('true') ? 'It crashed.' : { output: `${part}\n`, failed: 0 });
      const { output, failed } = await isolatingFaults(input, attempt);
      const expected = crashes.map((crash, id) => (crash ? { id, error: 'It crashed.' } : { id, crash }));
      expect(output.trimEnd().split('\n').map(JSON.parse)).toEqual(expected);
      expect(failed).toBe(crashes.filter(Boolean).length);
    }),
  );
});
