import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { papers, startArchive } from '../../test/archive-server.js';
import { keysift, parseLines, scratch, start } from '../../test/command.js';

describe('keysift harvest', () => {
  test.each(['corpus.jsonl', 'corpus.csv'])(
    'writes %s, which keysift eval reads, and lists what it dropped',
    async (file) => {
      const { baseUrl, requests } = await startArchive([...papers(4), { id: 9, title: 'No abstract' }]);
      const cwd = scratch();
      const flags = ['--url', baseUrl, '-o', file, '--dropped', 'dropped.jsonl'];
      const { code, stderr } = await keysift(['harvest', 'hal', 'sand', 'dunes', ...flags], { cwd });
      expect([code, requests[0].params.get('q')]).toEqual([0, 'sand dunes']);
      expect(stderr).toContain('Dropped 1: no abstract 1.');
      expect(parseLines(readFileSync(join(cwd, 'dropped.jsonl'), 'utf8'))).toEqual([
        { id: 'hal-9', reason: 'no abstract' },
      ]);
      const scored = await keysift(['eval', file, '-m', 'rake', '-f', 'jsonl'], { cwd });
      expect(parseLines(scored.stdout)).toMatchObject([{ documents: 4, recall: 0.5 }]);
    },
  );

  test('does not let the list of dropped records replace the corpus', async () => {
    const { baseUrl } = await startArchive(papers(2));
    const args = ['harvest', 'hal', 'dunes', '--url', baseUrl, '-o', 'a.jsonl', '--dropped', './a.jsonl'];
    expect(await keysift(args, { cwd: scratch() })).toMatchObject({ code: 2 });
  });

  test('goes on after it is killed, without fetching a page twice', async () => {
    const { baseUrl, requests } = await startArchive(papers(8), { disturb: (index) => index === 2 && 'stall' });
    const cwd = scratch();
    const args = ['harvest', 'openalex', 'dunes', '--url', baseUrl, '-o', 'corpus.jsonl'];
    const first = start(args, cwd);
    await vi.waitUntil(() => requests.length === 3, { timeout: 30_000 });
    first.child.kill('SIGKILL');
    await first.finished;
    expect(readdirSync(cwd)).toEqual(['corpus.jsonl.journal']);

    expect((await keysift(args, { cwd })).stderr).toContain(
      'Fetched 8 of 8 matching records (6 of them in an earlier run).',
    );
    expect(parseLines(readFileSync(join(cwd, 'corpus.jsonl'), 'utf8'))).toHaveLength(8);
    expect([requests.length, readdirSync(cwd)]).toEqual([5, ['corpus.jsonl']]);
  });

  test('leaves an earlier corpus as it was when the service fails', async () => {
    const { baseUrl } = await startArchive(papers(8), { disturb: (index) => index > 0 && { status: 502 } });
    const cwd = scratch({ 'corpus.jsonl': 'earlier' });
    const args = ['harvest', 'hal', 'dunes', '--url', baseUrl, '--retries', '0', '-o', 'corpus.jsonl'];
    const { code, stderr } = await keysift(args, { cwd });
    expect([code, readFileSync(join(cwd, 'corpus.jsonl'), 'utf8')]).toEqual([1, 'earlier']);
    expect(stderr).toMatch(/3 records are saved in corpus.jsonl.journal.*HAL answered 502/s);
  });
});
