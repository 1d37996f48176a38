import fc from 'fast-check';

// A fixed seed keeps runs repeatable; FUZZ_SEED and FUZZ_RUNS turn the same properties into a longer fuzz.
fc.configureGlobal({
  seed: Number(process.env.FUZZ_SEED ?? 2027),
  numRuns: Number(process.env.FUZZ_RUNS ?? 100),
});
