import { existsSync, readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { describeApi, HEAT_CALL, usePortal } from '../../test/harness.js';
import { portalPath } from '../paths.js';
import { DAY_MS, timestamp, today } from '../values.js';

const NSF_CALLS = process.env.NSF_CALLS ?? portalPath('../../shared/corpora/matching/nsf-calls.csv');
const phrasesOf = (call) => call.keyphrases.map(({ phrase }) => phrase.toLowerCase());

describeApi('calls', () => {
  const site = usePortal();
  const as = {};
  const post = (fields) => as.staff.ok('POST /api/opportunities', { ...HEAT_CALL, ...fields });
  const importTable = (csv, query = '') =>
    as.staff.ok(`POST /api/opportunities/import?filename=calls.csv${query}`, csv);
  const find = async (q) => (await as.staff.ok(`GET /api/opportunities?q=${encodeURIComponent(q)}`)).items;
  const read = async (q) => as.staff.ok(`GET /api/opportunities/${(await find(q))[0].id}`);

  beforeAll(async () => {
    as.staff = await site.account('staff', { agency: 'Climate Office' });
  });

  test('a new call is a draft of the poster’s agency, which colleagues manage too', async () => {
    const call = await post({ state: undefined, agency: undefined });
    expect(call).toMatchObject({ state: 'draft', agency: 'Climate Office', deadline: null });
    const colleague = await site.account('staff', { agency: 'Climate Office' });
    expect((await colleague.ok(`PATCH /api/opportunities/${call.id}`, { state: 'open' })).text).toBe(HEAT_CALL.text);
    expect((await site.visitor().ok(`GET /api/opportunities/${call.id}`)).canManage).toBe(false);
  });

  test('keyphrases point into the stored text, even one with NUL characters', async () => {
    const { id } = await post({ text: `\0A\0 note. ${HEAT_CALL.text}` });
    const call = await as.staff.ok(`GET /api/opportunities/${id}`);
    expect(call.text).toContain('older residents');
    expect(call.keyphrases.length).toBeGreaterThan(2);
    for (const { phrase, occurrences } of call.keyphrases) {
      expect(occurrences.map(({ field, start, end }) => call[field].slice(start, end))).toContain(phrase);
    }
  });

  test('edited keyphrases survive a new text and another method', async () => {
    const call = await post();
    const path = `/api/opportunities/${call.id}`;
    const [struck] = phrasesOf(call);
    await as.staff.ok(`PATCH ${path}/keyphrases`, { add: ['C++ (sensors)', 'want to map'], remove: [struck] });
    await as.staff.ok(`PATCH ${path}`, { text: `${HEAT_CALL.text} More on ${struck}.` });
    const edited = await as.staff.ok(`PATCH ${path}/keyphrases`, { method: 'yake' });
    expect(phrasesOf(edited).slice(0, 2)).toEqual(['c++ (sensors)', 'want to map']);
    expect(edited.keyphrases[1].occurrences).toEqual([{ field: 'text', start: 3, end: 14 }]);
    expect(phrasesOf(edited)).not.toContain(struck);
    expect(
      phrasesOf(await as.staff.ok(`PATCH ${path}/keyphrases`, { restore: [struck], method: call.method })),
    ).toContain(struck);
  });

  test('an edit of an outdated version is refused', async () => {
    const { id, version } = await post();
    await as.staff.ok(`PATCH /api/opportunities/${id}`, { title: 'First', version });
    expect((await as.staff.send(`PATCH /api/opportunities/${id}`, { title: 'Second', version })).status).toBe(409);
  });

  test('a call is open on its last day, and closed after it', async () => {
    const { id, state } = await post({ title: 'Lastday', deadline: today() });
    expect(state).toBe('open');
    const deadline = timestamp(-2 * DAY_MS).slice(0, 10);
    expect((await as.staff.ok(`PATCH /api/opportunities/${id}`, { deadline })).state).toBe('closed');
    const count = async (state) => (await site.visitor().ok(`GET /api/opportunities?q=lastday&state=${state}`)).total;
    expect([await count('open'), await count('closed')]).toEqual([0, 1]);
    expect((await as.staff.send(`PATCH /api/opportunities/${id}`, { state: 'open' })).body.error.message).toMatch(
      /passed/,
    );
  });

  test('a link must be a web address', async () => {
    expect((await as.staff.send('POST /api/opportunities', { ...HEAT_CALL, url: 'javascript:alert(1)' })).status).toBe(
      400,
    );
  });

  test('search ignores case and accents, takes wildcards literally, puts titles first and pages', async () => {
    await post({ title: 'Géothermie profonde', text: 'Wells.' });
    await post({ title: 'District heating', text: 'With 100% GEOTHERMIE.' });
    expect((await find('geothermie')).map(({ title }) => title)).toEqual(['Géothermie profonde', 'District heating']);
    expect(await find('%')).toHaveLength(1);
    expect(await find('geo_hermie')).toEqual([]);
    const second = await as.staff.ok('GET /api/opportunities?q=geothermie&size=1&page=2');
    expect(second).toMatchObject({ total: 2, items: [{ title: 'District heating' }] });
  });

  test('importing again takes the source’s changes, keeps edits and adds nothing twice', async () => {
    const header = 'Title,Synopsis,Deadline,Status,URL\n';
    const kelp = (text, deadline) => `Kelp farms,${text},${deadline},Open,https://example.org/kelp\n`;
    const reefs = 'Oyster reefs,,,Waiting for new publication,https://example.org/reefs\n';
    expect(
      await importTable(header + kelp('Growing kelp.', '"2090-03-01, 2090-01-01, 2090-03-01"') + reefs + reefs),
    ).toMatchObject({ added: 2, skipped: 1 });
    const call = await read('kelp farms');
    expect(call).toMatchObject({ state: 'open', deadline: '2090-03-01', earlierDates: ['2090-01-01'] });
    expect((await read('oyster')).state).toBe('draft');

    await as.staff.ok(`PATCH /api/opportunities/${call.id}`, { text: 'Our own words.' });
    await as.staff.ok(`PATCH /api/opportunities/${call.id}/keyphrases`, { add: ['seaweed'] });
    expect(await importTable(header + reefs + kelp('Harvesting kelp.', '2091-01-01'))).toMatchObject({
      added: 0,
      updated: 1,
      unchanged: 1,
    });
    const updated = await read('kelp farms');
    expect(updated).toMatchObject({ id: call.id, text: 'Our own words.', deadline: '2091-01-01' });
    expect(phrasesOf(updated)).toContain('seaweed');

    expect(await importTable('Title,URL\nKelp farms,https://example.org/kelp\n')).toMatchObject({ unchanged: 1 });
    const outsider = await site.account('staff', { agency: 'Harbour' });
    expect(
      await outsider.ok('POST /api/opportunities/import?filename=a.csv', header + kelp('Theirs.', '')),
    ).toMatchObject({ skipped: 1 });
  });

  test('a table without statuses gives drafts, and a bad row does not stop the rest', async () => {
    const report = await importTable('title;deadline\nSaltmarsh;soon\nDunes;31/01/2090\nCliffs;01/02/2090\n');
    expect(report).toMatchObject({ added: 2, skipped: 1 });
    expect(report.notes.join()).toMatch(/Row 1 \(Saltmarsh\): "soon" is not a date/);
    expect(await read('cliffs')).toMatchObject({ state: 'draft', deadline: '2090-02-01' });
  });

  test.skipIf(!existsSync(NSF_CALLS))('NSF’s own export loads as it is (needs the file, at NSF_CALLS)', async () => {
    const load = () => importTable(readFileSync(NSF_CALLS), '&agency=NSF');
    expect(await load()).toEqual({ added: 478, updated: 0, unchanged: 0, skipped: 0, notes: [] });
    expect(await load()).toMatchObject({ added: 0, updated: 0, unchanged: 478 });
    expect((await as.staff.ok('GET /api/opportunities?q=nsf&state=draft')).total).toBe(18);
  });
});
