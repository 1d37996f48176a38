import { chmodSync, linkSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { scratch } from '../../test/command.js';
import { csvLine } from './csv-writer.js';
import { writeOutput } from './output.js';
import { formatTable } from './terminal-table.js';

describe('an output file', () => {
  test('keeps its old contents, and leaves nothing behind, when the job fails', async () => {
    const folder = scratch({ 'out.txt': 'old' });
    function* failing() {
      yield 'half';
      throw new Error('stop');
    }
    await expect(writeOutput(join(folder, 'out.txt'), failing())).rejects.toThrow('stop');
    expect(readdirSync(folder)).toEqual(['out.txt']);
    expect(readFileSync(join(folder, 'out.txt'), 'utf8')).toBe('old');
  });

  test('is never an input, under any of its names', async () => {
    const folder = scratch({ 'in.csv': 'text' });
    symlinkSync('in.csv', join(folder, 'soft'));
    linkSync(join(folder, 'in.csv'), join(folder, 'hard'));
    for (const name of ['./in.csv', 'soft', 'hard']) {
      await expect(writeOutput(`${folder}/${name}`, 'new', { inputs: [folder] })).rejects.toThrow('also an input');
    }
  });

  test('keeps the link and the permissions of the file that it replaces', async () => {
    const folder = scratch({ real: 'old' });
    chmodSync(join(folder, 'real'), 0o600);
    symlinkSync('real', join(folder, 'link'));
    await writeOutput(join(folder, 'link'), 'new');
    expect(lstatSync(join(folder, 'link')).isSymbolicLink()).toBe(true);
    expect(readFileSync(join(folder, 'real'), 'utf8')).toBe('new');
    expect(statSync(join(folder, 'real')).mode & 0o777).toBe(0o600);
  });
});

describe('a CSV cell', () => {
  test.each(['=1+1', '+A1', '-2+3', '@SUM(A1)', ' =1', '＝1', '-1e3+cmd'])('%j cannot run as a formula', (text) => {
    expect(Papa.parse(csvLine([text]), { delimiter: ',' }).data[0]).toEqual([`'${text}`]);
  });

  test('that holds a number stays as it is', () => {
    expect(csvLine([-5, '-5.25', '+3e-4', '-12%', '-1,5', '007'])).toBe('-5,-5.25,+3e-4,-12%,"-1,5",007\n');
  });

  test('is read back as it was, or with one apostrophe before it', () => {
    const cell = fc.string({ unit: fc.constantFrom(...'a1=-@",;\t\n ') });
    fc.assert(
      fc.property(fc.array(cell, { minLength: 2 }), (cells) => {
        const [read] = Papa.parse(csvLine(cells), { delimiter: ',', newline: '\n' }).data;
        expect(read.map((text) => text.replace(/^'/, ''))).toEqual(cells);
        expect(read.filter((text) => /^\s*([=@]|-.*a)/.test(text))).toEqual([]);
      }),
    );
  });
});

test('a terminal table aligns wide letters and numbers, and drops control characters', () => {
  expect(
    formatTable(
      ['phrase', 'n'],
      [
        ['珊瑚', 5],
        ['a\x1b[2J\nb', 12],
      ],
    ),
  ).toBe('phrase    n\n珊瑚      5\na [2J b  12\n');
});
