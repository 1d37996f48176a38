import fc from 'fast-check';

// A fixed seed keeps runs repeatable; FUZZ_SEED and FUZZ_RUNS turn the same properties into a longer fuzz.
fc.configureGlobal({
  seed: Number(process.env.FUZZ_SEED ?? 2027),
  numRuns: Number(process.env.FUZZ_RUNS ?? 100),
});

/** For a property that needs more or fewer runs than the usual 100. A longer fuzz lengthens it alike. */
export const runs = (usual) => ({ numRuns: Math.ceil((usual * fc.readConfigureGlobal().numRuns) / 100) });
