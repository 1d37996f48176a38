import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { wordCountEncoder } from '../../test/encoder-function.js';
import { FLOODS, OFFICE } from '../../test/office.js';
import { runs } from '../../test/seed.js';
import { seededRandom } from '../training/random.js';
import { IdTable } from './id-table.js';
import { createMatcher } from './index.js';

describe('an index that changes', () => {
  test('answers as one that was built afresh, in any order', async () => {
    const change = fc.tuple(fc.constantFrom('a', 'b', 'c', '__proto__'), fc.option(fc.constantFrom(...OFFICE)));
    const property = fc.asyncProperty(fc.array(change), async (changes) => {
      const [changed, fresh] = [await createMatcher(), await createMatcher()];
      const final = new Map();
      await changed.setOpportunity(FLOODS);
      for (const [id, researcher] of changes) {
        if (researcher) await changed.setResearcher(final.set(id, { ...researcher, id }).get(id));
        else expect(changed.removeResearcher(id)).toBe(final.delete(id));
        changed.researchersFor(FLOODS.id);
      }
      await fresh.setResearchers([...final.values()].reverse());
      await fresh.setOpportunity(FLOODS);
      expect(changed.researchersFor(FLOODS.id)).toEqual(fresh.researchersFor(FLOODS.id));
    });
    await fc.assert(property, runs(20));
  });

  test('keeps the change that was asked for last, even if an earlier one finishes later', async () => {
    const encoder = async (texts) => {
      if (texts.includes('slow')) await new Promise((resolve) => setTimeout(resolve, 50));
      return wordCountEncoder(texts);
    };
    const matcher = await createMatcher({ encoder });
    await Promise.all([
      matcher.setResearcher({ id: 'edited', interests: ['slow'] }),
      matcher.setResearcher({ id: 'edited', interests: ['rain gardens'] }),
      matcher.setResearcher({ id: 'deleted', interests: ['slow'] }),
      matcher.removeResearcher('deleted'),
      matcher.setOpportunity({ id: 'withdrawn', text: 'slow' }),
      matcher.removeOpportunity('withdrawn'),
      matcher.setOpportunity(FLOODS),
    ]);
    expect(matcher.researchersFor(FLOODS.id)).toMatchObject([{ id: 'edited', reasons: [{ title: 'rain gardens' }] }]);
    expect([matcher.hasResearcher('deleted'), matcher.hasOpportunity('withdrawn')]).toEqual([false, false]);
  });

  test('gives scores from 0 to 1, best first, for any text', async () => {
    const matcher = await createMatcher();
    await matcher.setResearchers(OFFICE);
    const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string(), fc.lorem());
    await fc.assert(
      fc.asyncProperty(text, text, async (first, second) => {
        await matcher.setResearcher({ id: 'any', interests: [first], publications: [{ title: second, text: first }] });
        await matcher.setOpportunity({
          id: 'any',
          title: second,
          text: first,
          keyphrases: [second],
          excluded: [first.slice(2)],
        });
        const scores = [...matcher.researchersFor('any'), ...matcher.teamFor('any').members].map(({ score }) => score);
        expect(scores.every((score) => score >= 0 && score < 1)).toBe(true);
        expect(scores[0]).toBe(Math.max(...scores));
      }),
    );
  });
});

test('a large index, which shortlists, agrees with an exhaustive search and follows every change', async () => {
  const random = seededRandom(3);
  const words = (field, count) =>
    Array.from({ length: count }, () => `f${field}w${Math.floor(40 * random() ** 2)}`).join(' ');
  const papers = (field) => Array.from({ length: 10 }, () => ({ title: words(field, 6) }));
  const matcher = await createMatcher({ lang: 'en' });
  await matcher.setResearchers(
    Array.from({ length: 1500 }, (_, at) => ({ id: `r${at}`, publications: papers(at % 10) })),
  );
  for (let at = 0; at < 100; at++) matcher.removeResearcher(`r${at}`);
  await matcher.setResearchers(
    Array.from({ length: 100 }, (_, at) => ({ id: `r${at + 50}`, publications: papers(at % 7) })),
  );
  for (let field = 0; field < 10; field++) {
    await matcher.setOpportunity({ id: 'call', text: words(field, 15) });
    expect(matcher.researchersFor('call')).toEqual(matcher.researchersFor('call', { exhaustive: true }));
  }
  expect(matcher.researchersFor('call', { only: ['r201', 'r1'] })).toMatchObject([{ id: 'r201' }]);

  await matcher.setOpportunity(FLOODS);
  await matcher.setResearcher({ ...OFFICE[0], id: 'r1499' });
  expect(matcher.researchersFor(FLOODS.id)[0].id).toBe('r1499');
  expect(matcher.teamFor(FLOODS.id).members).toMatchObject([{ id: 'r1499' }]);
  matcher.removeResearcher('r1499');
  expect(matcher.researchersFor(FLOODS.id)[0].reasons).toEqual([]);
});

test('an IdTable numbers ids as a list would, also after it is cleared', () => {
  const table = new IdTable(2);
  fc.assert(
    fc.property(fc.array(fc.integer(), { size: 'medium' }), fc.array(fc.integer()), (added, others) => {
      table.clear();
      const distinct = [...new Set(added)];
      const asked = [...added, ...others];
      const places = asked.map((id) => distinct.indexOf(id));
      expect(added.map((id) => table.add(id))).toEqual(places.slice(0, added.length));
      expect(asked.map((id) => table.find(id))).toEqual(places);
      const weights = Float64Array.from(distinct, (_, place) => place + 1);
      const sum = table.dot(weights, Int32Array.from(asked), new Uint8Array(asked.length).fill(2), 0, asked.length);
      expect(sum).toBe(places.reduce((total, place) => total + 2 * (place + 1), 0));
    }),
  );
});
