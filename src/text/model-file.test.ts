import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { prose } from '../../test/prose.js';
import { runs } from '../../test/seed.js';
import { InputError } from '../errors.js';
import { FrequencyCounter, FrequencyTable } from './frequencies.js';
import { hashText } from './hash.js';
import { loadLanguage } from './languages/index.js';
import { decodeNumbers, encodeNumbers, openModel, sealModel } from './model-file.js';

const english = await loadLanguage('en');
const saved = (value) => JSON.parse(JSON.stringify(value));

describe('a model file', () => {
  const file = saved(sealModel('keysift-test', 2, { weights: 'AAEC', size: 3 }));

  it('opens to what was sealed', () => {
    expect(openModel(file, 'keysift-test', 2)).toEqual({ weights: 'AAEC', size: 3 });
  });

  it.each([
    [{ ...file, size: 4 }, /damaged/],
    [{ ...file, weights: undefined }, /damaged/],
    [{ ...file, version: 3 }, /version 3.*Upgrade/],
    [{ ...file, format: 'keysift-other' }, /keysift-test.*keysift-other/],
    ['model.json', /parsed JSON/],
    [null, /parsed JSON/],
  ])('is refused as %j', (given, message) => {
    expect(() => openModel(given, 'keysift-test', 2)).toThrow(message);
  });

  it('is refused with an InputError, whatever else is given', () => {
    fc.assert(
      fc.property(fc.jsonValue(), (json) => void expect(() => openModel(json, 'keysift-test', 2)).toThrow(InputError)),
    );
  });

  it('keeps any numbers, also those of a part of a larger array', () => {
    fc.assert(
      fc.property(
        fc.oneof(fc.int32Array(), fc.float32Array(), fc.int8Array({ maxLength: 20_000, size: 'max' })),
        (all) => {
          const numbers = all.subarray(1);
          expect(decodeNumbers(encodeNumbers(numbers), numbers.constructor).join()).toBe(numbers.join());
        },
      ),
      runs(30),
    );
  });

  const folder = new URL('../../models/', import.meta.url);
  it.each(readdirSync(folder).filter((name) => name.endsWith('.json')))('is whole as shipped in %s', (name) => {
    const shipped = JSON.parse(readFileSync(new URL(name, folder), 'utf8'));
    expect(shipped.format).toMatch(/^keysift-/);
    expect(Object.keys(openModel(shipped, shipped.format, shipped.version)).length).toBeGreaterThan(0);
  });
});

describe('a frequency table', () => {
  function tableOf(texts, least) {
    const counter = new FrequencyCounter();
    for (const text of texts) counter.add(english.analyze(text));
    return counter.table(least);
  }
  const TEXTS = ['Wind turbines turn. A wind turbine ages.', 'The wind drops.', 'Tides turn.'];

  it('counts the documents that hold a phrase, within sentences', () => {
    const table = tableOf(TEXTS);
    expect(['wind', 'wind turbine', 'turn', 'the', 'turn a wind', 'solar'].map((key) => table.count(key))).toEqual([
      2, 1, 2, 0, 0, 0,
    ]);
    expect(table.idf(hashText('wind'))).toBeCloseTo(Math.log2(5 / 3));
  });

  it('leaves out what too few documents hold', () => {
    expect(['wind', 'tide'].map((key) => tableOf(TEXTS, 2).count(key))).toEqual([2, 0]);
  });

  it('counts JavaScript property names, also after saving and loading', () => {
    const table = FrequencyTable.fromJSON(
      saved(tableOf(['The constructor builds a prototype.', 'Each constructor sets __proto__ and valueOf.'])),
    );
    expect(['constructor', '__proto__', 'valueof', 'tostring'].map((key) => table.count(key))).toEqual([2, 1, 1, 0]);
  });

  it('is the same after saving and loading, and for any order of the documents', () => {
    fc.assert(
      fc.property(fc.array(prose, { maxLength: 5 }), (texts) => {
        expect(FrequencyTable.fromJSON(saved(tableOf(texts))).toJSON()).toEqual(tableOf(texts.toReversed()).toJSON());
      }),
      runs(30),
    );
  });
});
