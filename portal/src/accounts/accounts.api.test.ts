import { beforeAll, expect, test } from 'vitest';
import { describeApi, HEAT_CALL, HEAT_INTERESTS, usePortal } from '../../test/harness.js';
import { Client, PASSWORD } from '../../test/support/client.js';
import { BACKED_UP } from '../db/backup.js';
import { timestamp } from '../values.js';
import { firstAdministratorLink } from './invitations.js';

const tokenOf = (link) => new URL(link).hash.slice(1);

describeApi('accounts', () => {
  const site = usePortal();
  const as = {};
  const signIn = (email, password) => site.visitor().send('POST /api/auth/sign-in', { email, password });

  beforeAll(async () => {
    as.admin = site.visitor();
    const lapsed = await firstAdministratorLink(site.portal.db, site.portal.config);
    const link = await firstAdministratorLink(site.portal.db, site.portal.config);
    as.admin.user = await as.admin.accept(link, { name: 'First', email: 'first@example.org' });
    as.admin.oldLinks = [lapsed, link];
  });

  test('the first administrator’s link works once, and no other is offered', async () => {
    expect(as.admin.user.role).toBe('admin');
    for (const link of as.admin.oldLinks) {
      await expect(site.visitor().accept(link, { name: 'B', email: 'b@example.org' })).rejects.toThrow(/404/);
    }
    expect(await firstAdministratorLink(site.portal.db, site.portal.config)).toBeUndefined();
  });

  test('signing up makes a researcher with a private profile, whatever role is asked for', async () => {
    const account = {
      name: 'Eager',
      email: ' Eager@Example.org',
      password: PASSWORD,
      role: 'admin',
      agency: 'Council',
    };
    const { body, headers } = await site.visitor().send('POST /api/auth/sign-up', account);
    expect(body).toMatchObject({ email: 'eager@example.org', role: 'researcher', agency: null });
    expect(headers.get('set-cookie')).toMatch(/HttpOnly; SameSite=Lax/);
    expect((await site.visitor().send(`GET /api/researchers/${body.researcherId}`)).status).toBe(404);
    expect((await site.visitor().send('POST /api/auth/sign-up', { ...account, password: 'short' })).status).toBe(400);
  });

  test('signing out ends the session on the server too', async () => {
    const researcher = await site.account('researcher');
    const copy = Object.assign(site.visitor(), { cookie: researcher.cookie });
    await researcher.ok('POST /api/auth/sign-out');
    expect(await copy.ok('GET /api/me')).toEqual({ user: null });
  });

  test('ten wrong passwords stop further guesses', async () => {
    const { user } = await site.account('researcher');
    for (let count = 0; count < 10; count++) expect((await signIn(user.email, 'wrong')).status).toBe(401);
    expect((await signIn(user.email, PASSWORD)).status).toBe(429);
  });

  test('an invitation binds its address, expires, and needs an existing account’s password', async () => {
    const invite = async (email) =>
      (await as.admin.ok('POST /api/invitations', { email, role: 'staff', agency: 'Parks' })).link;
    const invited = await site
      .visitor()
      .accept(await invite('parks@example.org'), { name: 'P', email: 'other@example.org' });
    expect(invited).toMatchObject({ email: 'parks@example.org', role: 'staff', agency: 'Parks', researcherId: null });

    const { user } = await site.account('researcher');
    const link = await invite(user.email);
    const guess = await site
      .visitor()
      .send('POST /api/auth/accept-invitation', { token: tokenOf(link), password: 'some other password' });
    expect(guess.status).toBe(401);
    expect(await site.visitor().accept(link)).toMatchObject({ id: user.id, role: 'staff' });

    const late = await invite('late@example.org');
    await site.portal.db
      .updateTable('invitations')
      .set({ expiresAt: timestamp(-1) })
      .execute();
    await expect(site.visitor().accept(late, { name: 'L' })).rejects.toThrow(/expired/);
  });

  test('a copied reset link works once, and ends sessions and keys', async () => {
    const researcher = await site.account('researcher');
    const program = new Client(site.url, (await researcher.ok('POST /api/me/keys', { name: 'script' })).key);
    const { link, mailed } = await as.admin.ok(`POST /api/users/${researcher.user.id}/reset-link`);
    const reset = () =>
      site.visitor().send('POST /api/auth/reset-password', { token: tokenOf(link), password: 'another long password' });
    expect([mailed, (await reset()).status, (await reset()).status]).toEqual([false, 204, 404]);
    expect(await researcher.ok('GET /api/me')).toEqual({ user: null });
    expect((await program.send('GET /api/me')).status).toBe(401);
    expect((await signIn(researcher.user.email, PASSWORD)).status).toBe(401);
    expect((await signIn(researcher.user.email, 'another long password')).status).toBe(200);
  });

  test('a key has its account’s present role, cannot make keys, and stops when revoked', async () => {
    const staff = await site.account('staff');
    const { id, key } = await staff.ok('POST /api/me/keys', { name: 'script' });
    const program = new Client(site.url, key);
    expect((await program.send('GET /api/jobs')).status).toBe(200);
    expect((await program.send('POST /api/me/keys', { name: 'more' })).status).toBe(403);
    expect(JSON.stringify(await site.portal.db.selectFrom('apiKeys').selectAll().execute())).not.toContain(key);
    await as.admin.ok(`PATCH /api/users/${staff.user.id}`, { role: 'researcher' });
    expect((await program.send('GET /api/jobs')).status).toBe(403);
    await staff.ok(`DELETE /api/me/keys/${id}`);
    expect((await program.send('GET /api/me')).status).toBe(401);
  });

  test('the last administrator cannot be demoted or deleted', async () => {
    expect((await as.admin.send(`PATCH /api/users/${as.admin.user.id}`, { role: 'staff' })).status).toBe(409);
    expect((await as.admin.send('DELETE /api/me', { password: PASSWORD })).status).toBe(409);
  });

  test('a researcher can export their data, and deleting it leaves no trace in any table or match', async () => {
    const leaver = await site.account('researcher', { name: 'Zeb Leaver', profile: { interests: HEAT_INTERESTS } });
    const call = await as.admin.ok('POST /api/opportunities', HEAT_CALL);
    await leaver.ok(`POST ${leaver.profilePath}/publications`, { title: 'Zeb on shade' });
    await leaver.ok(`PUT /api/opportunities/${call.id}/interest`, { note: 'Zeb is keen' });
    expect(await leaver.ok('GET /api/me/export')).toMatchObject({
      profile: { name: 'Zeb Leaver', interests: HEAT_INTERESTS },
      publications: [{ title: 'Zeb on shade' }],
      declaredInterest: [{ note: 'Zeb is keen' }],
    });
    const matches = async () => (await as.admin.ok(`GET /api/opportunities/${call.id}/matches`)).items;
    expect(await matches()).toHaveLength(1);

    await leaver.ok('DELETE /api/me', { password: PASSWORD });
    expect(await matches()).toEqual([]);
    for (const table of [...Object.keys(BACKED_UP), 'session']) {
      const rows = JSON.stringify(await site.portal.db.selectFrom(table).selectAll().execute());
      expect(rows, table).not.toMatch(new RegExp(`Zeb |${leaver.user.email}|${leaver.user.id}`));
    }
  });
});
