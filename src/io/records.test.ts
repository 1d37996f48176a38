import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scratch } from '../../test/command.js';
import { runs } from '../../test/seed.js';
import { extract, UsageError } from '../index.js';
import { decode } from './decode.js';
import { file, inEveryFormat, readAll, text, title } from './fixtures/sample.js';
import { splitList } from './record-mapper.js';
import { loadRecords, readTable } from './records.js';

describe('one title and text', () => {
  test.each(inEveryFormat())('come out of $name unchanged, by its name or by its contents', async (input) => {
    expect(await loadRecords(input)).toMatchObject([{ title, text }]);
    if (input.name !== 'a.md') expect(await loadRecords({ ...input, name: 'upload' })).toMatchObject([{ title, text }]);
  });

  test('give the same keyphrases as a plain text that starts with the title', async () => {
    const [plain] = await loadRecords(file('a.txt', `${title}\n\n${text}\n`));
    const scored = async (record) => (await extract(record)).map(({ phrase, score }) => [phrase, score]);
    expect(await scored(plain)).toEqual(await scored({ title, text }));
  });

  test.each(inEveryFormat())('cut short anywhere, $name gives records or failures and never throws', async (input) => {
    const cut = fc.nat(input.bytes.length).map((length) => file(input.name, input.bytes.subarray(0, length)));
    const holds = fc.asyncProperty(cut, async (damaged) => {
      const records = await readAll([damaged, file('next.txt', 'Moss')]);
      expect(records.every((record) => typeof (record.error ?? record.text) === 'string')).toBe(true);
      expect(records.at(-1)).toEqual({ id: 'next.txt', text: 'Moss' });
    });
    await fc.assert(holds, runs(15));
  });
});

test.each([
  'Title, abstract, keywords\nare what an index holds.',
  'Summary, in short\nPeat, moss and sedge',
  '[1] Peat {wet}',
])('prose such as %j is not taken for a table', async (prose) =>
  expect(await loadRecords(file('a.txt', prose))).toEqual([{ id: 'a.txt', text: prose }]),
);

describe('encodings', () => {
  const french = 'Les réseaux de chaleur géothermiques chauffent déjà le cœur des villes, c’est démontré.';

  test.each([
    ['UTF-8 with a mark', Buffer.from(`\ufeff${french}`)],
    ['UTF-16', Buffer.from(`\ufeff${french}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${french}`, 'utf16le').swap16()],
    ['windows-1252', Buffer.from(french.replace('œ', '\x9c').replace('’', '\x92'), 'latin1')],
  ])('%s is recognised', async (_, bytes) => {
    expect(await loadRecords(file('a.txt', bytes))).toMatchObject([{ text: french }]);
  });

  test.each([65_535, 65_536, 3_000_000])('a first accent at byte %i is read right', async (offset) => {
    const late = `${'a'.repeat(offset)}é${'ü'.repeat(70_000)}`;
    const [record] = await loadRecords(file('a.txt', late));
    expect(record.text === late).toBe(true);
  });

  test('UTF-8 survives being cut into chunks anywhere', async () => {
    const holds = fc.asyncProperty(
      fc.string({ unit: 'grapheme' }),
      fc.integer({ min: 1, max: 5 }),
      async (whole, size) => {
        const bytes = Buffer.from(whole);
        async function* chunks() {
          for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
        }
        let decoded = '';
        for await (const piece of decode(chunks())) decoded += piece;
        expect(decoded).toBe(whole);
      },
    );
    await fc.assert(holds);
  });

  test('UTF-16 without a mark is refused until its encoding is named', async () => {
    const input = file('a.txt', Buffer.from('Peat bogs', 'utf16le'));
    await expect(loadRecords(input)).rejects.toThrow('--encoding');
    expect(await loadRecords(input, { encoding: 'utf-16le' })).toMatchObject([{ text: 'Peat bogs' }]);
  });
});

