import { expect, test } from 'vitest';
import { suggestInterests } from './index.js';

const PAPERS = [
  {
    title: 'Rain Gardens in Dense Cities',
    text: 'Rain gardens hold back stormwater. We compare rain gardens with green roofs.',
  },
  { title: 'Clogging of a rain garden', text: 'A rain garden loses its soil permeability within ten years.' },
  { title: 'Sewer overflows', keywords: ['urban drainage'] },
];

test('suggests first what recurs, spelt as a running text spells it', async () => {
  const suggestions = await suggestInterests(PAPERS);
  expect(suggestions[0]).toEqual({ phrase: expect.stringMatching(/^rain gardens?$/), score: 1, publications: 2 });
  expect(suggestions.map(({ phrase }) => phrase)).toContain('urban drainage');
});

test('leaves out what was declined, in any case or number', async () => {
  const suggestions = await suggestInterests(PAPERS, { except: ['RAIN GARDENS'], top: 2 });
  expect(suggestions).toHaveLength(2);
  expect(suggestions.map(({ phrase }) => phrase).join()).not.toMatch(/rain garden/i);
});

test('suggests nothing from nothing', async () => {
  expect(await suggestInterests([{}])).toEqual([]);
});
