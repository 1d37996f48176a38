import { describe, expect, it } from 'vitest';
import { offlineMethods } from '../evaluation/method-plans.js';
import { extract } from '../index.js';

const paper = {
  title: 'In vitro fertilisation and land use',
  text: 'In vitro fertilisation is common in cattle. We relate in vitro fertilisation to land use in two regions. Land use matters.',
};
const phrasesOf = async (options) => (await extract(paper, options)).map(({ key }) => key);

describe('a fixed expression', () => {
  it.each(offlineMethods)('is never cut by %s', async (method) => {
    expect((await phrasesOf({ method })).filter((key) => /^(?:vitro|use)\b|\b(?:in|land)$/.test(key))).toEqual([]);
  });

  it.each(['sift', 'rake', 'yake', 'positionrank'])('begins and ends phrases of %s', async (method) => {
    expect(await phrasesOf({ method })).toEqual(expect.arrayContaining(['in vitro fertilisation', 'land use']));
  });

  it("gives way to the user's stop words", async () => {
    expect(await phrasesOf({ method: 'rake', extraStopwords: ['use'] })).toContain('land');
  });
});
