import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { keysift, parseLines, scratch } from '../../test/command.js';
import { hasEncoder } from '../../test/encoder.js';
import { example, FLOODS, OFFICE } from '../../test/office.js';
import { createMatcher } from '../matching/index.js';

const PEOPLE = ['--researchers', example('researchers.jsonl')];
const match = (...flags) => keysift(['match', ...PEOPLE, '--opportunities', example('opportunities.csv'), ...flags]);

describe('keysift match', () => {
  test("prints the library's matches, in the order of the file", async () => {
    const { stdout, code } = await match('--top', '3', '--format', 'jsonl');
    const matcher = await createMatcher();
    await matcher.setResearchers(OFFICE);
    await matcher.setOpportunity(FLOODS);
    const lines = parseLines(stdout);
    expect(lines.map(({ id }) => id)).toEqual(['floods', 'heat', 'complaints', 'archive']);
    expect(lines[0].matches).toMatchObject(matcher.researchersFor('floods', { top: 3 }));
    expect(lines[3].matches.map(({ fit }) => fit)).toEqual(['weak', 'weak', 'weak']);
    expect(code).toBe(0);
  });

  test('says in its table that nobody fits, and which topics a team leaves open', async () => {
    const { stdout, stderr } = await match('--team');
    expect(stdout).toMatch(/Restoring medieval manuscripts +\(no good fit\)/);
    expect(stdout).toMatch(/\(not covered\).*roof coatings/);
    expect(stderr).toContain('1 of 4 opportunities have only weak matches');
  });

  test('lists calls for each researcher', async () => {
    const { stdout } = await match('--for', 'researchers', '-n', '1', '-f', 'csv');
    const { data } = Papa.parse(stdout.trim(), { header: true });
    expect(data[3]).toMatchObject({ researcher: 'nair', opportunity: 'complaints', fit: 'strong' });
    expect(data[3].reasons).toContain('NLP in interest "natural language processing"');
  });

  test('runs the overlap baseline, which sees stated interests alone', async () => {
    const [floods, heat] = parseLines((await match('--overlap', '--method', 'positionrank', '-f', 'jsonl')).stdout);
    expect(floods.matches[0]).toMatchObject({ score: 0, fit: 'weak', reasons: [] });
    expect(heat.matches[0]).toMatchObject({ id: 'fischer', reasons: [{ source: 'interest', title: 'older adults' }] });
  });

  test.skipIf(!hasEncoder)('matches a call from standard input by its meaning', async () => {
    const input = 'What comes out of the faucet in old houses may be poisoning children.';
    const { stdout } = await keysift(['match', ...PEOPLE, '-c', '-', '--semantic', '--no-cache', '-f', 'jsonl'], {
      input,
    });
    expect(parseLines(stdout)[0].matches[0].id).toBe('tanaka');
  });

  test('reports a bad call, answers the rest, and exits with 1', async () => {
    const cwd = scratch({ 'calls.jsonl': '{"id": "a", "text": {}}\n{"id": "b", "text": "Rain gardens"}\n' });
    const { stdout, code } = await keysift(['match', ...PEOPLE, '-c', 'calls.jsonl', '-f', 'jsonl'], { cwd });
    expect(parseLines(stdout)).toMatchObject([
      { id: 'a', error: expect.any(String) },
      { id: 'b', matches: expect.any(Array) },
    ]);
    expect(code).toBe(1);
  });

  test.each([
    [['--top', '0'], 'whole number'],
    [['--team', '--for', 'researchers'], 'leave out --for'],
    [['--overlap', '--semantic'], 'cannot be used with'],
    [['--encoder', 'some/model'], 'add --semantic'],
    [['--output', example('researchers.jsonl')], 'input'],
  ])('refuses %j', async (flags, message) => {
    expect(await match(...flags)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
  });
});
