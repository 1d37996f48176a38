import { defineConfig } from 'tsdown';

// A model comes out the same in both builds below. Without a hash in its name, it is stored once.
const chunkFileNames = ({ facadeModuleId }: { facadeModuleId: string | null }) =>
  /models[\\/][^\\/]+\.json$/.test(facadeModuleId ?? '') ? '[name].js' : '[name]-[hash].js';

const library = defineConfig({
  entry: {
    index: 'src/index.ts',
    en: 'src/en.ts',
    evaluation: 'src/evaluation/index.ts',
    matching: 'src/matching/index.ts',
    training: 'src/training/index.ts',
    node: 'src/io/index.ts',
    worker: 'src/io/worker.ts',
  },
  platform: 'neutral',
  deps: { neverBundle: [/^node:/] },
  outputOptions: { chunkFileNames },
  dts: true,
  logLevel: 'warn',
});

// Node spends a millisecond on each file, so the command has a build of its own, in which all that `extract` always
// needs is one file.
const command = defineConfig({
  ...library,
  entry: { cli: 'src/cli/main.ts' },
  outputOptions: {
    chunkFileNames,
    codeSplitting: { groups: [{ name: 'command', test: /src[\\/]cli[\\/]extract\.ts$/ }] },
  },
  dts: false,
});

export default [library, command];
