import { describe, expect, onTestFinished, test } from 'vitest';
import { startLlmServer } from '../../test/llm-server.js';
import { extract } from '../index.js';
import { evaluate, wilcoxon } from './index.js';

const corpus = [
  {
    id: 'a',
    title: 'Coral reefs',
    text: 'Warm water bleaches corals, and the fish leave.',
    keywords: ['coral reef', 'climate'],
    fields: { Domain: 'sea', tags: ['x', 'y'], controlled: ['fish'] },
  },
  {
    id: 'b',
    text: 'Les réseaux sociaux sont une source pour les historiens.',
    keywords: ['réseau social'],
    fields: { tags: ['x'] },
  },
];
const runOf = (name, answers) => ({
  name,
  predictions: Object.entries(answers).map(([id, keywords]) => ({ id, keywords })),
});
const good = runOf('good', { a: ['Coral reefs', 'fish', 'climate'], b: [{ phrase: 'réseaux sociaux' }] });
const poor = runOf('poor', { a: ['water'], b: ['source'] });
const pick = ({ results }, ...fields) => results.map((result) => fields.map((field) => result[field]));

describe('recorded runs', () => {
  test('get a result for each rule and cutoff, each document in its detected language', async () => {
    const evaluation = await evaluate(corpus, { runs: [good], match: ['stem', 'exact'], top: [1, 'all'] });
    expect(pick(evaluation, 'match', 'top', 'recall')).toEqual([
      ['stem', 1, 0.75],
      ['stem', 'all', 1],
      ['exact', 1, 0],
      ['exact', 'all', 0.25],
    ]);
  });

  test('score 0 where an answer is missing, and every gap is reported', async () => {
    const gappy = runOf('gappy', { b: ['réseau social'], c: ['x'], z: ['x'] });
    const evaluation = await evaluate([...corpus, { id: 'c', text: 'No keywords.' }], { runs: [gappy] });
    expect(evaluation.results).toMatchObject([{ f1: 0.5, documents: 2, missing: 1, unknown: 1 }]);
    expect(evaluation.warnings).toEqual([
      'corpus: 1 document with no known keywords, left out: c.',
      'gappy: 1 document missing from the run, scored 0: a.',
      'gappy: 1 id unknown to the corpus, not scored: z.',
    ]);
  });

  test.each([
    [corpus, { runs: [runOf('other', { z: [] })] }, /other has no id of the corpus/],
    [corpus, { runs: [{ name: 'twice', predictions: [{ id: 'a' }, { id: 'a' }] }] }, /twice has the id "a" twice/],
    [[...corpus, corpus[0]], { runs: [good] }, /corpus has the id "a" twice/],
    [[{ id: 'a', text: 'Reefs.' }], { runs: [good] }, /No document has known keywords/],
    [corpus, {}, /nothing to score/],
    [corpus, { runs: [good, good] }, /Two runs are named "good"/],
    [corpus, { runs: [good], by: ['year'] }, /Unknown field "year".*Domain/],
    [corpus, { runs: [good], baseline: 'god' }, /Unknown baseline "god".*good/],
    [corpus, { runs: [good], prices: { god: { input: 1, output: 1 } } }, /Unknown run to price/],
    [corpus, { runs: [good], titles: 'without' }, /only from methods/],
    [corpus, { methods: ['rake'], extraction: { style: 'news' } }, /None of the methods to run takes "style"/],
  ])('a wrong call is refused with its cause (%#)', async (records, options, message) => {
    await expect(evaluate(records, options)).rejects.toThrow(message);
  });

  test('are tested against the best run, or against the baseline', async () => {
    const { p } = wilcoxon([0, 0], [0.8, 1]);
    const [first, second] = (await evaluate(corpus, { runs: [poor, good] })).results;
    expect([first.versus, second.versus]).toEqual([{ run: 'good', difference: -0.9, p, holmP: p }, undefined]);
    const againstPoor = await evaluate(corpus, { runs: [poor, good], baseline: 'poor' });
    expect(againstPoor.results[1].versus).toMatchObject({ run: 'poor', difference: 0.9 });
  });

  test('are scored by language and by any field, lists and gaps included', async () => {
    const evaluation = await evaluate(corpus, { runs: [good], by: ['language', 'domain', 'tags'] });
    expect(pick(evaluation, 'by', 'group', 'documents', 'f1').slice(1)).toEqual([
      ['lang', 'en', 1, 0.8],
      ['lang', 'fr', 1, 1],
      ['Domain', '(none)', 1, 1],
      ['Domain', 'sea', 1, 0.8],
      ['tags', 'x', 2, 0.9],
      ['tags', 'y', 1, 0.8],
    ]);
  });

  test('are scored on present and absent keywords apart, each with its own top', async () => {
    const evaluation = await evaluate(corpus, { runs: [good], by: ['presence'], top: 1 });
    expect(pick(evaluation, 'group', 'documents', 'f1').slice(1)).toEqual([
      ['present', 2, 1],
      ['absent', 1, 1],
    ]);
  });

  test('protocol portal joins the controlled terms and pools the counts', async () => {
    const mixed = runOf('mixed', { a: ['reef fish', 'coral', 'climate'], b: ['source'] });
    const [result] = (await evaluate(corpus, { runs: [mixed], protocol: 'portal' })).results;
    expect(result).toMatchObject({ match: 'partial', f1: 0.75, interval: [0, 1], perDocument: { f1: 0.5 } });
  });

  test("are priced by the caller, else by their model's name, and are free only if named after a method", async () => {
    const runs = ['mine', 'gpt-4o', 'pke-textrank', 'other'].map((name) => ({ ...good, name }));
    const evaluation = await evaluate(corpus, { runs, prices: { mine: { input: 1, output: 4 } } });
    expect(pick(evaluation, 'referenceCost').flat()).toEqual([2, 9, 0, undefined]);
    expect(evaluation.results[0].tes).toBeCloseTo((11 * 0.9) / (10 + 0.9 * 2), 12);
  });

  test('show their hits and misses on one document', async () => {
    const [result] = (await evaluate(corpus, { runs: [good], top: 2 })).inspect(0);
    expect(result.phrases).toEqual([
      { phrase: 'Coral reefs', hit: true },
      { phrase: 'fish', hit: false },
    ]);
    expect(result.missed).toEqual(['climate']);
  });
});

