import { describe, expect, test } from 'vitest';
import { hasEncoder } from '../../test/encoder.js';
import { wordCountEncoder } from '../../test/encoder-function.js';
import { FLOODS, HEAT, OFFICE, PAPERWORK, RAIN_GARDENS } from '../../test/office.js';
import { InputError, UsageError } from '../errors.js';

import { createMatcher } from './index.js';

async function matcherOf(researchers, call, options = {}) {
  const matcher = await createMatcher({ year: 2026, ...options });
  await matcher.setResearchers(researchers);
  await matcher.setOpportunity({ ...call, id: 'call' });
  return matcher;
}
const rank = async (...args) => (await matcherOf(...args)).researchersFor('call');
const ids = (matches) => matches.map(({ id }) => id);
const phrasesOf = (match) => match.reasons.flatMap(({ phrases }) => phrases);

describe('ranking', () => {
  test('finds the one fitting person in a small office, and says which papers and phrases fit', async () => {
    const [best, ...rest] = await rank(OFFICE, FLOODS);
    expect(best).toMatchObject({ id: 'okafor', fit: 'strong' });
    expect(best.reasons).toContainEqual({
      source: 'publication',
      title: RAIN_GARDENS.title,
      year: 2024,
      phrases: expect.arrayContaining(['rain gardens']),
    });
    expect(rest.map(({ fit }) => fit)).toEqual(Array(OFFICE.length - 1).fill('weak'));
  });

  test('gives a pair one score, whichever way it is asked', async () => {
    const matcher = await matcherOf(OFFICE, FLOODS);
    await matcher.setOpportunity(HEAT);
    for (const match of matcher.researchersFor('call')) {
      expect(matcher.opportunitiesFor(match.id)).toContainEqual({ ...match, id: 'call' });
      expect(matcher.match('call', match.id)).toEqual(match);
    }
    expect(ids(matcher.opportunitiesFor('fischer'))).toEqual(['heat', 'call']);
  });

  test.each([
    ['lindqvist', 'Buses run late. We want better bus scheduling and priority at traffic signals.'],
    ['tanaka', 'Is there lead in our drinking water after the pipe replacement?'],
  ])('finds %s, who lacks either publications or interests', async (id, text) => {
    expect((await rank(OFFICE, { text }))[0]).toMatchObject({ id, fit: 'strong' });
  });

  test('keeps an empty profile, with no score and no reasons', async () => {
    expect(await rank([{ id: 'new', interests: null }], FLOODS)).toEqual([
      { id: 'new', score: 0, fit: 'weak', reasons: [] },
    ]);
  });

  test('finds a person in a field that they state, although their papers are of another', async () => {
    const mover = {
      id: 'mover',
      interests: ['coral bleaching'],
      publications: OFFICE.flatMap((one) => one.publications),
    };
    const [best] = await rank([...OFFICE, mover], { text: 'Why is coral bleaching spreading?' });
    expect(best).toMatchObject({
      id: 'mover',
      fit: 'strong',
      reasons: [{ source: 'interest', title: 'coral bleaching' }],
    });
  });

  test('prefers the recent paper, and counts a paper once however often it was imported', async () => {
    const [recent, twice, old] = await rank(
      [
        { id: 'old', publications: [{ ...RAIN_GARDENS, year: 1995 }] },
        { id: 'recent', publications: [RAIN_GARDENS] },
        { id: 'twice', publications: [RAIN_GARDENS, RAIN_GARDENS] },
      ],
      FLOODS,
    );
    expect(twice.score).toBe(recent.score);
    expect(old).toMatchObject({ id: 'old', score: expect.toSatisfy((score) => score < recent.score) });
  });

  test('prefers one fitting paper to a hundred that touch the subject', async () => {
    const publications = Array.from({ length: 100 }, (_, at) => ({
      title: `Road wear, part ${at}a`,
      text: `Asphalt sample s${at} cracks under heavy lorries, frost and rain.`,
    }));
    const people = [
      { id: 'prolific', publications },
      { id: 'apt', publications: [RAIN_GARDENS] },
    ];
    expect(ids(await rank(people, FLOODS))).toEqual(['apt', 'prolific']);
  });

  test('says of a call far from every field that nobody fits', async () => {
    const matches = await rank(OFFICE, { text: 'The museum needs advice on conserving parchment and iron gall ink.' });
    expect(new Set(matches.map(({ fit }) => fit))).toEqual(new Set(['weak']));
  });

  test('returns only the permitted ids', async () => {
    const matcher = await matcherOf(OFFICE, FLOODS);
    expect(ids(matcher.researchersFor('call', { only: ['nair', 'gone'] }))).toEqual(['nair']);
    expect(ids(matcher.researchersFor('call', { only: (id) => id !== 'okafor' }))).not.toContain('okafor');
    expect(matcher.opportunitiesFor('okafor', { only: [] })).toEqual([]);
  });
});

