import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { keysift, parseLines, scratch } from '../../test/command.js';
import { hasEncoder } from '../../test/encoder.js';
import { startLlmServer } from '../../test/llm-server.js';

const documents = Array.from({ length: 20 }, (_, id) =>
  JSON.stringify({ id, text: `Moss absorbs rain on day ${id}.` }),
);

async function setUp(answer, files = {}) {
  const server = await startLlmServer(answer);
  onTestFinished(server.close);
  const cwd = scratch({ 'in.jsonl': documents.join('\n'), ...files });
  vi.stubEnv('KEYSIFT_CACHE', cwd);
  vi.stubEnv('KEYSIFT_LLM_API_KEY', 'sk-secret-1234');
  const extract = (...flags) => keysift(['extract', 'in.jsonl', '--format', 'jsonl', ...flags], { cwd });
  const llm = (...flags) => extract('--method', 'llm', '--llm-url', server.url, '--llm-model', 'small', ...flags);
  return { ...server, cwd, replies: join(cwd, 'replies'), extract, llm };
}

afterEach(() => vi.unstubAllEnvs());

describe('extract --method llm', () => {
  it('prints its bill, and a rerun pays only for a reply whose file was damaged', async () => {
    const { llm, requests, replies } = await setUp();
    const first = await llm('--llm-price', '10,50');
    expect(first).toMatchObject({ code: 0, stderr: 'llm: 20 new replies, 2000 tokens in, 200 out; $0.03\n' });
    const files = readdirSync(replies).map((name) => join(replies, name));
    expect(files.map((file) => readFileSync(file, 'utf8')).join()).not.toContain('sk-secret');
    writeFileSync(files[0], '{"te');
    const keywordsOf = ({ stdout }) => parseLines(stdout).map(({ keywords }) => keywords);
    expect(keywordsOf(await llm())).toEqual(keywordsOf(first));
    expect(requests).toHaveLength(21);
    await llm('--no-llm-cache');
    expect(requests).toHaveLength(41);
  });

  it('writes what was done when --max-cost stops it, and exits with 1', async () => {
    const { llm, requests, cwd } = await setUp();
    const { code, stderr } = await llm('--llm-price', '1000,0', '--max-cost', '1', '--output', 'out.jsonl');
    const done = parseLines(readFileSync(join(cwd, 'out.jsonl'), 'utf8')).map(({ keywords }) => Boolean(keywords));
    expect(done).toEqual(documents.map((_, index) => index < requests.length));
    expect(done).toContain(true);
    expect([code, stderr]).toEqual([1, expect.stringContaining('cost limit of $1')]);
  });

  it('stops at a wrong key without printing it', async () => {
    const { llm, requests } = await setUp(() => ({ status: 401, message: 'Bad key sk-secret-1234' }));
    const { code, stdout, stderr } = await llm();
    expect([code, stdout]).toEqual([1, '']);
    expect(stderr).toContain('Bad key [key]. Check the key in KEYSIFT_LLM_API_KEY');
    expect(requests.length).toBeLessThanOrEqual(4);
  });

  it('takes a prompt and examples from files', async () => {
    const files = {
      'prompt.txt': 'Name the plants.',
      'examples.csv': 'text,keywords\nKelp grows in the sea.,kelp; sea\n',
    };
    const { llm, requests } = await setUp(undefined, files);
    await llm('--llm-prompt', 'prompt.txt', '--llm-examples', 'examples.csv');
    const [system, , answer] = requests[0].body.messages;
    expect([system.content, answer.content]).toEqual(['Name the plants.', '[kelp, sea]']);
  });

  it('is a wrong call without a model', async () => {
    const { code, stderr } = await keysift(['extract', '--method', 'llm'], { input: 'Moss absorbs rain.' });
    expect([code, stderr]).toEqual([2, expect.stringContaining('--llm-model')]);
  });
});

describe('extract --method keybert', () => {
  it('uses the endpoint that is named, without the key of the LLM', async () => {
    const { extract, url, requests } = await setUp();
    const { stdout } = await extract('--method', 'keybert', '--encoder-url', url, '--encoder', 'words');
    expect(parseLines(stdout).filter(({ keywords }) => keywords.length > 0)).toHaveLength(20);
    expect(requests[0].body.model).toBe('words');
    expect(JSON.stringify(requests)).not.toContain('sk-secret');
  });

  it.skipIf(!hasEncoder)('announces the first download, and only that', async () => {
    const { extract } = await setUp();
    const run = () => extract('--method', 'keybert', '--encoder-precision', 'q8');
    const first = await run();
    expect(first.stderr).toMatch(/^Downloading Xenova\/all-MiniLM-L6-v2 \(\d+ MB\)/);
    expect(await run()).toEqual({ code: 0, stdout: first.stdout, stderr: '' });
  });
});
