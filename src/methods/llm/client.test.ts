import { inspect } from 'node:util';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { startLlmServer } from '../../../test/llm-server.js';
import { createExtractor, extract } from '../../index.js';
import { priceOf } from './prices.js';

const text = 'Moss absorbs rain.';
const good = '{"keywords": ["moss", "rain"]}';
const texts = (count) => Array.from({ length: count }, (_, index) => `Moss absorbs rain on day ${index}.`);
const inTurn =
  (...answers) =>
  (_, index) =>
    answers[Math.min(index, answers.length - 1)];
const again = { 'retry-after': '0' };

async function setUp(answer, llm = {}) {
  const server = await startLlmServer(answer);
  onTestFinished(server.close);
  const open = (more) => createExtractor({ method: 'llm', lang: 'en', llm: { ...server.llm, ...llm, ...more } });
  const extractor = await open();
  const phrases = async () => (await extractor.extract(text)).map(({ phrase }) => phrase);
  return { server, open, extractor, phrases, requests: server.requests };
}

afterEach(() => vi.unstubAllEnvs());

describe.each([
  ['openai', 'OPENAI_API_KEY', '/v1/chat/completions'],
  ['anthropic', 'ANTHROPIC_API_KEY', '/v1/messages'],
])("in %s's format", (provider, keyVariable, path) => {
  it("sends the environment's key, and counts tokens and dollars", async () => {
    vi.stubEnv(keyVariable, 'sk-secret-1234\n');
    const { extractor, requests } = await setUp(inTurn(good), { provider, model: 'claude-3-haiku-20240307' });
    const { keywords, usage } = await extractor.run(text);
    expect(keywords).toHaveLength(2);
    expect(usage).toEqual({ inputTokens: 100, outputTokens: 10, cost: (100 * 0.25 + 10 * 1.25) / 1e6 });
    expect(requests[0].path).toBe(path);
    expect(requests[0].headers['x-api-key'] ?? requests[0].headers.authorization).toMatch(/^(Bearer )?sk-secret-1234$/);
  });

  it('waits as long as a 429 asks, and so does the rest of the batch', async () => {
    const answers = inTurn({ status: 429, headers: { 'retry-after': '1' } }, { text: good, delay: 300 }, good);
    const { extractor, requests } = await setUp(answers, { provider, concurrency: 2 });
    expect((await extractor.extractMany(texts(4))).flat()).toHaveLength(8);
    for (const { time } of requests.slice(2)) expect(time - requests[0].time).toBeGreaterThanOrEqual(1000);
  });

  it.each([
    ['a 500', { status: 500 }],
    ['an overload', { status: 529, headers: again }],
    ['a stall', { stall: true }],
    ['a dropped connection', { hangUp: true }],
    ['an empty reply', ''],
  ])('tries again after %s', async (_, failure) => {
    const { phrases } = await setUp(inTurn(failure, good), { provider, timeout: 1 });
    expect(await phrases()).toEqual(['Moss', 'rain']);
  });

  it.each([
    [{ status: 500, message: 'Disk on fire', headers: again }, 'answered 500: Disk on fire. Tries: 2.'],
    [{ stall: true }, 'no reply within the time-out of 1 s'],
    ['', 'empty reply twice'],
  ])('fails only the document that keeps getting %j', async (failure, message) => {
    const answer = ({ prompt }) => (prompt.includes('day 1') ? failure : good);
    const { extractor } = await setUp(answer, { provider, retries: 1, timeout: 1 });
    const [first, failed, last] = await extractor.runMany(texts(3));
    expect(failed.message).toContain(message);
    expect([first.keywords.length, last.keywords.length]).toEqual([2, 2]);
  });

  it('keeps the whole phrases of a cut-off reply', async () => {
    const { phrases } = await setUp(inTurn({ text: '{"keywords": ["moss", "rain', cutOff: true }), { provider });
    expect(await phrases()).toEqual(['Moss']);
  });

  it('gives a model that thinks the room to do so, and counts both replies', async () => {
    const answer = ({ body }) => (body.max_tokens < 1000 ? { text: '', reasoning: 'Hmm', cutOff: true } : good);
    const { extractor } = await setUp(answer, { provider });
    expect((await extractor.run(text)).usage.inputTokens).toBe(200);
    expect(await extractor.run(text)).toMatchObject({ keywords: { length: 2 }, usage: { inputTokens: 100 } });
  });

  it('stops the batch at a wrong key, and does not repeat the key', async () => {
    const refusal = { status: 401, message: 'Incorrect API key provided: sk-secret-1234' };
    const { extractor, requests } = await setUp(inTurn(refusal), { provider, apiKey: 'sk-secret-1234' });
    const error = await extractor.runMany(texts(50)).catch((thrown) => thrown);
    expect(error.message).toContain(`Check the key in KEYSIFT_LLM_API_KEY or ${keyVariable}`);
    expect(inspect(error, { depth: null })).not.toContain('sk-secret');
    expect(requests.length).toBeLessThanOrEqual(4);
  });
});