describe('wording', () => {
  test.each([
    ['an acronym that the lexicon knows', 'artificial intelligence', 'Rules for AI'],
    ['the long form of a known acronym', 'AI', 'Rules for artificial intelligence'],
    ['an acronym of initials', 'ground penetrating radar', 'A GPR survey'],
    ['the long form of initials', 'GPR', 'Ground penetrating radar'],
    ['British spelling', 'behaviour optimisation', 'Optimizing behavior'],
    ['a compound', 'deeplearning', 'Deep learning'],
    ['a hyphen', 'COVID19', 'After COVID-19'],
    [
      'French, in interests too short to detect',
      'énergies renouvelables',
      "L'énergie renouvelable pour les écoles de la ville",
    ],
    ['German', 'Hochwasser', 'Die Stadt sucht Schutz vor Hochwasser und ist für Vorschläge offen'],
    ['Chinese', '珊瑚白化', '海水温度上升导致珊瑚白化。'],
  ])('bridges %s', async (_, interest, text) => {
    const [best] = await rank([...OFFICE, { id: 'wanted', interests: [interest] }], { text });
    expect(best.id).toBe('wanted');
    expect(best.fit).not.toBe('weak');
    expect(phrasesOf(best).length).toBeGreaterThan(0);
    for (const phrase of phrasesOf(best)) expect(text).toContain(phrase);
  });

  test('takes neither a word for an acronym, nor two phrases with the same initials for each other', async () => {
    const people = [{ id: 'tester', interests: ['computer aided testing'] }];
    for (const text of ['A stray cat', 'Clean air targets'])
      expect(phrasesOf((await rank(people, { text }))[0])).toEqual([]);
  });

  test('ranks by related words where no word is shared', async () => {
    const people = [
      { id: 'a', interests: ['compilers', 'type theory'] },
      { id: 'b', interests: ['oncology', 'chemotherapy'] },
    ];
    const call = { text: 'Tumours in cancer patients' };
    expect((await rank(people, call))[0]).toMatchObject({ id: 'b', reasons: [{ phrases: [] }] });
    expect((await rank(people, call, { related: false }))[0].score).toBe(0);
  });

  test.skipIf(!hasEncoder)('with an encoder, matches meaning that the words miss', async () => {
    const call = { text: 'What comes out of the faucet in old houses may be poisoning children.' };
    const [plain, semantic] = [await matcherOf(OFFICE, call), await matcherOf(OFFICE, call, { encoder: {} })];
    expect(semantic.researchersFor('call')[0].id).toBe('tanaka');
    expect(semantic.match('call', 'tanaka').score).toBeGreaterThan(plain.match('call', 'tanaka').score);
  });

  test('is not misled by an encoder that finds all texts alike', async () => {
    const encoder = (texts) => wordCountEncoder(texts).map((vector) => [...vector, 30]);
    const [best, second] = await rank(OFFICE, FLOODS, { encoder });
    expect([best.id, best.fit, second.fit]).toEqual(['okafor', 'strong', 'weak']);
  });
});

