import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { keysift, parseLines, scratch } from '../../test/command.js';
import { methodEntries, prices } from './eval-flags.js';

const CORPUS = resolve('examples/abstracts.csv');
const RUN = resolve('examples/other-tool.jsonl');
const rowsOf = (csv) => Papa.parse(csv, { header: true, skipEmptyLines: true }).data;
const results = async (args, options?) => parseLines((await keysift(['eval', ...args, '-f', 'jsonl'], options)).stdout);

describe('keysift eval', () => {
  test('compares every offline method when none is named', async () => {
    const { code, stdout } = await keysift(['eval', CORPUS]);
    expect(code).toBe(0);
    expect(stdout).toMatch(/^Quality: match stem, top 10\nrun +precision +recall +F1/);
    expect(stdout).toMatch(/^sift +0\.\d{4}/m);
    expect(stdout).not.toMatch(/keybert|llm/);
  });

  test("prints a line for each run and rule, and the protocol's rules unless others are named", async () => {
    const lines = await results([CORPUS, '--run', RUN, '--protocol', 'hal']);
    expect(lines.map(({ match }) => match)).toEqual(['exact', ...[1, 2, 3, 4].map((limit) => `levenshtein:${limit}`)]);
    expect(lines[0]).toMatchObject({ run: 'other-tool', recall: expect.closeTo(1 / 5, 12) });
    const named = await results([CORPUS, '--run', RUN, '--protocol', 'hal', '--match', 'stem', 'partial,loose']);
    expect(named.map(({ match }) => match)).toEqual(['stem', 'partial', 'loose']);
  });

  test.each(['jsonl', 'csv'])('scores the %s output of keysift extract as it scores the method', async (format) => {
    const cwd = scratch();
    await keysift(['extract', CORPUS, '-m', 'yake', '--max-words', '2', '-o', `saved.${format}`], { cwd });
    const [live, saved] = await results([CORPUS, '-m', 'yake:max-words=2', '--run', `saved.${format}`], { cwd });
    expect(live.f1).toBeGreaterThan(0);
    expect(saved).toMatchObject({ run: 'saved', f1: live.f1, map: live.map, missing: 0 });
  });

  test('warns of missing and unknown ids, and keeps formulas out of a spreadsheet', async () => {
    const cwd = scratch({ '=1+1.jsonl': '{"id": "p1", "keywords": ["peatlands"]}\n{"id": "p9", "keywords": []}\n' });
    const { code, stdout, stderr } = await keysift(['eval', CORPUS, '--run', '=1+1.jsonl', '-f', 'csv'], { cwd });
    expect([code, rowsOf(stdout)]).toMatchObject([0, [{ run: "'=1+1", f1: '0.1', missing: '4', unknown: '1' }]]);
    expect(stderr).toMatch(/4 documents missing.*p2, p3, p4, p5.*1 id unknown.*p9/s);
  });

  test("prints each document's hits and misses on request", async () => {
    const { stdout } = await keysift(['eval', CORPUS, '--run', RUN, '--per-document', '-f', 'csv']);
    expect(rowsOf(stdout)[0]).toMatchObject({ id: 'p1', hits: 'peatland; carbon emissions', missed: 'rewetting' });
  });

  test.each([
    ['report.html', /^<!doctype html>.*<svg/s],
    ['report.md', /^## Keyphrase evaluation.*\| other-tool/s],
  ])('writes %s in the format of its extension', async (file, content) => {
    const cwd = scratch();
    await keysift(['eval', CORPUS, '--run', RUN, '-o', file], { cwd });
    expect(readFileSync(join(cwd, file), 'utf8')).toMatch(content);
  });

  test.each([
    [['--match', 'fuzzy'], /Unknown match rule "fuzzy".*levenshtein:4/],
    [['--method', 'yak'], /Unknown method "yak".*yake/],
    [['--method', 'yake:widow=3'], /"widow".*window/],
    [['--top', '0'], /whole numbers/],
    [['--price', 'yake=cheap'], /two prices/],
    [['--run', 'run.jsonl', '-o', 'run.jsonl'], /also an input/],
  ])('exits with 2 for %j', async (flags, message) => {
    const { code, stderr } = await keysift(['eval', CORPUS, ...flags], { cwd: scratch({ 'run.jsonl': '' }) });
    expect(stderr).toMatch(message);
    expect(code).toBe(2);
  });

  test('reads settings after a method, and tells their commas from those between methods', () => {
    expect(methodEntries(['rake,singlerank:pos=NOUN,ADJ:max-words=2,yake'])).toEqual([
      { name: 'rake', method: 'rake', params: {} },
      { name: 'singlerank:pos=NOUN,ADJ:max-words=2', method: 'singlerank', maxWords: 2, params: { pos: 'NOUN,ADJ' } },
      { name: 'yake', method: 'yake', params: {} },
    ]);
  });

  test("reads back any run's price", () => {
    const dollars = fc.nat(100_000).map((cents) => cents / 100);
    fc.assert(
      fc.property(fc.string({ minLength: 1 }), dollars, dollars, (run, input, output) => {
        expect(Object.entries(prices(`${run}=${input},${output}`))).toEqual([[run, { input, output }]]);
      }),
    );
  });
});

const corpora = process.env.KEYSIFT_CORPORA ?? '../shared/corpora';
const recorded = join(corpora, 'hal-en.recorded');

describe.skipIf(!existsSync(recorded))('published outputs (skipped without the corpora in KEYSIFT_CORPORA)', () => {
  test("protocol hal gives the first paper's 30 runs their expected figures, to four decimals", async () => {
    const folders = ['abstract', 'title-abstract'].map((name) => join(recorded, name));
    const lines = await results([join(corpora, 'hal-en.test.jsonl'), '--protocol', 'hal', '--run', ...folders]);
    const expected = rowsOf(readFileSync(join(recorded, 'expected.csv'), 'utf8'));
    expect(expected).toHaveLength(30);
    for (const { input, run, ...figures } of expected) {
      const own = lines.filter((line) => line.run === `${input}/${run}`);
      const measured = [own[0].precision, own[0].recall, ...own.map(({ f1 }) => f1)];
      expect(measured.map((value) => value.toFixed(4))).toEqual(Object.values(figures));
    }
  });
});
