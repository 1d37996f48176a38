import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { describe, expect, test, vi } from 'vitest';
import { keysift, parseLines, scratch, start } from '../../test/command.js';
import { extract } from '../index.js';
import { inEveryFormat, text, title } from '../io/fixtures/sample.js';
import { extractAll } from '../io/pool.js';

const RAKE = ['extract', '--method', 'rake'];
const jsonl = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

describe('keysift extract', () => {
  test('does not write over its prompt', async () => {
    const cwd = scratch({ 'prompt.txt': 'List the topics.' });
    const llm = [
      '-m',
      'llm',
      '--llm-url',
      'http://127.0.0.1:1/v1',
      '--llm-model',
      'none',
      '--llm-prompt',
      'prompt.txt',
    ];
    const { code } = await keysift(['extract', ...llm, '-o', 'prompt.txt'], { cwd });
    expect([code, readFileSync(join(cwd, 'prompt.txt'), 'utf8')]).toEqual([2, 'List the topics.']);
  });

  test('counts a document once for a phrase whose variants it has apart', async () => {
    const args = [...RAKE, '--collection', '--no-merge', '-f', 'jsonl'];
    const { stdout } = await keysift(args, { input: 'A dam, and the dams.' });
    expect(parseLines(stdout)).toMatchObject([{ documents: 1, keywords: [{ key: 'dam', documents: 1 }] }]);
  });

  test('adds no false row to a table for a line that it cannot parse', async () => {
    const cwd = scratch({ 'a.csv': 'id,text\n2,Peat bogs\n7,Moss,and,more\n' });
    const { stdout, code } = await keysift([...RAKE, 'a.csv', '--add-column', 'tags'], { cwd });
    expect([code, stdout.trim().split(/\r?\n/)]).toEqual([1, ['id,text,tags', '2,Peat bogs,Peat bogs']]);
  });

  test("prints the library's keyphrases for standard input", async () => {
    const flags = [
      '-m',
      'yake',
      '--top',
      '3',
      '--param',
      'window=2',
      '--max-words',
      '2',
      '--exclude',
      'Drained peatlands',
    ];
    const { stdout, code } = await keysift(['extract', ...flags, '-f', 'jsonl'], { input: text });
    const options = { method: 'yake', top: 3, params: { window: 2 }, maxWords: 2, exclude: ['Drained peatlands'] };
    expect(parseLines(stdout)).toEqual([{ id: 'stdin', lang: 'en', keywords: await extract(text, options) }]);
    expect(code).toBe(0);
  });

  test('gives the same keyphrases from every format', async () => {
    const files = inEveryFormat();
    const cwd = scratch(Object.fromEntries(files.map(({ name, bytes }) => [name, bytes])));
    const { stdout, stderr } = await keysift(['extract', '.', '-f', 'json'], { cwd });
    const expected = await extract({ title, text });
    expect(JSON.parse(stdout).map(({ keywords }) => keywords)).toEqual(files.map(() => expected));
    expect(stderr).toBe('');
  });

  test.each([
    [['extrct'], /"extrct".*extract/],
    [['extract', '--method', 'yak'], /"yak".*yake/],
    [['extract', '--tpo', '3'], /--tpo.*--top/s],
    [['extract', '--format', 'xml'], /xml.*jsonl/],
    [['extract', '--top', '0'], /--top.*1 or more/],
    [['extract', '-m', 'yake', '--param', 'windw=2'], /"windw".*window/],
    [['extract', '--lang', 'klingonese'], /klingonese/],
    [['extract', '--resume'], /--output/],
    [['extract', '-o', 'out.xlsx'], /does not write .xlsx/],
    [['extract', 'a.csv', '--by', 'yaer'], /"yaer".*"year"/],
    [['extract', 'a.csv', '-o', './a.csv'], /also an input/],
    [['extract', 'a.csv', '--add-column', 'year'], /already has a column/],
  ])('exits with 2 for %j, and names the choices', async (args, message) => {
    const cwd = scratch({ 'a.csv': 'text,year\nPeat,2020' });
    expect(await keysift(args, { cwd, input: text })).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
    expect(readdirSync(cwd)).toEqual(['a.csv']);
  });

  test('gives a bad record one error line, goes on, and exits with 1', async () => {
    const { stdout, stderr, code } = await keysift([...RAKE, '-f', 'jsonl'], {
      input: '{"text":"Peat"}\n{oops\n{"text":"Moss"}',
    });
    expect(parseLines(stdout).map(Object.keys)).toEqual([
      ['id', 'lang', 'keywords'],
      ['id', 'error'],
      ['id', 'lang', 'keywords'],
    ]);
    expect(stderr).toContain('Line 2');
    expect(code).toBe(1);
  });

  test('answers each line of a pipe as it comes', async () => {
    const { child, output, finished } = start([...RAKE, '-f', 'jsonl']);
    for (const word of ['Tourbière', 'Moss']) {
      child.stdin.write(jsonl([{ text: word }]));
      await vi.waitFor(() => expect(output.stdout).toContain(word), 20_000);
    }
    child.stdin.end();
    expect((await finished).code).toBe(0);
  });

  test('highlights without letting the text drive the page or the terminal', async () => {
    const input = 'Peat bogs. <script>\x1b[2J';
    const args = [...RAKE, '--top', '1', '--min-words', '2', '-f'];
    expect((await keysift([...args, 'html'], { input })).stdout).toContain('<mark>Peat bogs</mark>. &lt;script&gt;');
    expect((await keysift([...args, 'highlight'], { input })).stdout).toBe('\x1b[7mPeat bogs\x1b[27m. <script> [2J\n');
  });

  test('counts frequencies in a collection', async () => {
    const cwd = scratch({ 'all.jsonl': jsonl(['Peat. Moss', 'Peat. Fen', 'Peat'].map((text) => ({ text }))) });
    const { stdout } = await keysift(['extract', '-m', 'tfidf', '--frequencies', 'all.jsonl', '-f', 'jsonl'], {
      cwd,
      input: 'Peat. Moss.',
    });
    expect(parseLines(stdout)[0].keywords.map(({ key }) => key)).toEqual(['moss', 'peat']);
  });
});

