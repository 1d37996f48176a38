import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeApi, usePortal } from '../../test/harness.js';
import { startStandIn } from '../../test/support/processes.js';

const BIBTEX = `@article{a, title={Glacier retreat in the {A}lps}, year={2021}, abstract={Glacier retreat follows warm summers. Glacier retreat feeds alpine lakes.}}
@article{b, title={Alpine lakes after glacier retreat}, year={2023}}`;
const RIS = 'TY  - JOUR\nTI  - Alpine Lakes after Glacier Retreat.\nAB  - New alpine lakes form.\nPY  - 2023\nER  - \n';

describeApi('researchers', () => {
  const asked = [];
  const as = {};
  const site = usePortal(async () => {
    as.archive = await startStandIn((url) => {
      asked.push(url);
      if (url.search.includes('broken')) return { status: 400, body: {} };
      const work = {
        id: 'https://openalex.org/W1',
        title: 'Rock glaciers',
        abstract_inverted_index: { Ice: [0], creeps: [1] },
      };
      const docs = [{ halId_s: 'hal-1', title_s: ['Permafrost'], producedDateY_i: 2020 }];
      return {
        body: url.pathname === '/works' ? { meta: { count: 1 }, results: [work] } : { response: { numFound: 1, docs } },
      };
    });
    return { HAL_URL: as.archive.url, OPENALEX_URL: as.archive.url };
  });
  const importPeople = (csv, name = 'people.csv') => as.admin.ok(`POST /api/researchers/import?filename=${name}`, csv);
  const find = async (client, q) => (await client.ok(`GET /api/researchers?q=${q}`)).items;
  const papersOf = async (client, id) => (await client.ok(`GET /api/researchers/${id}/publications`)).items;

  beforeAll(async () => {
    as.admin = await site.account('admin');
  });
  afterAll(() => as.archive.stop());

  test('only its owner makes a profile public, and its address stays private', async () => {
    const owner = await site.account('researcher', { name: 'Émile Owner' });
    expect(await find(site.visitor(), 'emile')).toEqual([]);
    expect((await as.admin.send(`PATCH ${owner.profilePath}`, { isPublic: true })).status).toBe(403);
    await owner.ok(`PATCH ${owner.profilePath}`, { isPublic: true });
    const [seen] = await find(site.visitor(), 'emile');
    expect(seen.name).toBe('Émile Owner');
    expect(JSON.stringify(seen)).not.toMatch(/@|rejected|digest/i);
    const other = await site.account('researcher');
    expect((await other.send(`PATCH ${owner.profilePath}`, { bio: 'Not mine' })).status).toBe(403);
  });

  test('publications come from BibTeX, RIS and CSV, each title once, and can be searched', async () => {
    const owner = await site.account('researcher');
    const load = (name, content) => owner.ok(`POST ${owner.profilePath}/publications/import?filename=${name}`, content);
    expect(await load('a.bib', BIBTEX)).toMatchObject({ added: 2 });
    expect(await load('a.ris', RIS)).toMatchObject({ added: 0, updated: 1 });
    expect(await load('a.csv', 'Title;Year\nMoraines;2019\n;2018\n')).toMatchObject({ added: 1, skipped: 1 });
    expect(await papersOf(owner, owner.user.researcherId)).toMatchObject([
      { year: 2023, text: 'New alpine lakes form.' },
      { year: 2021, title: 'Glacier retreat in the Alps' },
      { year: 2019, title: 'Moraines' },
    ]);
    expect(await find(as.admin, 'moraines')).toMatchObject([{ id: owner.user.researcherId }]);
  });

  test('a publication cannot be removed through someone else’s profile', async () => {
    const [owner, other] = [await site.account('researcher'), await site.account('researcher')];
    await owner.ok(`POST ${owner.profilePath}/publications`, { title: 'Mine' });
    const [{ id }] = await papersOf(owner, owner.user.researcherId);
    expect((await other.send(`DELETE ${other.profilePath}/publications/${id}`)).status).toBe(404);
    expect(await papersOf(owner, owner.user.researcherId)).toHaveLength(1);
  });

  test('accepted suggestions become interests, and rejected ones do not return', async () => {
    const owner = await site.account('researcher');
    await owner.ok(`POST ${owner.profilePath}/publications/import?filename=a.bib`, BIBTEX);
    const suggested = async () =>
      (await owner.ok(`GET ${owner.profilePath}/suggestions`)).items.map(({ phrase }) => phrase);
    const [first, second] = await suggested();
    await owner.ok(`POST ${owner.profilePath}/suggestions`, { phrase: first, accept: true });
    const profile = await owner.ok(`POST ${owner.profilePath}/suggestions`, { phrase: second, accept: false });
    expect(profile.interests).toEqual([first]);
    expect((await suggested()).filter((phrase) => phrase === first || phrase === second)).toEqual([]);
  });

  test('archives are asked at the operator’s address only, and their failure is explained', async () => {
    const owner = await site.account('researcher');
    const harvest = (body) => owner.send(`POST ${owner.profilePath}/publications/harvest`, body);
    expect((await harvest({ archive: 'openalex', author: '0000-0002-1825-0097' })).body.added).toBe(1);
    expect((await harvest({ archive: 'hal', author: `${as.archive.url}/elsewhere` })).body.added).toBe(1);
    expect((await harvest({ archive: 'hal', author: 'x', baseUrl: `${as.archive.url}/elsewhere` })).status).toBe(400);
    expect(asked.map(({ pathname }) => pathname)).toEqual(['/works', '/search/']);
    expect(await papersOf(owner, owner.user.researcherId)).toMatchObject([
      { title: 'Permafrost' },
      { text: 'Ice creeps' },
    ]);
    expect((await harvest({ archive: 'hal', author: 'broken' })).body.error.code).toBe('upstream_failed');
  });

  test('a table with a row for each paper gives one profile for each person, however often it is imported', async () => {
    const csv =
      'First name,Last name,E-mail,Title,Year\nIda,Rowan,ida@example.org,Peat,2020\nIda,Rowan,IDA@example.org,Moss,2021\nBad,Mail,nowhere,,\n';
    expect(await importPeople(csv)).toMatchObject({
      added: 1,
      skipped: 1,
      notes: [expect.stringMatching(/Row 3.*e-mail/)],
    });
    expect(await importPeople(csv)).toMatchObject({ added: 0, unchanged: 1 });
    const [ida] = await find(as.admin, 'rowan');
    expect(ida).toMatchObject({ name: 'Ida Rowan', isPublic: false, isClaimed: false });
    expect(await papersOf(as.admin, ida.id)).toHaveLength(2);
  });

  test('an imported profile is claimed by invitation, never by signing up with its address', async () => {
    const line = JSON.stringify({
      name: 'Una Claimed',
      email: 'una@example.org',
      interests: ['bogs'],
      publications: [{ title: 'Bogs' }],
    });
    await importPeople(line, 'people.jsonl');
    const [imported] = await find(as.admin, 'una+claimed');
    const una = site.visitor();
    const { researcherId } = await una.ok('POST /api/auth/sign-up', {
      name: 'Una C',
      email: 'una@example.org',
      password: 'a long test password',
    });
    expect((await una.send(`GET /api/researchers/${imported.id}`)).status).toBe(404);
    await una.ok(`PATCH /api/researchers/${researcherId}`, { interests: ['fens'] });
    await una.ok(`POST /api/researchers/${researcherId}/publications`, { title: 'Fens' });
    await una.ok(`POST /api/researchers/${researcherId}/publications`, { title: 'Bogs', text: 'Wet.', year: 2020 });

    const { link } = await as.admin.ok('POST /api/invitations', { researcherId: imported.id });
    expect((await una.accept(link)).researcherId).toBe(imported.id);
    expect(await una.ok(`GET /api/researchers/${imported.id}`)).toMatchObject({
      interests: ['fens', 'bogs'],
      isPublic: false,
    });
    expect(await papersOf(una, imported.id)).toMatchObject([
      { title: 'Bogs', text: 'Wet.', year: 2020 },
      { title: 'Fens' },
    ]);
    expect(await importPeople(line, 'people.jsonl')).toMatchObject({ added: 0, skipped: 1 });
  });
});
