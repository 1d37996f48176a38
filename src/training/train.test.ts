import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { houseCollection } from '../../test/collection.js';
import { keysift, parseLines, scratch } from '../../test/command.js';
import { hasEncoder } from '../../test/encoder.js';
import { wordCountEncoder } from '../../test/encoder-function.js';
import { runs } from '../../test/seed.js';
import { createExtractor, extract, InputError } from '../index.js';
import { train } from './index.js';

const [unseen] = houseCollection(1, 2);
const keys = (keyphrases) => keyphrases.map(({ key }) => key);

describe('a model of a labelled collection', () => {
  let training = { model: {}, languages: [] };
  let model = {};
  beforeAll(async () => {
    training = await train(houseCollection(60));
    model = JSON.parse(JSON.stringify(training.model));
  });

  it('learns the house style from 60 documents, and reports a cross-validated gain', async () => {
    expect(keys(await extract(unseen, { top: 3 }))).not.toContain(unseen.keywords[0]);
    expect(keys(await extract(unseen, { top: 3, model })).sort()).toEqual([...unseen.keywords].sort());
    const [{ validation }] = training.languages;
    expect(validation).toMatchObject({ documents: 60, overlapsShipped: false });
    expect(validation.gain).toBeGreaterThan(0.1);
    expect(validation.p).toBeLessThan(0.01);
  });

  it('marks the keywords that the text lacks, and no others', async () => {
    for (const { phrase, absent, occurrences } of await extract(unseen, { model })) {
      const isHeld = `${unseen.title} ${unseen.text}`.toLowerCase().includes(phrase.toLowerCase());
      expect([absent, occurrences.length > 0]).toEqual(isHeld ? [undefined, true] : [true, false]);
    }
  });

  it('proposes nothing for an empty text, and nothing that is banned', async () => {
    expect(await extract('', { model })).toEqual([]);
    expect(keys(await extract(unseen, { model, exclude: [unseen.keywords[0]] }))).not.toContain(unseen.keywords[0]);
  });

  it('leaves other languages to the shipped model', async () => {
    const french = { lang: 'fr', text: 'Un réseau de neurones prédit le débit des rivières.' };
    expect(await extract(french, { model })).toEqual(await extract(french));
  });

  it('is the same every time', async () => {
    expect((await train(houseCollection(60), { validate: false })).model.checksum).toBe(model.checksum);
  });

  it('is refused with its reason when it is newer, damaged or something else', async () => {
    await expect(createExtractor({ model: { ...model, version: 2 } })).rejects.toThrow(/newer.*Upgrade/);
    await expect(createExtractor({ model: { ...model, languages: [] } })).rejects.toThrow(/damaged/);
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...Object.keys(model)), fc.object(), async (field, value) => {
        await expect(createExtractor({ model: { ...model, [field]: value } })).rejects.toThrow(InputError);
      }),
      runs(12),
    );
  });
});

describe('training', () => {
  it('says how many labelled documents it needs, and counts a repeated one once', async () => {
    await expect(train([...houseCollection(30), ...houseCollection(30)])).rejects.toThrow(/needs 50.*there are 30/);
    await expect(train([])).rejects.toThrow(/no documents/);
  });

  it('gives an unlabelled collection its frequencies', async () => {
    const { model } = await train(houseCollection(20).map(({ text }) => ({ text })));
    const text = 'Seasonal variation. Seasonal variation. Glacier.';
    expect((await extract(text, { method: 'tfidf' }))[0].key).toBe('seasonal variation');
    expect((await extract(text, { method: 'tfidf', model }))[0].key).toBe('glacier');
  });

  it('ties an embedded collection to its encoder', async () => {
    const encoder = { embed: wordCountEncoder, name: 'counts' };
    const { model } = await train(houseCollection(60), { semantic: encoder, validate: false });
    expect(keys(await extract(unseen, { method: 'sift-semantic', model, encoder, top: 3 }))).toContain(
      unseen.keywords[0],
    );
    const other = { method: 'sift-semantic', model, encoder: { ...encoder, name: 'other' } };
    await expect(extract(unseen, other)).rejects.toThrow(/trained with the encoder "counts"/);
  });

  it.runIf(hasEncoder)('works with the real encoder', async () => {
    const { model } = await train(houseCollection(50), { semantic: true, validate: false });
    expect(keys(await extract(unseen, { method: 'sift-semantic', model, top: 3 }))).toContain(unseen.keywords[0]);
  });
});

describe('keysift train', () => {
  const lines = (records) => records.map((record) => JSON.stringify(record)).join('\n');

  it('writes a model that extract reads, and prints the gain', async () => {
    const cwd = scratch({ 'own.jsonl': lines(houseCollection(50)), 'new.jsonl': lines([unseen]) });
    const trained = await keysift(['train', 'own.jsonl', '-o', 'model.json', '-f', 'jsonl'], { cwd });
    expect(parseLines(trained.stdout)[0].validation.gain).toBeGreaterThan(0);
    const { stdout } = await keysift(['extract', 'new.jsonl', '--model', 'model.json', '-f', 'jsonl'], { cwd });
    const model = JSON.parse(readFileSync(join(cwd, 'model.json'), 'utf8'));
    expect(parseLines(stdout)[0].keywords).toEqual(await extract(unseen, { model }));
  });

  it('never writes over its corpus', async () => {
    const cwd = scratch({ 'own.jsonl': lines(houseCollection(50)) });
    expect((await keysift(['train', 'own.jsonl', '-o', 'own.jsonl'], { cwd })).code).toBe(2);
  });
});
