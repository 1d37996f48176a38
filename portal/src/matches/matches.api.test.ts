import { readTable } from 'keysift/node';
import { beforeAll, expect, test, vi } from 'vitest';
import { describeApi, HEAT_CALL, HEAT_INTERESTS, startTestPortal, useMailbox, usePortal } from '../../test/harness.js';
import { until } from '../../test/support/services.js';
import { sendDueDigests } from '../mail/digest.js';
import { DAY_MS } from '../values.js';

const HOSTILE = `=HYPERLINK("x") <img src=x onerror=alert(1)> '); drop table researchers; --`;

describeApi('matches and mail', () => {
  const mailbox = useMailbox();
  const site = usePortal(() => mailbox.settings);
  const as = {};
  const post = async (fields) =>
    `/api/opportunities/${(await as.admin.ok('POST /api/opportunities', { ...HEAT_CALL, ...fields })).id}`;
  const fitting = (items) => items.filter(({ fit }) => fit !== 'weak');
  const namesIn = async (call, client = as.admin) =>
    fitting((await client.ok(`GET ${call}/matches`)).items).map(({ researcher }) => researcher.name);
  const decide = (call, researcherId, decision) =>
    as.admin.send(`PUT ${call}/candidates/${researcherId}`, { decision });

  beforeAll(async () => {
    as.admin = await site.account('admin');
    as.heat = await site.account('researcher', { name: 'Heat', profile: { interests: HEAT_INTERESTS } });
    as.poet = await site.account('researcher', { name: 'Poet', profile: { interests: ['medieval poetry'] } });
  });

  test('a pair has the same score and reasons in both directions, and only open calls reach researchers', async () => {
    const call = await post();
    await post({ state: 'draft' });
    await post({ state: 'closed' });
    const { items, nobodyFits } = await as.admin.ok(`GET ${call}/matches`);
    expect(nobodyFits).toBe(false);
    expect(fitting(items)).toMatchObject([{ researcher: { name: 'Heat' } }]);
    expect(items[0].reasons[0]).toMatchObject({
      source: 'interest',
      phrases: expect.arrayContaining([expect.any(String)]),
    });
    expect((await as.heat.ok(`GET ${as.heat.profilePath}/matches`)).items).toMatchObject([
      { score: items[0].score, reasons: items[0].reasons },
    ]);
    expect((await as.admin.ok(`GET ${call}/team`)).members).toMatchObject([{ researcher: { name: 'Heat' } }]);
  });

  test('a changed profile or keyphrase counts in the very next match, on another server too', async ({
    onTestFinished,
  }) => {
    const second = await startTestPortal({ DATABASE_URL: site.portal.config.DATABASE_URL });
    onTestFinished(second.stop);
    const elsewhere = Object.assign(second.visitor(), { cookie: as.admin.cookie });
    const call = await post({ title: 'Volcanic ash', text: 'Volcanic ash grounds aircraft.' });
    expect(await elsewhere.ok(`GET ${call}/matches`)).toMatchObject({ nobodyFits: true });
    await as.poet.ok(`POST ${as.poet.profilePath}/publications`, { title: 'Volcanic ash and aircraft' });
    expect(await namesIn(call, elsewhere)).toEqual(['Poet']);
    await elsewhere.ok(`PATCH ${call}/keyphrases`, { add: ['tree canopy'] });
    expect(await namesIn(call)).toContain('Heat');
  });

  test('the ranking made while a call is posted gives way to a later change of profile', async () => {
    const call = await post({ title: 'Coral bleaching', text: 'Coral bleaching follows marine heatwaves.' });
    expect(await namesIn(call)).not.toContain('Poet');
    await as.poet.ok(`POST ${as.poet.profilePath}/publications`, { title: 'Coral bleaching in marine heatwaves' });
    expect((await namesIn(call))[0]).toBe('Poet');
  });

  test('dismissing hides a match until it is undone, and the researcher never learns of it', async () => {
    const call = await post();
    await decide(call, as.heat.user.researcherId, 'dismissed');
    expect(await namesIn(call)).toEqual([]);
    expect(
      JSON.stringify([await as.heat.ok(`GET ${call}`), await as.heat.ok('GET /api/me/opportunities')]),
    ).not.toMatch(/dismissed/);
    await decide(call, as.heat.user.researcherId, null);
    expect(await namesIn(call)).toEqual(['Heat']);
  });

  test('an invitation is mailed once, and only for an open call', async () => {
    const { researcherId, email } = as.heat.user;
    expect((await decide(await post({ state: 'draft' }), researcherId, 'invited')).status).toBe(409);
    const call = await post();
    expect((await decide(call, researcherId, 'invited')).body).toEqual({ mailed: true });
    expect((await decide(call, researcherId, 'invited')).body).toEqual({ mailed: false });
    expect(mailbox.to(email)).toMatchObject([{ subject: `Invitation: ${HEAT_CALL.title}` }]);
    expect((await as.heat.ok('GET /api/me/opportunities')).items).toMatchObject([
      { isInvited: true, isInterested: false },
    ]);
  });

  test('an unclaimed researcher’s invitation carries the link that claims their profile', async () => {
    await as.admin.ok('POST /api/researchers/import?filename=a.csv', 'name,email\nNew Comer,comer@example.org\n');
    const [{ id }] = (await as.admin.ok('GET /api/researchers?q=comer')).items;
    await decide(await post(), id, 'invited');
    const [link] = /\S+invitation#\S+/.exec(mailbox.to('comer@example.org')[0].text);
    expect(await site.visitor().accept(link)).toMatchObject({ researcherId: id, role: 'researcher' });
  });

  test('a forgotten password is reset by mail, with the same answer for unknown addresses', async () => {
    const { user } = await site.account('researcher');
    for (const email of ['nobody@example.org', user.email]) {
      expect((await site.visitor().send('POST /api/auth/forgot-password', { email })).status).toBe(204);
    }
    const token = await until('the mail', () => /#(\S+)/.exec(mailbox.to(user.email)[0].text)[1]);
    expect(
      (await site.visitor().send('POST /api/auth/reset-password', { token, password: 'another long password' })).status,
    ).toBe(204);
    expect(mailbox.to('nobody@example.org')).toEqual([]);
  });

  test('the digest is opt-in, weekly, lists only new calls, and is tried again after a failure', async () => {
    const reader = await site.account('researcher', {
      profile: { interests: ['seagrass meadows', 'coastal erosion'] },
    });
    const seagrass = (title) => post({ title, text: 'Seagrass meadows slow coastal erosion.' });
    const digests = () => sendDueDigests(site.portal).then(() => mailbox.to(reader.user.email));
    await seagrass('Seagrass meadows I');
    expect(await digests()).toEqual([]);
    await reader.ok(`PATCH ${reader.profilePath}`, { wantsDigest: true });
    mailbox.isRefusing = true;
    await digests();
    mailbox.isRefusing = false;
    expect(await digests()).toMatchObject([{ text: expect.stringContaining('Seagrass meadows I\n') }]);
    await seagrass('Seagrass meadows II');
    expect(await digests()).toHaveLength(1);
    vi.setSystemTime(Date.now() + 8 * DAY_MS);
    const [, second] = await digests().finally(() => vi.useRealTimers());
    expect(second.text.match(/Seagrass meadows I+/g)).toEqual(['Seagrass meadows II']);
  });

  test('markup, SQL and formulas stay text in answers, mails and exports', async () => {
    const profile = { affiliation: HOSTILE, bio: HOSTILE, interests: [`${HOSTILE} tree canopy`] };
    const researcher = await site.account('researcher', { name: HOSTILE, profile });
    const call = await post({ title: `${HOSTILE}\r\nBcc: spy@example.org`, agency: HOSTILE });
    await researcher.ok(`PUT ${call}/interest`, { note: HOSTILE });
    await decide(call, researcher.user.researcherId, 'invited');

    expect((await as.admin.ok(`GET /api/researchers?q=${encodeURIComponent(HOSTILE)}`)).items).toMatchObject([profile]);
    const [mail] = mailbox.to(researcher.user.email);
    expect([mail.html, mail.bcc]).toEqual([false, undefined]);
    expect(mail.text).toContain(HOSTILE);
    const { rows } = await readTable({
      name: 'a.csv',
      bytes: Buffer.from(await as.admin.ok(`GET ${call}/matches.csv`)),
    });
    expect(rows[0]).toMatchObject({
      name: `'${HOSTILE}`,
      affiliation: `'${HOSTILE}`,
      note: `'${HOSTILE}`,
      decision: 'invited',
    });
    expect(rows.flatMap(Object.values).filter((cell) => /^[=+@]/.test(cell))).toEqual([]);
  });
});
