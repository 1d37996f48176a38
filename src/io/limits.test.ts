import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { docxOf, wordParagraph, xlsxOf } from './fixtures/build.js';
import { file, readAll } from './fixtures/sample.js';
import { loadRecords } from './records.js';

const limits = { document: 10_000, unpacked: 1_000_000 };
const long = 'peat '.repeat(3000);

test.each([
  ['a.txt', long],
  ['a.html', `<p>${long}`],
  ['a.docx', docxOf(wordParagraph(long))],
  ['a.json', JSON.stringify([{ text: long }])],
  ['a.xlsx', xlsxOf({ Sheet: [['text'], [long]] })],
])('a document past the limit is refused in %s', async (name, content) => {
  await expect(loadRecords(file(name, content), { limits })).rejects.toThrow('over the limit of 0.01 MB');
});

test.each([
  ['a.jsonl', (text) => `{"text":"${text}"}\n`, ''],
  ['a.csv', (text) => `"${text}"\n`, 'text\n'],
  ['a.ris', (text) => `TY  - JOUR\nAB  - ${text}\nER  - \n`, ''],
  ['a.bib', (text) => `@misc{a,\nabstract={${text}}}\n`, ''],
])('an overlong record of %s fails alone', async (name, format, header) => {
  const records = await readAll(file(name, header + ['before', long.repeat(20), 'after'].map(format).join('')), {
    limits,
  });
  expect(records).toMatchObject([
    { text: 'before' },
    { error: expect.stringContaining('over the limit') },
    { text: 'after' },
  ]);
});

test('a gzip file is refused for its ratio, and not for its size', async () => {
  const bomb = file('a.jsonl.gz', gzipSync('\n'.repeat(5_000_000)));
  await expect(loadRecords(bomb, { limits })).rejects.toThrow('What the gzip file unpacks to is over the limit');
  const lines = Array.from({ length: 50_000 }, (_, number) => `{"text":"Sample ${Math.sin(number)}"}\n`);
  expect(await loadRecords(file('a.jsonl.gz', gzipSync(lines.join(''))), { limits })).toHaveLength(50_000);
});

test.each([
  ['a.docx', docxOf(' '.repeat(5_000_000))],
  ['a.xlsx', xlsxOf({ Sheet: ' '.repeat(5_000_000) })],
])('%s is refused for what it unpacks to, even where it states a false size', async (name, zip) => {
  const bytes = Buffer.from(zip);
  await expect(loadRecords(file(name, bytes), { limits })).rejects.toThrow(
    'What it unpacks to is over the limit of 1 MB',
  );
  for (let at = 0; at < bytes.length - 4; at++) {
    if (Math.abs(bytes.readUint32LE(at) - 5_000_000) < 100) bytes.writeUint32LE(100, at);
  }
  await expect(loadRecords(file(name, bytes), { limits })).rejects.toThrow(
    'What it unpacks to is over the limit of 1 MB',
  );
});

test('a workbook with one cell in its far corner is refused', async () => {
  const bytes = xlsxOf({ Sheet: '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>' });
  await expect(loadRecords(file('a.xlsx', bytes))).rejects.toThrow('20,000,000 cells');
});

test('a workbook with an endless cell, and a table with endless columns, are refused', async () => {
  const bytes = xlsxOf({ Sheet: [['text'], ['peat '.repeat(500_000)]] });
  await expect(loadRecords(file('a.xlsx', bytes))).rejects.toThrow('One of its cells is over the limit');
  await expect(loadRecords(file('a.csv', `text${',a'.repeat(20_000)}`))).rejects.toThrow('16384 columns');
});

test.each(['x","y\n', 'a"b,"c""\n'])('a table of rows like %j gives a failure for each', async (row) => {
  expect(await readAll(file('a.csv', `id,text\n1,"a\n${row.repeat(5000)}`))).toHaveLength(5001);
});

test('a page that nests without end is refused', async () => {
  await expect(loadRecords(file('a.html', '<div>'.repeat(100_000)))).rejects.toThrow('nest deeper');
});