describe('boilerplate', () => {
  const clerk = {
    id: 'clerk',
    interests: ['data management', 'research funding'],
    publications: [{ title: 'Peer review', text: PAPERWORK }],
  };

  test('matches nobody, not even someone whose paper repeats it', async () => {
    expect((await rank([...OFFICE, clerk], { text: PAPERWORK }))[0].fit).toBe('weak');
  });

  test('leaves the match of a call that it is added to', async () => {
    const [best, second] = await rank([...OFFICE, clerk], { ...FLOODS, text: `${FLOODS.text} ${PAPERWORK.repeat(5)}` });
    expect([best.id, best.fit, second.fit]).toEqual(['okafor', 'strong', 'weak']);
  });

  test('does not swallow a topic that uses one of its words', async () => {
    const people = [...OFFICE, { id: 'carbon', interests: ['carbon budget'] }];
    const [best] = await rank(people, { text: 'The agency invites proposals on the carbon budget of peatlands.' });
    expect(best).toMatchObject({ id: 'carbon', fit: 'strong', reasons: [{ phrases: ['carbon budget'] }] });
  });
});

describe("a person's edits of the keyphrases", () => {
  test('bring in a subject that the text lacks', async () => {
    const matcher = await matcherOf(OFFICE, { ...FLOODS, keyphrases: ['bus scheduling'] });
    expect(matcher.match('call', 'lindqvist').fit).toBe('strong');
  });

  test('take out a subject that the text has', async () => {
    const matcher = await matcherOf(OFFICE, { ...HEAT, excluded: ['Tree Canopy', 'urban heat islands'] });
    expect(matcher.researchersFor('call')[0].id).toBe('fischer');
    expect(matcher.match('call', 'ruiz').fit).not.toBe('strong');
    expect(JSON.stringify([phrasesOf(matcher.match('call', 'ruiz')), matcher.teamFor('call').uncovered])).not.toMatch(
      /canopy|island/,
    );
  });
});

describe('a team', () => {
  test('covers the topics with few people, and names those that are left', async () => {
    const twin = { ...OFFICE.find(({ id }) => id === 'ruiz'), id: 'ruiz2' };
    const { members, uncovered } = (await matcherOf([...OFFICE, twin], HEAT)).teamFor('call');
    expect(ids(members).sort()).toEqual(['fischer', 'ruiz']);
    expect(members.flatMap(({ topics }) => topics)).toEqual(
      expect.arrayContaining(['older adults', 'urban heat island']),
    );
    expect(uncovered.join()).toContain('roof coatings');
  });

  test('keeps to its size and to the permitted people', async () => {
    const matcher = await matcherOf(OFFICE, HEAT);
    expect(matcher.teamFor('call', { size: 1 }).members).toHaveLength(1);
    const { members, uncovered } = matcher.teamFor('call', { only: ['ruiz', 'nair'].values() });
    expect(ids(members)).toEqual(['ruiz']);
    expect(uncovered).toContain('older adults');
  });

  test('has neither members nor topics for boilerplate', async () => {
    expect((await matcherOf(OFFICE, { text: PAPERWORK })).teamFor('call')).toEqual({ members: [], uncovered: [] });
  });
});

describe('wrong calls', () => {
  test('name the unknown id or option', async () => {
    const matcher = await matcherOf(OFFICE, FLOODS);
    expect(() => matcher.researchersFor('other')).toThrow('no opportunity "other"');
    expect(() => matcher.opportunitiesFor('other')).toThrow('no researcher "other"');
    expect(() => matcher.researchersFor('call', { top: 0 })).toThrow(UsageError);
    await expect(createMatcher({ semantic: true })).rejects.toThrow('Unknown option "semantic"');
  });

  test.each([{ interests: 'floods' }, { publications: ['A title'] }, { publications: [{ title: 7 }] }])(
    'refuse %j, and keep the profile that was there',
    async (fields) => {
      const matcher = await matcherOf(OFFICE, FLOODS);
      await expect(matcher.setResearcher({ id: 'okafor', ...fields })).rejects.toThrow(InputError);
      expect(matcher.match('call', 'okafor').fit).toBe('strong');
    },
  );
});
