import { defineConfig } from 'tsdown';

export default defineConfig({
  entry: {
    index: 'src/index.ts',
    en: 'src/en.ts',
    evaluation: 'src/evaluation/index.ts',
    matching: 'src/matching/index.ts',
    training: 'src/training/index.ts',
    node: 'src/io/index.ts',
    worker: 'src/io/worker.ts',
    cli: 'src/cli/main.ts',
  },
  platform: 'neutral',
  deps: { neverBundle: [/^node:/] },
  dts: true,
  logLevel: 'warn',
});
