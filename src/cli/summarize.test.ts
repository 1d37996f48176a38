import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { keysift, parseLines, scratch } from '../../test/command.js';
import { startLlmServer, wordsOfDocument } from '../../test/llm-server.js';
import { explain, summarize } from '../index.js';

const input = readFileSync(new URL('../../examples/beavers.txt', import.meta.url), 'utf8');
const MIXED =
  '{"id": "a", "text": "=Peat bogs store carbon."}\n{oops\n{"id": "c", "text": "Rain \\u001b[2J keeps moss wet."}\n';
const parseCsv = (text) => Papa.parse(text.trim(), { header: true }).data;

describe('keysift summarize', () => {
  it("prints the library's sentences, one a line", async () => {
    const { sentences } = await summarize(input, { words: 60, method: 'yake' });
    const expected = sentences.map(({ text }) => `${text}\n`).join('');
    expect(await keysift(['summarize', '--words', '60', '-m', 'yake'], { input })).toEqual({
      code: 0,
      stdout: expected,
      stderr: '',
    });
  });

  it('goes on after a document that the language model refuses, but not after a wrong key', async () => {
    const documents = ['Peat bogs store carbon.', 'Moss holds water.', 'Fens feed rivers.'];
    const input = documents.map((text, id) => JSON.stringify({ id, text })).join('\n');
    async function run(status) {
      const server = await startLlmServer((request) =>
        request.prompt.includes('Moss') ? { status } : wordsOfDocument(request),
      );
      const llm = ['-m', 'llm', '--llm-url', server.url, '--llm-model', 'stand-in', '--no-llm-cache'];
      const { code, stdout } = await keysift(['summarize', ...llm, '-f', 'jsonl'], { input }).finally(server.close);
      return [code, ...parseLines(stdout).map((line) => 'error' in line)];
    }
    expect([await run(400), await run(401)]).toEqual([
      [1, false, true, false],
      [1, false],
    ]);
  });

  it('goes on after a bad record in every format, and then fails', async () => {
    const run = (format) => keysift(['summarize', '--input-format', 'jsonl', '-f', format], { input: MIXED });
    const [table, json, jsonl, csv] = await Promise.all(['table', 'json', 'jsonl', 'csv'].map(run));
    expect(table).toMatchObject({ code: 1, stdout: 'a:\n=Peat bogs store carbon.\n\nc:\nRain [2J keeps moss wet.\n' });
    expect(parseLines(jsonl.stdout)).toMatchObject([
      { id: 'a', lang: 'en' },
      { error: expect.any(String) },
      { id: 'c' },
    ]);
    expect(JSON.parse(json.stdout)).toEqual(parseLines(jsonl.stdout));
    expect(parseCsv(csv.stdout)).toMatchObject([
      { summary: "'=Peat bogs store carbon.", error: '' },
      { summary: '' },
      { id: 'c' },
    ]);
  });

  it('says why a summary is empty', async () => {
    expect((await keysift(['summarize', '-w', '2'], { input })).stderr).toMatch(/no sentence of at most 2 words/);
  });

  it.each([[['summarize', '--sentences', '0']], [['summarize', 'a.txt', '-o', 'a.txt']], [['explain', '--words']]])(
    'refuses %j',
    async (args) => {
      const cwd = scratch({ 'a.txt': input });
      expect(await keysift(args, { cwd, input })).toMatchObject({ code: 2, stdout: '' });
      expect(readFileSync(join(cwd, 'a.txt'), 'utf8')).toBe(input);
    },
  );
});

describe('keysift explain', () => {
  it("prints each phrase's effects", async () => {
    const { stdout } = await keysift(['explain', '-m', 'rake', '--top', '1'], {
      input: 'Tidal power, tidal power, tidal power, power.',
    });
    expect(stdout).toMatch(
      /1\. tidal power \(score 1\.000, raw 3\.75\)\n.*\n +tidal +2 +2 +\+{12}\n +power +1\.75 +1\.75 +\+{11}\n$/,
    );
  });

  it("prints the library's result as JSON", async () => {
    const { stdout } = await keysift(['explain', '-f', 'jsonl'], { input });
    expect(parseLines(stdout)).toEqual(JSON.parse(JSON.stringify([{ id: 'stdin', ...(await explain(input)) }])));
  });

  it("writes a page, or Sentencer's values for each word, by the output's extension", async () => {
    const cwd = scratch();
    await keysift(['explain', '-m', 'sentencer', '-o', 'why.html'], { cwd, input });
    await keysift(['explain', '-m', 'sentencer', '--words', '-o', 'words.csv'], { cwd, input: 'Rain falls.' });
    expect(readFileSync(join(cwd, 'why.html'), 'utf8')).toMatch(/^<!doctype html>.*<svg.*Heat map/s);
    expect(parseCsv(readFileSync(join(cwd, 'words.csv'), 'utf8'))).toMatchObject([
      { word: 'Rain', V1: '0' },
      { word: 'falls', V1: '1', weight: '3.5' },
    ]);
  });
});