describe('a table with a column added', () => {
  test('keeps its other columns, its header and its semicolons, and defuses formulas', async () => {
    const cwd = scratch({ 'a.csv': 'Abstract;;n;n\n"Peat bogs";007;-1,5;"a\nb"\n;=1+1;x;y\n' });
    await keysift([...RAKE, 'a.csv', '--add-column', 'Tags', '-o', 'b.csv'], { cwd });
    expect(Papa.parse(readFileSync(join(cwd, 'b.csv'), 'utf8').trimEnd(), { delimiter: ';' }).data).toEqual([
      ['Abstract', '', 'n', 'n', 'Tags'],
      ['Peat bogs', '007', '-1,5', 'a\nb', 'Peat bogs'],
      ['', "'=1+1", 'x', 'y', ''],
    ]);
  });

  test('has the fields that only later records have', async () => {
    const { stdout } = await keysift([...RAKE, '--add-column', 'tags'], {
      input: jsonl([{ text: 'Peat' }, { text: 'Moss', year: 2020 }]),
    });
    expect(stdout).toBe('text,year,tags\nPeat,,Peat\nMoss,2020,Moss\n');
  });
});

test("a collection's keyphrases come with document counts, whole or by a field", async () => {
  const input = 'Year,text\n2010,"Raised Bogs, raised bogs"\n2010,"A raised bog, moss"\n999,Moss\n,Moss\n';
  const whole = await keysift([...RAKE, '--collection', '-f', 'jsonl'], { input: input.replace('Year', 'id') });
  expect(parseLines(whole.stdout)).toMatchObject([
    {
      documents: 4,
      keywords: [
        { phrase: 'moss', documents: 3 },
        { key: 'raised bog', documents: 2 },
      ],
    },
  ]);
  const { stdout } = await keysift([...RAKE, '--by', 'year', '--limit', '1', '-f', 'jsonl'], { input });
  expect(parseLines(stdout).map(({ group, documents, keywords }) => [group, documents, keywords[0].key])).toEqual([
    ['999', 1, 'moss'],
    ['2010', 2, 'raised bog'],
    ['', 1, 'moss'],
  ]);
});

describe('a large collection', () => {
  const records = Array.from({ length: 15_000 }, (_, n) => ({
    id: `d${n}`,
    text: n === 5 ? {} : `${text} Core ${n}a is wet.`,
  }));
  const args = ['extract', 'in.jsonl', '-m', 'yake', '--top', '2'];

  test('gives the same lines on any number of threads, from the command and from the library', async () => {
    const cwd = scratch({ 'in.jsonl': jsonl(records) });
    const { stdout } = await keysift([...args, '-f', 'jsonl', '--threads', '1'], { cwd });
    expect((await keysift([...args, '-f', 'jsonl', '--threads', '3'], { cwd })).stdout === stdout).toBe(true);
    const results = [];
    for await (const result of extractAll(records.slice(6), { method: 'yake', top: 2 }, { threads: 2 }))
      results.push(result);
    expect(jsonl(results) === jsonl(parseLines(stdout).slice(6))).toBe(true);
  });

  test('ends quietly when its reader closes the pipe', async () => {
    const { child, finished } = start(args, scratch({ 'in.jsonl': jsonl(records.slice(6)) }));
    child.stdout.once('data', () => child.stdout.destroy());
    expect(await finished).toMatchObject({ code: 0, stderr: '' });
  });

  test('killed and resumed, gives the bytes and the exit code of an unbroken run', async () => {
    const cwd = scratch({ 'in.jsonl': jsonl([...records, ...records]) });
    const resumable = [...args, '-o', 'out.json', '--resume'];
    const { child, finished } = start([...resumable, '--threads', '1'], cwd);
    const itemsSaved = () => JSON.parse(readFileSync(join(cwd, 'out.json.checkpoint'), 'utf8')).items;
    await vi.waitFor(() => expect(itemsSaved()).toBeGreaterThan(10), { timeout: 20_000, interval: 10 });
    child.kill('SIGSTOP');
    expect((await keysift(resumable, { cwd })).stderr).toContain('still writing');
    child.kill('SIGKILL');
    await finished;
    expect(existsSync(join(cwd, 'out.json'))).toBe(false);
    writeFileSync(join(cwd, 'out.json.partial'), '{"torn', { flag: 'a' });

    expect(await keysift([...resumable, '--top', '3'], { cwd })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('changed'),
    });
    const resumed = await keysift(resumable, { cwd });
    const unbroken = await keysift([...args, '-f', 'json'], { cwd });
    expect(readFileSync(join(cwd, 'out.json'), 'utf8') === unbroken.stdout).toBe(true);
    expect(resumed.code).toBe(1);
    // The record that failed before the kill is counted, and not read again.
    expect(resumed.stderr).toContain('2 of 30000 documents failed');
    expect(resumed.stderr.match(/d5:/g)?.length ?? 0).toBeLessThan(2);
    expect(readdirSync(cwd)).toEqual(['in.jsonl', 'out.json']);
  });
});
