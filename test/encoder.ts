import { loadRuntime } from '../src/methods/embedding/runtime.js';

/**
 * Whether tests can run the real encoder: `it.skipIf(!hasEncoder)`. With KEYSIFT_REQUIRE_ENCODER set, as in CI,
 * a missing runtime is a failure and no test is skipped.
 */
export const hasEncoder = await loadRuntime().then(
  () => true,
  (error) => {
    if (process.env.KEYSIFT_REQUIRE_ENCODER) throw error;
    process.stderr.write(`Skipping the tests of the real encoder. ${error.message}\n`);
    return false;
  },
);
