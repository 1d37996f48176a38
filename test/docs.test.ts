// Runs the manual's examples. Blocks fenced as `console` need a service, a corpus or a long time, and are not run.
import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { scratch } from './command.js';
import { hasEncoder } from './encoder.js';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const PAGES = [
  'README.md',
  'models/README.md',
  ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`),
].filter((name) => name.endsWith('.md'));
const NEEDS_ENCODER = /keybert|semantic/;

/** A project with keysift installed, and a copy of examples/. */
function project() {
  const folder = scratch({ 'package.json': '{"type":"module"}' });
  cpSync(join(ROOT, 'examples'), join(folder, 'examples'), { recursive: true });
  const bin = join(folder, 'node_modules/.bin');
  mkdirSync(bin, { recursive: true });
  symlinkSync(ROOT, join(folder, 'node_modules/keysift'));
  writeFileSync(join(bin, 'keysift'), `#!/bin/sh\nexec "${process.execPath}" "${join(ROOT, 'dist/cli.js')}" "$@"\n`, {
    mode: 0o755,
  });
  return { cwd: folder, env: { ...process.env, PATH: bin + delimiter + process.env.PATH } };
}

describe.each(PAGES)('%s', (page) => {
  const text = readFileSync(join(ROOT, page), 'utf8');
  const blocks = [...text.matchAll(/^```(ts|sh)\n(.*?)^```$/gms)].filter(
    ([, , code]) => hasEncoder || !NEEDS_ENCODER.test(code),
  );

  it.runIf(blocks.length > 0)('has examples that run, in their order', { timeout: 240_000 }, async () => {
    const options = project();
    for (const [, kind, code] of blocks) {
      const call =
        kind === 'sh'
          ? ['bash', ['-eo', 'pipefail', '-c', code]]
          : [process.execPath, ['--input-type=module', '-e', code]];
      const running = promisify(execFile)(...call, options);
      running.child.stdin.end();
      await expect(running, code).resolves.toBeDefined();
    }
  });

  it('links only to files that exist', () => {
    const targets = [...text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => target);
    expect(targets.filter((target) => !existsSync(join(ROOT, dirname(page), target)))).toEqual([]);
  });
});
