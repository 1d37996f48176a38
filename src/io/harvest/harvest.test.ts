import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { papers, startArchive } from '../../../test/archive-server.js';
import { scratch } from '../../../test/command.js';
import { InputError, UsageError } from '../../errors.js';
import { accountOf } from './account.js';
import { hal } from './hal.js';
import { harvest } from './harvest.js';
import { openalex } from './openalex.js';

const titlesOf = ({ works }) => works.map((work) => work.title);
const eight = papers(8);
const eightTitles = eight.map((paper) => paper.title);

describe.each(['hal', 'openalex'])('harvesting %s', (name) => {
  const from = ({ baseUrl }, options = {}) => harvest(name, { query: 'dunes', baseUrl, pause: 0.002, ...options });
  const idOf = (number) => (name === 'hal' ? `hal-${number}` : `W${number}`);

  test('follows the cursor to the end, and turns records into documents', async () => {
    const result = await from(await startArchive(eight));
    expect(titlesOf(result)).toEqual(eightTitles);
    expect(result.works[0]).toEqual({
      id: idOf(1),
      lang: 'en',
      title: 'Dune survey 1',
      text: eight[0].abstract,
      keywords: ['dunes', 'coastal erosion'],
      year: 2024,
      domain: name === 'hal' ? 'sdu' : 'Earth and Planetary Sciences',
      authors: ['An Author'],
      doi: '10.1000/1',
    });
  });

  test('says so when nothing matches', async () => {
    expect(accountOf(await from(await startArchive([])))).toEqual(['Nothing matches the search.']);
  });

  test('asks for no page past the limit', async () => {
    const server = await startArchive(eight);
    expect(titlesOf(await from(server, { limit: 4 }))).toEqual(eightTitles.slice(0, 4));
    expect(server.requests).toHaveLength(2);
  });

  const untidy = [
    { ...eight[0], abstract: undefined },
    { ...eight[1], title: 'DUNE <i>survey</i> 1.' },
    { ...eight[2], title: 'Dune survey 1' },
    { ...eight[3], keywords: undefined },
    {
      ...eight[4],
      abstract: 'Les dunes de la côte avancent avec le vent, et nous mesurons cette avancée dans une baie.',
    },
    { ...eight[5], raw: { halId_s: null, id: null } },
  ];

  test('accounts for every record that it drops', async () => {
    const result = await from(await startArchive(untidy));
    expect(result.dropped).toEqual({
      'no abstract': [idOf(1)],
      duplicate: [idOf(3)],
      'no keywords': [idOf(4)],
      malformed: [''],
    });
    expect(accountOf(result).slice(0, 4)).toEqual([
      'Fetched 6 of 6 matching records.',
      'Dropped 4: no abstract 1, duplicate 1, no keywords 1, malformed 1.',
      'Kept 2, with 2.0 keywords each.',
      'Languages: en 1, fr 1.',
    ]);
  });

  test('keeps one language on request', async () => {
    expect(titlesOf(await from(await startArchive(untidy), { lang: 'French' }))).toEqual(['Dune survey 5']);
  });

  test('keeps incomplete works on request, and of duplicates the one with an abstract', async () => {
    const { works } = await from(await startArchive(untidy), { keepIncomplete: true });
    expect(works.map((work) => work.id)).toEqual([2, 4, 5].map(idOf));
  });

  test('outlasts throttling, errors, cut replies, dropped connections and stalls', async () => {
    const troubles = {
      1: { status: 429 },
      2: { status: 503 },
      3: 'hang up',
      5: 'stall',
      6: { status: 200, body: '{"re' },
    };
    const server = await startArchive(eight, { disturb: (index) => troubles[index] });
    const waits = [];
    const result = await from(server, { timeout: 1, onRetry: (_, seconds) => waits.push(seconds) });
    expect(titlesOf(result)).toEqual(eightTitles);
    expect(waits).toEqual([0.01, 0.02, 0.04, 0.01, 0.02]);
  });

  test('waits as long as Retry-After says', async () => {
    const throttled = { status: 429, headers: { 'retry-after': '1' } };
    const server = await startArchive(eight, { disturb: (index) => index === 0 && throttled });
    await from(server);
    expect(server.requests[1].time - server.requests[0].time).toBeGreaterThanOrEqual(990);
  });

  test("stops at once when the day's allowance is used up", async () => {
    const server = await startArchive(eight, { disturb: () => ({ status: 429, headers: { 'retry-after': '7200' } }) });
    await expect(from(server)).rejects.toThrow(/wait of 120 minutes/);
    expect(server.requests).toHaveLength(1);
  });

  test.each([400, 200])(
    "does not repeat a refused query (status %i), and quotes the service's reason",
    async (status) => {
      const body = JSON.stringify(
        name === 'hal' ? { error: { msg: 'bad field' } } : { error: 'x', message: 'bad field' },
      );
      const server = await startArchive(eight, { disturb: () => ({ status, body }) });
      await expect(from(server)).rejects.toThrow(`answered ${status}: bad field.`);
      expect(server.requests).toHaveLength(1);
    },
  );

  test('stops when its signal aborts', async () => {
    const stop = new AbortController();
    const server = await startArchive(eight, { disturb: () => stop.abort(new Error('cancelled')) ?? 'stall' });
    await expect(from(server, { signal: stop.signal })).rejects.toThrow('cancelled');
  });

  test('goes on from its journal, even one whose last line was cut', async () => {
    let isDown = true;
    const server = await startArchive(eight, { disturb: (index) => isDown && index > 0 && { status: 500 } });
    const journal = join(scratch(), 'journal');
    await expect(from(server, { journal, retries: 1 })).rejects.toThrow(/answered 500.*Tries: 2/);
    appendFileSync(journal, '{"works":[{"id":"é');
    await expect(from(server, { journal, query: 'reefs' })).rejects.toThrow(/another search/);

    isDown = false;
    const result = await from(server, { journal });
    expect([titlesOf(result), result.resumed]).toEqual([eightTitles, 3]);
    expect(server.requests).toHaveLength(3 + 3);
    expect((await from(server, { journal })).resumed).toBe(8);
    expect(server.requests).toHaveLength(3 + 3);
  });

  test.each(['my notes\n', '{"format":"keysift-harvest","version":2}\n'])(
    'leaves a foreign journal alone: %j',
    async (text) => {
      const journal = join(scratch(), 'journal');
      writeFileSync(journal, text);
      await expect(from(await startArchive(eight), { journal })).rejects.toThrow(InputError);
      expect(readFileSync(journal, 'utf8')).toBe(text);
    },
  );

  test('refuses an empty search and a limit that memory cannot hold', async () => {
    const server = await startArchive(eight);
    await expect(from(server, { query: ' ' })).rejects.toThrow(UsageError);
    await expect(from(server, { limit: 1e7 })).rejects.toThrow(UsageError);
    expect(server.requests).toEqual([]);
  });
});

