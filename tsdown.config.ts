import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { defineConfig, type Rolldown } from 'tsdown';

const MODEL = /models[\\/][^\\/]+\.json$/;
const OPENING = 'export default ';
const moduleName = (path: string) => basename(path).replace(/json$/, 'js');

/** Stores each model once, as a module that is its JSON after a fixed opening. */
const storeModels: Rolldown.Plugin = {
  name: 'store-models',
  resolveId: {
    filter: { id: MODEL },
    handler(path) {
      const source = OPENING + readFileSync(new URL(`models/${basename(path)}`, import.meta.url), 'utf8');
      this.emitFile({ type: 'asset', fileName: moduleName(path), source });
      return { id: `./${moduleName(path)}`, external: 'absolute' };
    },
  },
};

/** Parsing those modules as JSON is several times faster than compiling them. */
const parseModels: Rolldown.Plugin = {
  name: 'parse-models',
  load: {
    filter: { id: MODEL },
    handler: (path) => ({
      moduleType: 'js',
      code: `import { readFileSync } from 'node:fs';
        export default JSON.parse(readFileSync(new URL('${moduleName(path)}', import.meta.url)).toString('utf8', ${OPENING.length}));`,
    }),
  },
};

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
  plugins: [storeModels],
  dts: true,
  logLevel: 'warn',
  checks: { pluginTimings: false },
});

// Node spends a millisecond on each file, so the command has a build of its own, in which all that `extract` always
// needs is one file.
const command = defineConfig({
  ...library,
  entry: { cli: 'src/cli/main.ts' },
  outputOptions: { codeSplitting: { groups: [{ name: 'command', test: /src[\\/]cli[\\/]extract\.ts$/ }] } },
  plugins: [parseModels],
  platform: 'node',
  fixedExtension: false,
  dts: false,
});

export default [library, command];
