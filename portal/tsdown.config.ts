import { defineConfig } from 'tsdown';

export default defineConfig({
  entry: {
    main: 'src/main.ts',
    'sqlite-thread': 'src/db/sqlite-thread.ts',
    'analysis-thread': 'src/threads/analysis-thread.ts',
    'matching-thread': 'src/matches/matching-thread.ts',
  },
  fixedExtension: false,
  dts: false,
  logLevel: 'warn',
});
