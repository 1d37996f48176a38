import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

export const cacheFolder = fileURLToPath(new URL('../.cache', import.meta.url));

const nodeFolder = join(cacheFolder, 'node');
const nodePeers = [
  'retext',
  'retext-pos',
  'retext-keywords',
  'nlcst-to-string',
  'rake-modified',
  'wink-nlp',
  'wink-eng-lite-web-model',
];

/** Installers report on standard error, which keeps standard output for the tables. */
function run(command: string, ...args: string[]): void {
  execFileSync(command, args, { stdio: ['ignore', 2, 2] });
}

/** Calls `install` unless `folder` already holds exactly these packages. */
function once(folder: string, packages: string[], install: () => void): void {
  const receipt = join(folder, 'installed.txt');
  if (existsSync(receipt) && readFileSync(receipt, 'utf8') === packages.join('\n')) return;
  console.error(`Installing ${packages.join(', ')} into ${folder}`);
  mkdirSync(folder, { recursive: true });
  install();
  writeFileSync(receipt, packages.join('\n'));
}

/** Returns the Python of a virtual environment that has these PyPI packages. */
export function pythonWith(name: string, packages: string[]): string {
  const folder = join(cacheFolder, name);
  const python = join(folder, process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python');
  once(folder, packages, () => {
    run('python3', '-m', 'venv', folder);
    run(python, '-m', 'pip', 'install', '--quiet', ...packages);
  });
  return python;
}

export const pythonWithPeers = () =>
  pythonWith('python', ['yake', 'yake-rust', 'rake-nltk', 'rapid-textrank', 'pytextrank', 'rapidfuzz']);

/** Returns the folder of spaCy's small English model, which is on conda-forge but not on PyPI. It needs micromamba. */
export function installSpacyModel(): string | undefined {
  const folder = join(cacheFolder, 'spacy-model');
  const model = 'spacy-model-en_core_web_sm';
  try {
    once(folder, [model], () =>
      run('micromamba', 'create', '-qy', '-p', join(folder, 'env'), '-c', 'conda-forge', '--no-deps', model),
    );
    return folder;
  } catch {
    console.error(`micromamba could not install ${model}, so the peers that need spaCy are left out.`);
    return undefined;
  }
}

export function installNodePeers(): void {
  once(nodeFolder, nodePeers, () => run('npm', 'install', '--prefix', nodeFolder, '--silent', ...nodePeers));
}

export const requirePeer = createRequire(join(nodeFolder, 'index.js'));

export function importPeer<Module>(name: string): Promise<Module> {
  return import(pathToFileURL(requirePeer.resolve(name)).href);
}

export function versionOfPeer(name: string): string {
  return JSON.parse(readFileSync(join(nodeFolder, 'node_modules', name, 'package.json'), 'utf8')).version;
}

/** The path of a file of the built package: benchmarks time what users run, not the source. */
export function builtFile(name: string): string {
  const path = fileURLToPath(new URL(`../../dist/${name}`, import.meta.url));
  if (!existsSync(path)) throw new Error('The package is not built. Run `npm run build` first.');
  return path;
}

export function importBuilt(): Promise<typeof import('../../src/index.js')> {
  return import(pathToFileURL(builtFile('index.js')).href);
}