describe('searches', () => {
  const BASE = 'http://localhost';

  test.each([
    ['Jane-Doe', 'authIdHal_s:"jane-doe"'],
    ['https://orcid.org/0000-0002-1825-009x', 'authORCIDIdExt_s:"0000-0002-1825-009X"'],
    ['J. "Jo" Doe\\', 'authFullName_s:"J. \\"Jo\\" Doe\\\\"'],
  ])('HAL finds the author %s', (author, filter) => {
    expect(hal.searchUrl(BASE, { author }).searchParams.getAll('fq')).toEqual([filter]);
  });

  test("HAL takes a collection's code in the path, in capitals", () => {
    expect(hal.searchUrl(BASE, { collection: 'inria/x' }).pathname).toBe('/search/INRIA%2FX/');
  });

  test('OpenAlex joins an author, an institution and filters', () => {
    const search = { author: 'https://openalex.org/a12', collection: 'I34', filters: ['publication_year:2020'] };
    expect(openalex.searchUrl(BASE, search).searchParams.get('filter')).toBe(
      'authorships.author.id:A12,authorships.institutions.lineage:I34,publication_year:2020',
    );
  });

  test.each(['Jane Doe', 'A12,type:book'])('OpenAlex refuses the author %s', (author) => {
    expect(() => openalex.searchUrl(BASE, { author })).toThrow(/by id .* or by ORCID/);
  });

  test("OpenAlex's key is sent, and appears in no message and no journal", async () => {
    const refusal = { status: 401, body: '{"message":"secret-key has expired"}' };
    const { baseUrl, requests } = await startArchive(eight, { disturb: (index) => index === 1 && refusal });
    const journal = join(scratch(), 'journal');
    const options = { query: 'dunes', baseUrl, journal, apiKey: 'secret-key', pause: 0 };
    await expect(harvest('openalex', options)).rejects.toThrow('OpenAlex answered 401: [key] has expired.');
    expect(requests[0].params.get('api_key')).toBe('secret-key');
    expect(readFileSync(journal, 'utf8')).not.toContain('secret-key');
  });
});

describe('replies', () => {
  const openAlexPage = (results) => openalex.readPage({ meta: { count: 1 }, results });

  test('any abstract comes back from its inverted index', () => {
    const word = fc.oneof(fc.stringMatching(/^[a-z\d.,]{1,4}$/), fc.constantFrom('constructor', 'toString', '7'));
    fc.assert(
      fc.property(fc.array(word), (words) => {
        const index = new Map(words.map((each) => [each, [...words.keys()].filter((place) => words[place] === each)]));
        const { works } = openAlexPage([{ id: 'W1', abstract_inverted_index: Object.fromEntries(index) }]);
        expect(works[0].text).toBe(words.join(' '));
      }),
    );
  });

  test('a record of any shape is read or counted, and never throws', () => {
    const field = fc.constantFrom('id', 'title', 'keywords', 'authorships', 'halId_s', 'title_s', 'domain_s');
    fc.assert(
      fc.property(fc.array(fc.oneof(fc.jsonValue(), fc.dictionary(field, fc.jsonValue()))), (docs) => {
        expect(hal.readPage({ response: { numFound: 1, docs } }).works).toHaveLength(docs.length);
        expect(openAlexPage(docs).works).toHaveLength(docs.length);
      }),
    );
  });
});
