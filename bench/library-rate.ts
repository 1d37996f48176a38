import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { builtFile } from './peers/install.js';

/**
 * The built library's documents a second on the last of some passes over a JSON Lines file. It gets its records parsed,
 * keeps no results, and runs in a plain Node, where it is faster than under tsx.
 */
export function libraryRate(file: string, method: string, passes = 1): number {
  const script = `import { createExtractor } from '${pathToFileURL(builtFile('index.js'))}';
    import fs from 'node:fs';
    const records = fs.readFileSync(${JSON.stringify(file)}, 'utf8').trimEnd().split('\\n').map(JSON.parse);
    const extractor = await createExtractor({ method: '${method}' });
    let started;
    for (let pass = 0; pass < ${passes}; pass++) {
      started = performance.now();
      for (const record of records) await extractor.extract(record);
    }
    process.stdout.write(String((1000 * records.length) / (performance.now() - started)));`;
  return Number(execFileSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8' }));
}
