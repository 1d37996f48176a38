// Runs the manual's examples. Those fenced as `console` need a service or the reader's own files, and get stand-ins.
// The portal's tests run the portal's examples. Installs and benchmarks are not run here.
import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { toCsv } from '../src/io/csv-writer.js';
import { defaultModel } from '../src/methods/embedding/options.js';
import { papers, startArchive } from './archive-server.js';
import { houseCollection } from './collection.js';
import { scratch } from './command.js';
import { hasEncoder } from './encoder.js';
import { startLlmServer } from './llm-server.js';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const PAGES = [
  'README.md',
  'models/README.md',
  ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`),
].filter((name) => name.endsWith('.md'));
const NEEDS_ENCODER = /keybert|semantic/;
const OWN_COMMAND = /^(?:keysift|export|node --input-type)/;

/** A project with keysift installed, a copy of examples/, and the files that stand for the reader's own. */
function project() {
  const records = houseCollection(60);
  const table = toCsv(
    ['title', 'abstract', 'keywords'],
    records.map(({ title, text, keywords }) => [title, text, keywords.join('; ')]),
  );
  const lines = records
    .slice(0, 8)
    .map((record) => JSON.stringify(record))
    .join('\n');
  const folder = scratch({
    'package.json': '{"type":"module"}',
    'tagged.csv': table,
    'new.csv': table,
    'french.jsonl': lines,
    'first-8.jsonl': lines,
  });
  cpSync(join(ROOT, 'examples'), join(folder, 'examples'), { recursive: true });
  const bin = join(folder, 'node_modules/.bin');
  mkdirSync(bin, { recursive: true });
  symlinkSync(ROOT, join(folder, 'node_modules/keysift'));
  writeFileSync(join(bin, 'keysift'), `#!/bin/sh\nexec "${process.execPath}" "${join(ROOT, 'dist/cli.js')}" "$@"\n`, {
    mode: 0o755,
  });
  return { cwd: folder, env: { ...process.env, PATH: bin + delimiter + process.env.PATH } };
}

/** Points an example at local services. */
async function standIns() {
  const [archive, llm] = [await startArchive(papers(4)), await startLlmServer()];
  onTestFinished(llm.close);
  return (code) =>
    code
      .replace(/keysift harvest \w+/g, `$& --url ${archive.baseUrl}`)
      .replace(/http:\/\/[\w.]+:8080\/v1/g, llm.url)
      .replace('--llm-provider openai', `$& --llm-url ${llm.url}`)
      .replace("provider: 'ollama'", `$&, url: '${llm.url}'`)
      .replace(/--encoder \.\/\S+/, `--encoder ${defaultModel}`);
}

function examplesOf(text) {
  return [...text.matchAll(/^```(ts|sh|console)\n(.*?)^```$/gms)]
    .map(([, kind, code]) => ({
      kind,
      code:
        kind === 'console'
          ? code
              .split(/^\$ /m)
              .filter((command) => OWN_COMMAND.test(command))
              .join('')
          : code,
    }))
    .filter(({ code }) => code !== '' && (hasEncoder || !NEEDS_ENCODER.test(code)));
}

describe.each(PAGES)('%s', (page) => {
  const text = readFileSync(join(ROOT, page), 'utf8');
  const blocks = examplesOf(text);

  it.runIf(blocks.length > 0)('has examples that run, in their order', { timeout: 240_000 }, async () => {
    const options = project();
    const localize = await standIns();
    // Replies must not land in the real cache, where the encoder already is.
    if (page.endsWith('llm.md')) options.env.KEYSIFT_CACHE = join(options.cwd, 'cache');
    for (const { kind, code } of blocks) {
      const call =
        kind === 'ts'
          ? [process.execPath, ['--input-type=module', '-e', code]]
          : ['bash', ['-eo', 'pipefail', '-c', localize(code)]];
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