describe('a batch', () => {
  it('has no more requests in flight than allowed, and keeps its order', async () => {
    const answer = ({ prompt }, index) => ({ text: `[${prompt.match(/day \d+/)}]`, delay: 100 - 5 * index });
    const { extractor, requests } = await setUp(answer, { concurrency: 3 });
    const results = await extractor.extractMany(texts(12));
    expect(results.map(([{ phrase }]) => phrase)).toEqual(texts(12).map((_, index) => `day ${index}`));
    expect(Math.max(...requests.map(({ inFlight }) => inFlight))).toBe(3);
  });

  it.each([
    [{ status: 404, message: 'No such model' }, "Check the model's name"],
    [{ status: 429, code: 'insufficient_quota' }, "account's credit"],
    [{ status: 429, headers: { 'retry-after': new Date(Date.now() + 7.2e6).toUTCString() } }, 'asks for a wait of'],
    [{ status: 503, headers: again }, 'failures in a row'],
    [{ status: 307, headers: { location: '/elsewhere' } }, 'answered 307'],
  ])('stops when no request can succeed: %j', async (failure, message) => {
    const { extractor, requests } = await setUp(inTurn(failure), { retries: 1 });
    await expect(extractor.runMany(texts(100))).rejects.toThrow(message);
    expect(requests.length).toBeLessThan(30);
    expect(requests.map(({ path }) => path)).not.toContain('/elsewhere');
  });

  it('stops where no server listens', async () => {
    const { server, extractor } = await setUp(inTurn(good));
    await server.close();
    await expect(extractor.runMany(texts(20))).rejects.toThrow('Is the server running?');
  });

  it('does not keep the next batch from running once the fault is mended', async () => {
    const { phrases } = await setUp(inTurn({ status: 401 }, good));
    await expect(phrases()).rejects.toThrow('401');
    expect(await phrases()).toEqual(['Moss', 'rain']);
  });
});

describe('a model that refuses part of a request', () => {
  it.each([
    ['This model does not support response format `json_schema`', (body) => body.response_format],
    [
      "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
      (body) => !body.max_completion_tokens,
    ],
    ["Unsupported value: 'temperature' does not support 0 with this model.", (body) => body.temperature === 0],
    ['System role not supported', (body) => body.messages[0].role === 'system'],
  ])('is asked without it from then on: %s', async (message, offends) => {
    const { phrases, requests } = await setUp(({ body }) => (offends(body) ? { status: 400, message } : good));
    expect([await phrases(), await phrases()].flat()).toHaveLength(4);
    expect(requests).toHaveLength(3);
  });

  it('is not asked for ever', async () => {
    const { phrases, requests } = await setUp(inTurn({ status: 400, message: 'Bad temperature' }));
    await expect(phrases()).rejects.toThrow('answered 400: Bad temperature');
    expect(requests).toHaveLength(2);
  });
});

describe('keys', () => {
  it("of a provider do not go to a server that was not named as that provider's", async () => {
    vi.stubEnv('OPENAI_API_KEY', 'sk-secret-1234');
    vi.stubEnv('KEYSIFT_LLM_API_KEY', '');
    const { phrases, requests } = await setUp(inTurn(good));
    await phrases();
    expect(JSON.stringify(requests)).not.toContain('sk-secret');
  });

  it('reach neither the cache nor the result, though a reply holds them', async () => {
    const cache = new Map();
    const { phrases } = await setUp(inTurn('[moss, sk-secret-1234]'), {
      apiKey: 'sk-secret-1234',
      cache,
      absent: true,
    });
    expect(JSON.stringify([await phrases(), ...cache])).not.toContain('sk-secret');
    expect(cache.size).toBe(1);
  });
});

describe('spending', () => {
  const price = { input: 1000, output: 0 };

  it('is nothing on a rerun, and starts anew for another model or prompt', async () => {
    const { extractor, open, requests } = await setUp(inTurn(good), { cache: new Map(), price });
    const first = await extractor.run(text);
    expect(await (await open()).run(text)).toEqual({ ...first, usage: { inputTokens: 0, outputTokens: 0, cost: 0 } });
    await (await open({ model: 'other' })).run(text);
    await (await open({ prompt: 'paper' })).run(text);
    expect(requests).toHaveLength(3);
  });

  it('is once for a text that a batch holds twice', async () => {
    const { extractor, requests } = await setUp(inTurn(good));
    expect((await extractor.extractMany([text, text, text])).flat()).toHaveLength(6);
    expect(requests).toHaveLength(1);
  });

  it('stops short of the limit with what is done, and a rerun takes up the rest', async () => {
    const { extractor, open, requests } = await setUp(inTurn(good), { cache: new Map(), price, maxCost: 1 });
    const results = await extractor.runMany(texts(20));
    const done = results.filter(({ keywords }) => keywords?.length === 2);
    expect(done.length).toBeGreaterThan(5);
    expect(done).toEqual(results.slice(0, requests.length));
    expect(requests.length * 0.1).toBeLessThanOrEqual(1);
    expect(results.at(-1).message).toContain('cost limit of $1');
    await (await open({ maxCost: 10 })).extractMany(texts(20));
    expect(requests).toHaveLength(20);
  });

  it('has one limit for every call with the same options', async () => {
    const { server, requests } = await setUp(inTurn(good));
    const llm = { ...server.llm, price, maxCost: 1 };
    for (const each of texts(20)) await extract(each, { method: 'llm', lang: 'en', llm }).catch(() => {});
    expect(requests.length).toBeGreaterThan(5);
    expect(requests.length * 0.1).toBeLessThanOrEqual(1);
  });

  it('knows the price of a dated model, but not of a variant', () => {
    expect(priceOf('gpt-4o-2024-05-13')).toEqual({ input: 5, output: 15 });
    expect(priceOf('gpt-4o-mini')).toBeUndefined();
    expect(priceOf('constructor')).toBeUndefined();
  });
});