describe('methods', () => {
  const phrasesOf = async (record, options) => (await extract(record, options)).map(({ phrase }) => phrase);

  test('give the phrases of extract(), with and without titles, and are timed', async () => {
    const progress = [];
    const onProgress = (stage, done, total) => progress.push(`${stage} ${done}/${total}`);
    const { runs, results } = await evaluate(corpus, { methods: ['yake'], titles: 'both', top: [2, 4], onProgress });
    expect(runs.map(({ name, phrases }) => [name, phrases[0]])).toEqual([
      ['yake', await phrasesOf(corpus[0], { method: 'yake', top: 4 })],
      ['yake (no title)', await phrasesOf(corpus[0].text, { method: 'yake', top: 4 })],
    ]);
    expect(results[0].f1PerSecond).toBe(results[0].f1 / results[0].secondsPerDocument);
    expect(progress).toEqual(['extracting 2/4', 'extracting 4/4', 'scoring 1/2', 'scoring 2/2']);
  });

  test('each get the shared options that they take', async () => {
    const extraction = { style: 'index', params: { window: 3 } };
    const { runs } = await evaluate(corpus, { methods: ['sift', 'yake', 'rake'], extraction });
    expect(runs.map(({ phrases }) => phrases[0])).toEqual([
      await phrasesOf(corpus[0], { style: 'index' }),
      await phrasesOf(corpus[0], { method: 'yake', params: { window: 3 } }),
      await phrasesOf(corpus[0], { method: 'rake' }),
    ]);
  });

  test('return single words under protocol sentencer', async () => {
    const { runs } = await evaluate(corpus, { methods: ['yake'], protocol: 'sentencer' });
    expect(runs[0].phrases[0]).toEqual(await phrasesOf(corpus[0], { method: 'yake', maxWords: 1 }));
  });

  test('an LLM is asked once for each document, and its tokens are priced', async () => {
    const server = await startLlmServer();
    onTestFinished(server.close);
    const llm = { ...server.llm, price: { input: 10, output: 100 } };
    const { results } = await evaluate(corpus, { methods: [{ method: 'llm', llm }] });
    expect(results).toMatchObject([{ inputTokens: 200, outputTokens: 20, cost: 0.004, referenceCost: 32 }]);
    expect(server.requests).toHaveLength(2);
  });
});
