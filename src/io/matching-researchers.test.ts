import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { scratch } from '../../test/command.js';
import { wordCountEncoder } from '../../test/encoder-function.js';
import { runs } from '../../test/seed.js';
import { openCachedEncoder, readResearchers, toCsv } from './index.js';

const read = (name, text) => readResearchers({ name, bytes: new TextEncoder().encode(text) });

describe('readResearchers', () => {
  test('reads a staff directory, where a title is a rank and namesakes are two people', async () => {
    const text = `Our staff\n\nFirst name;Last Name;E-mail;Title;Research Interests
Ana;Silva;a@example.org;Professor;floods, drains\nAna;Silva;b@example.org;Lecturer;bees\n`;
    expect(await read('staff.csv', text)).toEqual([
      { id: 'Ana Silva', name: 'Ana Silva', interests: ['floods', 'drains'], publications: [] },
      { id: 'Ana Silva <b@example.org>', name: 'Ana Silva', interests: ['bees'], publications: [] },
    ]);
  });

  test('merges the rows of one person, each a paper', async () => {
    const text = 'id,name,title,abstract,date\n7,Ana,Floods,Streets flood.,03/04/2021\n7,Ana,Drains,,\n';
    expect(await read('papers.csv', text)).toMatchObject([
      { id: '7', publications: [{ title: 'Floods', text: 'Streets flood.', year: 2021 }, { title: 'Drains' }] },
    ]);
  });

  test.each(['id,text\na,Bees\nb,Ants\n', 'id,title\na,Bees\na,Wasps\nb,Ants\n'])(
    'takes the ids of %j for people',
    async (text) => expect(await read('people.csv', text)).toMatchObject([{ id: 'a' }, { id: 'b' }]),
  );

  test.each([
    'id,name,title,abstract\np1,Ana,Floods,Streets flood.\np2,Ana,Drains,They clog.\n',
    'id,authors,title,topics\np1,Ana,Floods,water\np2,Ana,Drains,pipes\n',
  ])('takes the ids of %j for papers', async (text) => {
    expect(await read('papers.csv', text)).toMatchObject([{ id: 'Ana', publications: { length: 2 } }]);
  });

  test('reads publications that are nested, listed by title, or JSON in a cell', async () => {
    const lists = [[{ Title: 'Bees, wasps' }, 'Ants'], 'Bees, wasps; Ants', '[{"title": "Bees, wasps"}, "Ants"]'];
    const text = lists.map((publications, id) => JSON.stringify({ id, publications })).join('\n');
    const publications = [{ title: 'Bees, wasps' }, { title: 'Ants' }];
    expect(await read('people.jsonl', text)).toMatchObject(['0', '1', '2'].map((id) => ({ id, publications })));
  });

  test('makes a researcher of each author of a bibliography', async () => {
    const text = `@article{a, author={Silva, Ana and Li, Bo and others}, title={Floods}, year=2020}
@article{b, author={Li, Bo}, title={Bees}}`;
    expect(await read('group.bib', text)).toMatchObject([
      { id: 'Silva, Ana', publications: [{ id: 'a', title: 'Floods', year: 2020 }] },
      { id: 'Li, Bo', publications: [{ title: 'Floods' }, { title: 'Bees' }] },
    ]);
  });

  test('takes each list of papers in a folder for one person', async () => {
    const folder = scratch({ 'ana.csv': 'Title,Year\nFloods,2020\n', 'bo.csv': 'Title,Year\nBees,2021\n' });
    expect(await readResearchers(folder)).toMatchObject([
      { id: 'ana' },
      { id: 'bo', publications: [{ title: 'Bees' }] },
    ]);
  });

  test.each([
    ['name,phone\nAna,12\n', /people.csv: No column is named like interests.*"phone"/],
    ['name,interests\nAna,bees\n,ants\n', /people.csv: Record 2: It has no id, name/],
    ['name,publications\nAna,"[{""title"": 3"\n', /Record 1: A list looks like JSON/],
  ])('names what is wrong with %j', (text, message) => expect(read('people.csv', text)).rejects.toThrow(message));

  test('gives back the same people from JSON Lines and from CSV', async () => {
    const phrase = fc.stringMatching(/^[a-zé]{1,8}( [a-z"]{1,8})?$/);
    const person = fc.record({ name: phrase, interests: fc.array(phrase, { minLength: 1 }) });
    const property = fc.asyncProperty(
      fc.uniqueArray(person, { selector: ({ name }) => name, minLength: 1 }),
      async (people) => {
        const csv = toCsv(
          ['name', 'interests'],
          people.map(({ name, interests }) => [name, interests.join('; ')]),
        );
        expect(await read('a.csv', csv)).toMatchObject(people);
        expect(await read('a.jsonl', people.map((one) => JSON.stringify(one)).join('\n'))).toMatchObject(people);
      },
    );
    await fc.assert(property, runs(40));
  });
});

test('a cached encoder embeds a text once across runs, and never lends its vectors to another encoder', async () => {
  const folder = scratch();
  const embed = vi.fn(wordCountEncoder);
  const run = async (name, texts) => (await openCachedEncoder({ embed, name }, { folder })).embedTexts(texts);
  const [bees] = await run('first', ['bees', 'bees']);
  expect((await run('first', ['ants', 'bees']))[1]).toEqual(bees);
  await run('second', ['bees']);
  expect(embed.mock.calls.map(([texts]) => texts)).toEqual([['bees'], ['ants'], ['bees']]);
  expect(readdirSync(folder)).toHaveLength(3);
});
