import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { extract } from '../src/index.js';
import { chromiumPath, launchBrowser } from './browser.js';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const TEXTS = [
  'Coral reefs bleach when the sea warms. Marine heatwaves now kill the coral reefs of the Pacific.',
  'Un réseau de neurones apprend les règles de la langue. Ce réseau de neurones est utilisé pour la traduction.',
  '海水温度上升导致珊瑚白化。珊瑚需要冷水。',
];
const folder = mkdtempSync(join(tmpdir(), 'keysift-package-'));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const run = async (cwd, program, ...args) => (await promisify(execFile)(program, args, { cwd })).stdout;
const expected = () => Promise.all(TEXTS.map((text) => extract(text)));

/** Installs the package into a new project, and uses it there as a program, a command and a set of types. */
async function expectToWork(name, source) {
  const project = join(folder, name);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{"type":"module","private":true}');
  await run(project, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', source);
  const installed = readdirSync(join(project, 'node_modules'));
  expect(installed.filter((each) => /^(hono|pg|bullmq|onnxruntime.*|@huggingface)$/.test(each))).toEqual([]);

  const program = `import { extract } from 'keysift';
    for (const entry of ['en', 'evaluation', 'matching', 'training', 'node']) await import('keysift/' + entry);
    console.log(JSON.stringify(await Promise.all(${JSON.stringify(TEXTS)}.map((text) => extract(text)))));`;
  expect(JSON.parse(await run(project, process.execPath, '--input-type=module', '-e', program))).toEqual(
    await expected(),
  );

  writeFileSync(join(project, 'a.txt'), TEXTS[0]);
  const line = await run(project, join(project, 'node_modules/.bin/keysift'), 'extract', 'a.txt', '--format', 'jsonl');
  expect(JSON.parse(line).keywords).toEqual(await extract(TEXTS[0]));
  expect(existsSync(join(project, 'node_modules/keysift/dist/index.d.ts'))).toBe(true);
}

// These need the registry and take a minute.
describe.runIf(process.env.CI)('installed outside the checkout', { timeout: 400_000 }, () => {
  it('runs from a tarball', async () => {
    // Packing would rebuild dist/ under the other tests' feet, so a copy is packed.
    const copy = join(folder, 'copy');
    for (const name of ['package.json', 'dist']) cpSync(join(ROOT, name), join(copy, name), { recursive: true });
    await run(copy, 'npm', 'pkg', 'delete', 'scripts.prepare');
    await expectToWork('from-tarball', join(copy, (await run(copy, 'npm', 'pack', '--silent')).trim()));
  });

  it('runs from a git URL', () => expectToWork('from-git', `git+file://${ROOT}`));
});

async function bundle(entry) {
  const { outputFiles, metafile } = await build({
    entryPoints: [join(ROOT, 'dist', entry)],
    bundle: true,
    format: 'esm',
    platform: 'browser',
    write: false,
    metafile: true,
  });
  return { code: outputFiles[0].text, inputs: Object.keys(metafile.inputs) };
}

describe('bundled for a browser', () => {
  it("carries no other language's data in keysift/en", async () => {
    const foreign = /(tagger|sift)-(fr|es|de|pt|neutral)|\/eld\/|\/stopword\/|@orama/;
    const [english, all] = [await bundle('en.js'), await bundle('index.js')];
    expect(all.inputs.some((input) => foreign.test(input))).toBe(true);
    expect(english.inputs.filter((input) => foreign.test(input))).toEqual([]);
    expect(english.code).not.toContain('auxquelles');
  });

  it.runIf(chromiumPath)('gives the same phrases in Chromium as in Node', async () => {
    const { code } = await bundle('index.js');
    const server = createServer((request, response) => {
      const isScript = request.url === '/keysift.js';
      response.setHeader('content-type', isScript ? 'text/javascript' : 'text/html').end(isScript ? code : '<p>');
    });
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    const browser = await launchBrowser();
    onTestFinished(async () => {
      await browser.close();
      server.close();
    });
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    const found = await page.evaluate(
      `import('/keysift.js').then(({ extract }) => Promise.all(${JSON.stringify(TEXTS)}.map((text) => extract(text))))`,
    );
    const withoutScores = (lists) => lists.map((list) => list.map(({ score, ...rest }) => rest));
    expect(withoutScores(found)).toEqual(withoutScores(await expected()));
  });
});
