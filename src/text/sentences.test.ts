import fc from 'fast-check';
import { expect, it } from 'vitest';
import { anyRecord } from '../../test/prose.js';
import { analyze } from './languages/index.js';

/** `marked` has a bar wherever a sentence begins. */
async function expectSentences(marked, lang = 'en') {
  const text = marked.replaceAll('|', '');
  const { sentenceStarts, starts } = await analyze(text, { lang });
  const cuts = [0, ...sentenceStarts.slice(1, -1).map((token) => starts[token])];
  expect(cuts.map((cut, at) => text.slice(cut, cuts[at + 1])).join('|')).toBe(marked);
}

it.each([
  'Peat forms. |Does it burn? |It does! |yes, slowly',
  'He said "Stop." |Then he left. |(It was late.) |Why?! |Nobody knows.',
  'Dr. Smith met Prof. J. R. Jones. |See Fig. 3 and Smith et al. for 3.5 more.',
  'They sat in the U.S. Senate. |It is in the U.S. |The rest is not.',
  'Edit config.yaml and restart.|Then wait.',
  'A line that only wraps because it is long goes\non in the next line, which is about as long as it.',
  'A heading\n\n|Its paragraph begins here',
  'A heading\r\n\r\n|Its paragraph begins here',
  'A heading\r\r|Its paragraph begins here',
  'soil moisture\n|crop yield\n|drought index',
  'Methods\n|We sampled twelve lakes in the spring of that year.',
])('finds the sentences of %j', (marked) => expectSentences(marked));

it.each([
  ['de', 'Am 3. Oktober kam er. |Das war 1990. |Regen fiel.'],
  ['fr', 'M. Dupont est là. |Il dort.'],
  ['es', '¿Qué es? |¡Es el Sr. López!'],
  ['zh', '珊瑚白化。|珊瑚需要冷水！|是吗'],
  ['hi', 'किसान आया। |पानी गया।'],
])('finds the sentences of %s text', (lang, marked) => expectSentences(marked, lang));

it('puts every token in one sentence, and no sentence across the end of the title', async () => {
  await fc.assert(
    fc.asyncProperty(anyRecord, async (record) => {
      const { sentenceStarts, titleLength, length } = await analyze(record, { lang: 'en' });
      expect(sentenceStarts).toEqual([...new Set([0, titleLength, length, ...sentenceStarts])].sort((a, b) => a - b));
    }),
  );
});
