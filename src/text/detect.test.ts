import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { anyText } from '../../test/prose.js';
import { UsageError } from '../errors.js';
import { detectLanguage, obviousLanguage } from './detect.js';
import { analyze, loadLanguage } from './languages/index.js';
import { TAG_NAMES } from './tags.js';

const ENGLISH =
  'The heat of the ground is stored in rock, and water that flows through it carries this heat to the town. ';

describe('detection', () => {
  it.each([
    ['en', ENGLISH],
    ['fr', 'La chaleur du sol est stockée dans la roche, et les réseaux la portent vers la ville.'],
    ['es', 'El calor del suelo se guarda en la roca, y las redes lo llevan hasta los barrios.'],
    ['de', 'Die Wärme des Bodens wird im Gestein gespeichert und mit Wasser zur Stadt gebracht.'],
    ['pt', 'O calor do solo não se perde: uma rede leva a água quente pela cidade.'],
    ['it', 'Il cambiamento climatico minaccia la biodiversità delle zone umide.'],
    ['nl', 'De invloed van het klimaat op de landbouw is groot.'],
    ['pl', 'Zmiany klimatu wpływają na rolnictwo w Polsce.'],
    ['ru', 'Изменение климата угрожает болотам и лесам.'],
    ['zh', '海水温度上升导致珊瑚白化。'],
    ['ko', '기후 변화가 습지를 위협한다.'],
    ['th', 'น้ำท่วมทำลายนาข้าว'],
    ['ja', '新しいセンサーで地震を観測する。'],
  ])('knows %s, in capitals too', async (code, text) => {
    expect([await detectLanguage(text), await detectLanguage(text.toUpperCase())]).toEqual([code, code]);
  });

  it.each([
    '',
    '12345',
    '🌊',
    'Glaciers',
    'Fans say ありがとう after every single concert',
    'Peat. Peat stores carbon.',
    'Kelp shelters fish',
    'Los Angeles traffic data',
    'Escherichia coli in vitro mutagenesis protocol',
  ])('takes %j for English', async (text) => {
    expect(await detectLanguage(text)).toBe('en');
  });

  it('is not misled by an opening quotation', async () => {
    expect(await detectLanguage(`“Nous sommes dans une ville qui est belle.” ${ENGLISH.repeat(8)}`)).toBe('en');
  });

  it('settles ordinary prose without the large detector, and leaves other scripts to it', () => {
    expect([obviousLanguage(ENGLISH), obviousLanguage('Изменение климата and леса')]).toEqual(['en', undefined]);
  });

  it('names a language that can be loaded, for any text', async () => {
    await fc.assert(
      fc.asyncProperty(anyText, async (text) => {
        expect((await analyze(text)).language.code).toMatch(/^[a-z]{2,3}$/);
      }),
    );
  });
});

describe('languages', () => {
  it.each(['fr', 'FR', 'fr-CA', 'fr_FR', 'fra', 'French'])('read %s as French', async (name) => {
    expect((await loadLanguage(name)).code).toBe('fr');
  });

  it.each(['klingonese', 'constructor', ''])('refuse %j', async (name) => {
    await expect(loadLanguage(name)).rejects.toThrow(UsageError);
  });

  it.each([
    ['en', 'The old sensor measured a low temperature .', 'DET ADJ NOUN VERB DET ADJ NOUN PUNCT'],
    ['fr', 'Le réseau apprend une tâche difficile .', 'DET NOUN VERB DET NOUN ADJ PUNCT'],
    ['es', 'La ciudad tiene una red nueva .', 'DET NOUN VERB DET NOUN ADJ PUNCT'],
    ['de', 'Die Stadt baut eine neue Schule .', 'DET NOUN VERB DET ADJ NOUN PUNCT'],
    ['pt', 'A cidade tem uma rede moderna .', 'DET NOUN VERB DET NOUN ADJ PUNCT'],
  ])('tag %s', async (code, text, expected) => {
    const language = await loadLanguage(code);
    await language.loadTagger();
    expect([...language.analyze(text).tags].map((tag) => TAG_NAMES[tag]).join(' ')).toBe(expected);
  });
});
