import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseReply } from './reply.js';

const parse = (text, cutOff = false) => parseReply({ text, cutOff });

describe('parseReply', () => {
  it.each([
    '{"keywords": ["peat moss", "rain"]}',
    '{"Keywords": "peat moss, rain"}',
    '{"language": "en", "topics": ["peat moss", "rain"]}',
    '[{"keyword": "peat moss", "reason": "the topic"}, {"keyword": "rain", "score": 1}]',
    '{"keywords": ["peat moss", "rain",]}',
    "{'keywords': ['peat moss', 'rain']}",
    '{"keywords": [peat moss, rain]}',
    '[peat moss, rain]',
    '[peat moss], [rain]',
    '[peat moss]\n[rain]',
    '- [peat moss]\n- [rain]',
    '1. [peat moss]\n2. [rain]',
    '[\n  peat moss,\n  rain\n]',
    '["peat moss, rain"]',
    'The keywords are [peat moss, rain].',
    'Here are the keywords:\n\n[peat moss, rain]\n\nSee also [1], or ask me.',
    '**Keywords:** peat moss, rain',
    'Keywords: peat moss; rain.',
    'Mots-clés : « peat moss », « rain »',
    'peat moss, and rain',
    '“peat moss”, “rain”',
    '"peat moss, rain"',
    'peat moss，rain',
    'peat moss\r\nrain\r\n',
    '## Keywords\n\n* peat moss\n* rain',
    'Sure! I found two, in all.\n\n- peat moss\n- rain\n\nHope that helps, friend!',
    '•peat moss\n•rain',
    '1. **peat moss**: a plant, mostly wet\n2) `rain` - water, falling',
    '1. peat moss, 2. rain',
    '```json\n{"keywords": ["peat moss", "rain"]}\n```\nAnything else?',
    '```\npeat moss, rain\n```',
    '<think>Maybe [bog, fen]?</think>\n[peat moss, rain]',
    'The user wants [bog].</think>peat moss, rain',
    '<keywords>peat moss, , rain',
    '<keywords><keyword>peat moss</keyword><keyword>rain</keyword></keywords>',
    "Sorry, I can't count them, but here are some: [peat moss, rain]",
  ])('reads %j', (text) => {
    expect(parse(text)).toEqual(['peat moss', 'rain']);
  });

  it('keeps the punctuation that belongs to a name', () => {
    const names = ['[18F]FDG', 'C++', 'C#', '.NET', '2,4-D', 'U.S.', "Crohn's disease", 'lasers (pulsed, tuned)'];
    expect(parse(names.join(', '))).toEqual(names);
    expect(parse(`[${names.join(', ')}]`)).toEqual(names);
  });

  it.each([
    ['{"keywords": ["peat moss", "rain", "car', ['peat moss', 'rain']],
    ['{"keywords": ["peat moss", "rain"', ['peat moss', 'rain']],
    ['{"keywords": ["peat moss", "', ['peat moss']],
    ['[peat moss, rain,', ['peat moss', 'rain']],
    ['- peat moss\n- carbon', ['peat moss']],
    ['[peat moss, rain] These wor', ['peat moss', 'rain']],
    ['{"keyw', []],
    ['[{"keyword": "peat moss", "why": "topic"}, {"keyword": "ra', ['peat moss']],
  ])('drops only the fragment from the cut-off %j', (text, phrases) => {
    expect(parse(text, true)).toEqual(phrases);
  });

  it.each(['Sorry, nothing found.', "I'm sorry, but I can't help with moss, rain or peat.", 'I cannot do that.'])(
    'tells the refusal %j from an empty list',
    (text) => expect(parse(text)).toBeUndefined(),
  );

  it.each(['[]', '{"keywords": []}', '<think>moss, rain', ''])('finds no phrase in %j', (text) => {
    expect(parse(text)).toEqual([]);
  });

  it('reads back any list of phrases, in any common form', () => {
    const word = fc.stringMatching(/^[b-hé][a-z]{4,8}$/);
    const phrases = fc.array(
      fc.array(word, { minLength: 1, maxLength: 3 }).map((words) => words.join(' ')),
      { minLength: 1 },
    );
    const forms = fc.constantFrom(
      (list) => JSON.stringify({ keywords: list }, null, 2),
      (list) => `[${list.join(', ')}]`,
      (list) => list.map((phrase) => `'${phrase}'`).join(', '),
      (list) => list.map((phrase, index) => `${index + 1}. ${phrase}`).join('\n'),
    );
    const around = fc.constantFrom(
      ['', ''],
      ['Here are the keywords:\n', '\n'],
      ['```\n', '\n```'],
      ['<think>a, b</think>', ''],
    );
    fc.assert(
      fc.property(phrases, forms, around, (list, form, [before, after]) => {
        expect(parse(before + form(list) + after)).toEqual(list);
      }),
    );
  });

  it('gives only trimmed phrases with a letter or digit, whatever the reply', () => {
    const unit = fc.constantFrom(...'[]{}"\',:;\n -*`a1\\', '<think>', '```', 'null', 'keywords');
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 40 }), fc.boolean(), (text, cutOff) => {
        for (const phrase of parse(text, cutOff) ?? []) expect(phrase).toMatch(/^(?!\s).*[\p{L}\p{N}].*(?<!\s)$/u);
      }),
    );
  });

  it.each(['[', '"', ' ', "'a", '] ', '(', '*'])('gets through a runaway reply of %j', (unit) => {
    expect(parse(`moss, ${unit.repeat(200_000)}.`, true)[0]).toBe('moss');
  });
});
