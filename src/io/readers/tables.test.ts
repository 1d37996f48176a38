import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { xlsxOf } from '../fixtures/build.js';
import { file, inEveryFormat, readAll } from '../fixtures/sample.js';
import { loadRecords, readTable } from '../records.js';
import { splitLines } from './lines.js';

const clean = [
  { id: 'a', title: 'Peat', text: 'Bogs, fens; mires' },
  { id: 'b', title: 'Moss', text: 'It holds water' },
];
const failure = (words) => ({ error: expect.stringContaining(words) });

describe('CSV', () => {
  test.each([
    ['semicolons and CRLF', 'id;title;text\r\na;Peat;"Bogs, fens; mires"\r\nb;Moss;It holds water\r\n'],
    ['tabs and bare returns', 'id\ttitle\ttext\ra\tPeat\tBogs, fens; mires\rb\tMoss\tIt holds water'],
    ["Excel's sep= line", 'sep=|\nid|title|text\na|Peat|Bogs, fens; mires\nb|Moss|It holds water'],
    [
      'a title and empty rows',
      'Title,My export, 2024\n,,\n\n ID ,TITLE,Text,\na,Peat,"Bogs, fens; mires",\n,,,\nb,Moss,It holds water',
    ],
    ['spaces after commas', 'id, title, text\na, Peat, "Bogs, fens; mires"\nb, Moss, It holds water'],
    ['spaces after some commas', 'id, title, text\na, Peat,"Bogs, fens; mires"\nb,Moss, It holds water'],
    ['a code fence', '```csv\nid,title,text\na,Peat,"Bogs, fens; mires"\nb,Moss,It holds water\n```'],
  ])('with %s reads as the clean file', async (_, content) => {
    expect(await loadRecords(file('a.csv', content))).toMatchObject(clean);
  });

  test('a row whose cells look like column names is no header', async () => {
    const table = 'Name,Abstract,Country,Type\na,Bogs store carbon,FR,Paper\nb,Moss holds water,DE,Summary\n';
    expect(await loadRecords(file('a.csv', table))).toMatchObject([
      { text: 'Bogs store carbon' },
      { text: 'Moss holds water' },
    ]);
  });

  test('a single column keeps its unquoted commas', async () => {
    expect(await loadRecords(file('a.csv', 'text\nBogs, fens\nMoss'))).toMatchObject([
      { text: 'Bogs, fens' },
      { text: 'Moss' },
    ]);
  });

  test('a quotation that opens an unquoted cell is text', async () => {
    const records = await loadRecords(file('a.tsv', 'TI\tAB\n"Big data" in bogs\tA 5" core\nMoss\tWet'));
    expect(records).toMatchObject([{ title: '"Big data" in bogs', text: 'A 5" core' }, { title: 'Moss' }]);
  });

  test('a broken row fails alone, with its line', async () => {
    const content = 'id,text\na,"never closed\nb,fine\nc,one,too many\nd,"two\nlines"\ne,"open again';
    expect(await readAll(file('a.csv', content))).toMatchObject([
      failure('Line 2 has a quotation mark'),
      { id: 'b', text: 'fine' },
      failure('Line 4 has 3 cells'),
      { id: 'd', text: 'two\nlines' },
      failure('Line 7 has a quotation mark'),
    ]);
  });

  test('any cells come back as they were written', async () => {
    const cell = fc.string({ unit: fc.constantFrom(...'aé ,;\t|"\n') });
    const table = fc.array(fc.record({ id: fc.constant('x'), title: cell, text: cell }), { minLength: 1 });
    const layout = fc.record({ delimiter: fc.constantFrom(',', ';', '\t'), newline: fc.constantFrom('\n', '\r\n') });
    await fc.assert(
      fc.asyncProperty(table, layout, async (rows, config) => {
        expect((await readTable(file('a.csv', Papa.unparse(rows, config)))).rows).toEqual(rows);
      }),
    );
  });

  test('lines are the same however their text is cut into chunks', async () => {
    const chunks = fc.array(fc.string({ unit: fc.constantFrom('a', '\r', '\n') }));
    await fc.assert(
      fc.asyncProperty(chunks, async (pieces) => {
        const lines = [];
        for await (const batch of splitLines(pieces, 1000)) lines.push(...batch);
        const expected = pieces.join('').split(/\r\n?|\n/);
        expect(lines).toEqual(expected.at(-1) === '' ? expected.slice(0, -1) : expected);
      }),
    );
  });
});

