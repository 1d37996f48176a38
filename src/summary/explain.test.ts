import { parseHTML } from 'linkedom';
import { describe, expect, it } from 'vitest';
import { describeEveryMethod } from '../../test/every-method.js';
import { explain, explanationPage } from '../index.js';
import { shownEffects } from './effects.js';

const RECORD = {
  title: 'Reefs <b>& "acid"</b>',
  text: 'Coral reefs fade (pH < 8.1).\nA <script>reef</script> dies, and coral reefs need cold water!',
};
const pageOf = async (explained) => parseHTML(await explanationPage(explained)).document;

await describeEveryMethod(({ method, options, extract }) => {
  it('is explained on a page that shows every phrase, and the text as text', async () => {
    const explained = JSON.parse(JSON.stringify(await explain(RECORD, options)));
    const page = await pageOf(explained);
    const phrases = [...page.querySelectorAll('summary b')].map(({ textContent }) => textContent);
    expect(phrases).toEqual((await extract(RECORD)).map(({ phrase }) => phrase));
    expect(page.querySelectorAll('.bar').length).toBeGreaterThanOrEqual(Math.max(1, phrases.length));
    expect(page.querySelector('.text').textContent).toBe(`${RECORD.title}\n${RECORD.text}`);
    expect(page.querySelectorAll('script, link, [src], [href]')).toHaveLength(0);
    expect('sentences' in explained).toBe(method === 'sentencer');
  });
});

describe("Sentencer's diagnostic", () => {
  it('has every content word of every sentence, with its place', async () => {
    const { sentences } = await explain(
      { title: 'Cold reefs', text: 'The reef fades. It is so.' },
      { method: 'sentencer' },
    );
    expect(sentences).toMatchObject([
      { field: 'title', start: 0, end: 10, words: [{ word: 'Cold' }, { word: 'reefs' }] },
      { field: 'text', start: 0, end: 15, words: [{ word: 'reef', start: 4, end: 8 }, { word: 'fades' }] },
      { field: 'text', start: 16, end: 25, words: [] },
    ]);
  });

  it('is a heat map of those words, and five plots', async () => {
    const explained = await explain(RECORD, { method: 'sentencer' });
    const page = await pageOf(explained);
    const words = explained.sentences.flatMap(({ words }) => words);
    const painted = [...page.querySelectorAll('.heat i')];
    expect(painted.map(({ textContent }) => textContent)).toEqual(words.map(({ word }) => word));
    const heaviest = words.indexOf(words.reduce((a, b) => (b.weight > a.weight ? b : a)));
    expect(painted[heaviest].getAttribute('style')).toContain('--weight:100;');
    expect([...page.querySelectorAll('svg')].map((svg) => svg.querySelectorAll('circle').length)).toEqual(
      Array(5).fill(words.length),
    );
  });

  it('stays a page that a browser can open for a very long text, and says what it left out', async () => {
    const html = await explanationPage(await explain('Cold reefs fade fast. '.repeat(10_000), { method: 'sentencer' }));
    expect([html.match(/<i /g).length, html.includes('Only the first 30,000'), html.includes('<circle')]).toEqual([
      30_000,
      true,
      false,
    ]);
  });
});

it('makes one page of several documents, empty ones too', async () => {
  const page = await pageOf([await explain('', { method: 'sentencer' }), await explain(RECORD)]);
  expect([...page.querySelectorAll('article')].map(({ textContent }) => textContent.includes('No keyphrases'))).toEqual(
    [true, false],
  );
});

describe('the effects that are shown', () => {
  const explanationOf = (rawScore, effects) => ({
    rawScore,
    contributions: effects.map((effect) => ({ feature: 'f', value: 1, effect })),
  });

  it('have bars by their size in a sum, and by their logarithm in a product', () => {
    expect(shownEffects(explanationOf(5.5, [4, 1, 0.5])).map(({ bar }) => bar)).toEqual([1, 0.25, 0.125]);
    expect(shownEffects(explanationOf(2, [4, 1, 0.5])).map(({ bar }) => bar)).toEqual([1, 0, -0.5]);
  });

  it('gather the smallest in one row, and still make up the score', () => {
    const rows = shownEffects(
      explanationOf(
        210,
        Array.from({ length: 20 }, (_, at) => at + 1),
      ),
    );
    expect([rows.length, rows[0].effect, rows.at(-1)]).toMatchObject([12, 20, { feature: '9 others', effect: 45 }]);
  });
});
