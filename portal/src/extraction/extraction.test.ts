import { extract, summarize } from 'keysift';
import { beforeAll, describe, expect, test } from 'vitest';
import { HEAT_CALL, usePortal } from '../../test/harness.js';
import { createBatcher } from './batcher.js';

const { title, text } = HEAT_CALL;

describe('extraction over HTTP', () => {
  const site = usePortal(() => ({ LLM_MODEL: 'stand-in', LLM_PROVIDER: 'ollama' }));
  const as = {};
  beforeAll(async () => {
    as.user = await site.account('researcher');
  });

  test('gives each of many simultaneous requests the library’s result, or its own error', async () => {
    const requests = Array.from({ length: 30 }, (_, index) => ({
      method: ['yake', 'rake', undefined][index % 3],
      top: index + 1,
    }));
    const wrong = as.user.send('POST /api/extract', { text, params: { nonsense: 1 } });
    const answers = await Promise.all(
      requests.map((options) => as.user.ok('POST /api/extract', { title, text, ...options })),
    );
    for (const [index, options] of requests.entries()) {
      expect(answers[index]).toEqual({ lang: 'en', keywords: await extract({ title, text }, options) });
    }
    expect((await wrong).body.error).toMatchObject({
      code: 'invalid_request',
      message: expect.stringContaining('nonsense'),
    });
  });

  test('takes an empty text and a long one', async () => {
    expect((await as.user.ok('POST /api/extract', { text: '' })).keywords).toEqual([]);
    const long = `${text} `.repeat(300);
    expect((await as.user.ok('POST /api/extract', { text: long })).keywords).toEqual(await extract(long));
  });

  test('explains with every method that it offers, and summarises', async () => {
    for (const { name } of (await as.user.ok('GET /api/methods')).items) {
      const { keywords } = await as.user.ok('POST /api/explain', { text, method: name });
      expect(keywords[0].explanation.contributions, name).not.toEqual([]);
    }
    const { sentences } = await as.user.ok('POST /api/summarize', { text, sentences: 1 });
    expect(sentences[0].text).toBe((await summarize(text, { sentences: 1 })).text);
  });

  test('lets no request name a service, or spend on an LLM without being staff', async () => {
    const refusal = async (body) => (await as.user.send('POST /api/extract', { text, ...body })).body.error.message;
    expect(await refusal({ llm: { url: site.url } })).toMatch(/Unrecognized key/);
    expect(await refusal({ method: 'llm' })).toMatch(/Only staff/);
    expect(await refusal({ method: 'keybert' })).toMatch(/not set up/);
  });

  test('names what is wrong with an unreadable file', async () => {
    const { status, body } = await as.user.send('POST /api/documents/text?filename=call.pdf', '%PDF-1.4 and no more');
    expect([status, body.error.message]).toEqual([422, expect.stringContaining('call.pdf')]);
  });
});

test('past its capacity the batcher refuses at once, and still answers those that it took', async () => {
  const sizes = [];
  const double = createBatcher(1, async (numbers) => sizes.push(numbers.length) && numbers.map((number) => 2 * number));
  const outcomes = await Promise.allSettled(Array.from({ length: 200 }, (_, number) => double(number)));
  expect(outcomes.slice(0, 129).map(({ value }) => value)).toEqual(
    Array.from({ length: 129 }, (_, number) => 2 * number),
  );
  expect(outcomes.slice(129).map(({ reason }) => reason.code)).toEqual(Array(71).fill('overloaded'));
  expect(sizes).toEqual([1, 32, 32, 32, 32]);
});