describe('JSON', () => {
  const lines = clean.map((record) => JSON.stringify(record)).join('\r\n\r\n');
  const asHal = clean.map(({ id, title, text }) => ({ halId_s: id, title_s: [title], abstract_s: [text] }));

  test.each([
    ['lines in a .json file', 'a.json', lines],
    ['an array in a .jsonl file', 'a.jsonl', JSON.stringify(clean, null, 1)],
    ['an array with a record on each line', 'a.json', `[\n${lines.replace('\r\n\r\n', ',\n')}\n]`],
    ['a list under a key', 'a.json', JSON.stringify({ papers: clean }, null, 1)],
    ["HAL's reply", 'a.json', JSON.stringify({ response: { numFound: 2, docs: asHal } })],
  ])('reads %s', async (_, name, content) => {
    expect(await loadRecords(file(name, content))).toMatchObject(clean);
  });

  test('a bad line fails alone', async () => {
    const content =
      '{"id": \n{"id":"a","text":"Peat"}\n7\n{"id":"b"}\n{"id":"c","text":{}}\n{"id":12345678901234567890,"text":""}';
    expect(await readAll(file('a.jsonl', content))).toMatchObject([
      failure('Line 1 is not valid JSON'),
      { id: 'a', text: 'Peat' },
      failure('Line 3 is not a JSON object'),
      { id: 'b', ...failure('no text') },
      { id: 'c', ...failure('"text" is not text') },
      { id: '12345678901234567890', text: '' },
    ]);
  });

  test('any records come back, from lines or from an array', async () => {
    const records = fc.array(fc.record({ text: fc.string({ unit: 'binary' }), data: fc.array(fc.constant({})) }));
    await fc.assert(
      fc.asyncProperty(records, fc.nat(2), async (list, indent) => {
        for (const content of [
          JSON.stringify(list, null, indent),
          list.map((each) => JSON.stringify(each)).join('\n'),
        ]) {
          expect((await readTable(file('a.json', content))).rows).toEqual(list);
        }
      }),
    );
  });
});

describe('XLSX', () => {
  const sheet = [['Export'], [], ['id', 'title', 'text'], ...clean.map(Object.values)];

  test('finds the sheet and the header of the documents', async () => {
    expect(await loadRecords(file('a.xlsx', xlsxOf({ Notes: [['Read me']], Papers: sheet })))).toMatchObject(clean);
  });

  test('asks which of two like sheets is meant', async () => {
    const input = file('a.xlsx', xlsxOf({ Old: sheet.slice(0, 4), New: sheet }));
    await expect(loadRecords(input)).rejects.toThrow('--sheet, one of: Old, New');
    expect(await loadRecords(input, { sheet: 'new' })).toMatchObject(clean);
  });
});

test('Parquet keeps long ids, lists, numbers and dates', async () => {
  expect(await loadRecords(inEveryFormat().find(({ name }) => name === 'a.parquet'))).toMatchObject([
    { id: '9007199254740993', keywords: ['peatlands', 'rewetting'], fields: { year: 2022, issued: '2022-03-01' } },
  ]);
});

describe('bibliographies', () => {
  test('BibTeX gives plain text, and a broken entry fails alone', async () => {
    const content = String.raw`% exported by desk@example.org
@string{jp = "Journal of Peat"}
@ARTICLE{Van Dijk2020, title = {Caf\'{e} {DNA} in \emph{Sphagnum}}, journal = jp, year = 2020,
  abstract = {An $\alpha$-helix costs $5, 10\% of R\&D --- or 50% na\"ive}, author_keywords = {peat; moss}}
@misc{broken, title = {never closed
@comment{nothing}
@book{
  title = "No key"}`;
    expect(await readAll(file('a.bib', content))).toMatchObject([
      {
        id: 'Van Dijk2020',
        title: 'Café DNA in Sphagnum',
        text: 'An α-helix costs $5, 10% of R&D — or 50% naïve',
        keywords: ['peat', 'moss'],
        fields: { journal: 'Journal of Peat', year: '2020' },
      },
      failure('"broken" at line 5'),
      { id: '3', title: 'No key', text: '' },
    ]);
  });

  test("RIS reads EndNote's tags and PubMed's", async () => {
    const endNote =
      'Provider: X\n\nTY  - JOUR\nT1  - Peat\nN2  - Wet\nbogs\nKW  - a\nb\nY1  - 2020/01/\nDO  - 10.1/x\nER  -\n';
    const pubMed = 'PMID- 7\nTI  - Peat\nAB  - Wet\n      bogs\nDP  - 2020 Jan\nLA  - fre\nOT  - a\nOT  - b\n';
    const common = { title: 'Peat', text: 'Wet bogs', keywords: ['a', 'b'], fields: { year: '2020' } };
    expect(await loadRecords(file('a.ris', endNote))).toMatchObject([{ ...common, id: '10.1/x' }]);
    expect(await loadRecords(file('a.txt', pubMed))).toMatchObject([{ ...common, id: '7', lang: 'fr' }]);
  });

  test('any words come back from both, however their lines are wrapped', async () => {
    const words = fc.array(fc.stringMatching(/^[a-zé0-9(),.:&%_#]+$/), { minLength: 1 });
    await fc.assert(
      fc.asyncProperty(words, fc.constantFrom(' ', '\n', '\r\n   '), async (list, gap) => {
        const escaped = list
          .join(gap)
          .replace(/[&%_#]/g, '\\$&')
          .replaceAll('é', "{\\'e}");
        const inputs = [
          file('a.ris', `TY  - GEN\nAB  - ${list.join(gap)}\nER  - `),
          file('a.bib', `@misc{a,abstract={${escaped}}}`),
        ];
        expect((await loadRecords(inputs)).map(({ text }) => text)).toEqual([list.join(' '), list.join(' ')]);
      }),
    );
  });
});

test('JSON keeps long ids inside a reply', async () => {
  const reply = '{"results": [{"id": 1234567890123456789, "text": "Peat"}]}';
  expect(await loadRecords(file('a.json', reply))).toMatchObject([{ id: '1234567890123456789' }]);
});
