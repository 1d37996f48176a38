import { expect, test } from 'vitest';
import { readResearchers } from './read-roster.js';

const read = async (table) => (await readResearchers({ name: 'people.csv', bytes: Buffer.from(table) })).people;

test('a row for each paper makes one profile a person, and the papers keep their ids and keywords', async () => {
  const people = await read(
    'id,name,title,year,keywords\np1,Ada Example,Kelp,2020,algae\np2,Ada Example,Reefs,"2,021",coral\n',
  );
  expect(people).toMatchObject([
    {
      interests: [],
      publications: [
        { title: 'Kelp', year: 2020, keywords: ['algae'] },
        { title: 'Reefs', year: 2021 },
      ],
    },
  ]);
});

test('an id that repeats keeps namesakes apart', async () => {
  const people = await read(
    'id,name,title,year\n1,Ada Example,Kelp,2020\n1,Ada Example,Reefs,2021\n2,Ada Example,Odes,2022\n',
  );
  expect(people.map(({ publications }) => publications.length)).toEqual([2, 1]);
});

test('a cell may list titles as JSON, and a count of papers is no title', async () => {
  const people = await read('name,publications\nAda Example,"[""Kelp"",""Reefs""]"\nBo Example,12\n');
  expect(people.map(({ publications }) => publications.map(({ title }) => title))).toEqual([['Kelp', 'Reefs'], []]);
});