describe('columns', () => {
  test.each([
    ['Scopus', 'Title,Source title,EID,Abstract,Index Keywords,Author Keywords\nT,J,7,X,no,a; b'],
    ['Web of Science', 'TI\tID\tUT\tAB\tDE\nT\tPLUS\t7\tX\ta; b'],
    ['HAL', 'halId_s,title_s,abstract_s,keyword_s\n7,T,X,"a,b"'],
    ['NSF', 'TITLE,SYNOPSIS,NSF/PD Num,Keywords\nT,X,7,a|b'],
    ['French', 'Identifiant;Titre;Résumé;Mots-clés\n7;T;X;a, b'],
  ])('are found by their names in a %s export', async (_, content) => {
    const records = await loadRecords(file('savedrecs.txt', content));
    expect(records).toMatchObject([{ id: '7', title: 'T', text: 'X', keywords: ['a', 'b'] }]);
  });

  test.each([
    ['ref,notes\n1,Peat', /--text-column.*"ref", "notes"/],
    ['title,notes\nPeat,bogs store much carbon', /--text-column.*"title", "notes"/],
    ['summary,description\na,b', /"summary" or "description" could be the text/],
    ['abstract,Abstract\na,b', /"abstract" or "Abstract" could be the text/],
  ])('are listed where they are unclear: %j', async (content, message) => {
    const reading = loadRecords(file('a.csv', content));
    await expect(reading).rejects.toThrow(message);
    await expect(reading).rejects.toBeInstanceOf(UsageError);
  });

  test('can be named, in any letter case, and the others become fields', async () => {
    const input = file('a.csv', 'Ref,Notes,Year,Language\nr1,Peat,2020,Polish');
    expect(await loadRecords(input, { idColumn: 'ref', textColumn: 'NOTES' })).toEqual([
      { id: 'r1', text: 'Peat', lang: 'pl', fields: { Year: '2020' } },
    ]);
    await expect(loadRecords(input, { textColumn: 'body' })).rejects.toThrow('There is no column "body"');
  });

  test('of titles alone will do', async () => {
    expect(await loadRecords(file('a.csv', 'title,year\nPeat,2020'))).toMatchObject([
      { id: '1', title: 'Peat', text: '' },
    ]);
  });

  test('are all kept by readTable, even repeated, blank and oddly named ones', async () => {
    const { columns, rows } = await readTable(file('a.csv', 'Staff list\n\nname,,name,__proto__\na,b,c,d'));
    expect(columns).toEqual(['name', '(column 2)', 'name (2)', '__proto__']);
    expect(rows.map(Object.values)).toEqual([['a', 'b', 'c', 'd']]);
  });

  test('a list of keywords is read back from its JSON spelling', () => {
    const keywords = fc.array(fc.stringMatching(/^[a-zé][a-z ,;'"\\]*[a-z]$/));
    fc.assert(fc.property(keywords, (list) => void expect(splitList(JSON.stringify(list))).toEqual(list)));
    expect(splitList("['peat, raised', \"bog's\"]")).toEqual(['peat, raised', "bog's"]);
  });
});

describe('folders and globs', () => {
  test('give their readable files in order, and one that fails spoils no other', async () => {
    const folder = scratch({ 'b.TXT': 'B', 'a[1].md': 'A', 'c.pdf': 'junk', 'd.png': 'D', '.e.txt': 'E' });
    mkdirSync(join(folder, 'sub'));
    writeFileSync(join(folder, 'sub/f.csv.gz'), gzipSync('text\nF'));
    const records = await readAll(folder);
    expect(records.map(({ id, text }) => [id.slice(folder.length + 1), text])).toEqual([
      ['a[1].md', 'A'],
      ['b.TXT', 'B'],
      ['c.pdf', undefined],
      ['sub/f.csv.gz:1', 'F'],
    ]);
    expect(await loadRecords(join(folder, '*.md'))).toMatchObject([{ text: 'A' }]);
    expect(await loadRecords(join(folder, 'a[1].md'))).toMatchObject([{ text: 'A' }]);
    await expect(loadRecords(join(folder, '*.ris'))).rejects.toThrow('no file matches');
    await expect(loadRecords(join(folder, 'missing.txt'))).rejects.toThrow('no such file');
  });
});
