import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { chromiumPath, launchBrowser, visit } from './browser.js';
import { PASSWORD } from './support/client.js';
import { startServerProcess, startStandIn } from './support/processes.js';
import { createDatabase, lacks, until } from './support/services.js';

const HEAT = 'Cooling the city’s hottest neighbourhoods';
const MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>';
const GLACIERS =
  'Glacier retreat leaves unstable glacial lakes above our villages. We need outburst flood models for these glacial lakes.';
const BIBTEX = `@article{a, title={Outburst floods from glacial lakes}, year={2025},
  abstract={Glacier retreat forms glacial lakes. We build outburst flood models for glacial lakes and moraine dams.}}`;

// Each journey goes on from where the one before it ended.
describe.skipIf(lacks('Chromium', chromiumPath))('journeys in a browser', () => {
  const world = {};
  const newcomer = (options) => visit(world.browser, world.server.url, options);

  beforeAll(async () => {
    world.database = await createDatabase();
    const results = [
      { id: 'https://openalex.org/W1', title: 'Moraine dams in a warming climate', publication_year: 2022 },
    ];
    world.archive = await startStandIn(() => ({ body: { meta: { count: 1 }, results } }));
    world.server = await startServerProcess({ DATABASE_URL: world.database.url, OPENALEX_URL: world.archive.url }, [
      '--demo',
    ]);
    world.browser = await launchBrowser();
  });
  afterAll(async () => {
    await world.browser?.close();
    await world.server?.stop();
    world.archive?.stop();
    await world.database?.drop();
  });

  test('a visitor browses and searches, by keyboard and on a phone', async () => {
    const visitor = await newcomer();
    const { page } = visitor;
    await page.goto('/');
    await visitor.see(HEAT);
    await visitor.inspect('welcome');
    for (const key of ['Tab', 'Enter', 'Tab']) await page.keyboard.press(key);
    await page.keyboard.type('tree canopy\n');
    await visitor.see('Tobias Wrenfield');
    await visitor.inspect('search');
    await visitor.follow('Tobias Wrenfield');
    await visitor.see('Which street trees survive drought?');
    await visitor.inspect('person');
    await page.goBack();
    await visitor.follow(HEAT);
    await visitor.see('Sign in to declare interest');
    expect(await page.locator('mark').count()).toBeGreaterThan(3);
    await visitor.inspect('call-public');

    await page.setViewportSize({ width: 375, height: 760 });
    await visitor.press('Menu');
    await visitor.follow('People');
    await visitor.inspect('people');
    await visitor.follow('Calls');
    await visitor.press('All');
    await visitor.see('Safer intersections');
    expect(await page.getByText('Finding leaks').count()).toBe(0);
    await visitor.inspect('calls');
    await visitor.follow('API reference');
    await page.locator('summary', { hasText: '/api/extract' }).click();
    await visitor.see('extraStopwords');
    await visitor.inspect('api');
  });

  test('a visitor meets clear error states, in the dark too', async () => {
    const visitor = await newcomer({ colorScheme: 'dark' });
    const { page } = visitor;
    await page.goto('/jobs');
    await visitor.see('This page needs an account');
    await page.goto('/calls/unknown');
    await visitor.see('There is no such call');
    await page.route('**/api/opportunities*', (route) => route.abort(), { times: 1 });
    await visitor.follow('Calls');
    await visitor.see('cannot be reached');
    await visitor.inspect('offline');
    await visitor.press('Try again');
    await visitor.see(HEAT);
    await visitor.inspect('calls-dark');
    await visitor.follow('Sign in');
    await visitor.fill({ 'E-mail address': 'nobody@example.org', Password: 'wrong' });
    await visitor.press('Sign in');
    await visitor.see('Wrong e-mail address or password');
    await visitor.inspect('sign-in');
  });

  test('the administrator sets up, invites staff and imports researchers', async () => {
    const admin = await newcomer();
    world.admin = admin;
    const link = await until('the link', () => /administrator.*\s+(\S+)/.exec(world.server.printed.stderr)?.[1]);
    await admin.accept(link, { Name: 'Demo Administrator', 'E-mail address': 'admin@example.org' });
    await admin.follow(HEAT);
    await admin.see('Amara Okonjo-Lind');
    await admin.inspect('call-matches');

    await admin.follow('Administration');
    await admin.press('Invitations');
    await admin.see('Invite someone');
    await admin.fill({ 'E-mail address': 'staff@example.org', Agency: 'Mountain Safety' });
    await admin.press('Invite');
    await admin.see('pass this link on yourself');
    await admin.inspect('admin-link');
    world.staffLink = await admin.secret();
    await admin.press('Imported researchers');
    await admin.upload(
      'people.csv',
      'Name;Email;Interests\nIda Rowan;ida@example.org;"glacial lakes; glacier retreat"\n',
    );
    await admin.see('1 added');
    await admin.press('Invite to claim: Ida Rowan');
    world.claimLink = await admin.secret();
    await admin.inspect('admin-researchers');
  });

  test('a researcher joins and builds a profile', async () => {
    const researcher = await newcomer();
    world.researcher = researcher;
    await researcher.page.goto('/sign-up');
    await researcher.fill({ Name: MARKUP, 'E-mail address': 'new@example.org', Password: 'short' });
    await researcher.press('Create my account');
    await researcher.see('Use at least 10 characters');
    await researcher.inspect('sign-up');
    await researcher.fill({ Password: PASSWORD });
    await researcher.press('Create my account');
    await researcher.see('No publications yet');
    await researcher.upload('papers.bib', BIBTEX);
    await researcher.see('Outburst floods from glacial lakes');
    await researcher.fill({ 'ORCID or author id': 'A123', 'Add interests': `snow physics, ${MARKUP}` });
    await researcher.press('Import');
    await researcher.see('Moraine dams in a warming climate');
    await researcher.press('Add');
    await researcher.press('Remove snow physics');
    await researcher.lose('snow physics');
    const accepted = await researcher.page
      .getByRole('button', { name: /^Accept / })
      .first()
      .getAttribute('aria-label');
    await researcher.press(accepted);
    await researcher.page.getByRole('button', { name: accepted, exact: true }).waitFor({ state: 'detached' });
    await researcher.page.getByRole('button', { name: accepted.replace('Accept', 'Remove'), exact: true }).waitFor();
    const rejected = await researcher.page
      .getByRole('button', { name: /^Reject / })
      .last()
      .getAttribute('aria-label');
    await researcher.press(rejected);
    await researcher.page.getByRole('button', { name: rejected, exact: true }).waitFor({ state: 'detached' });
    await researcher.fill({ Affiliation: MARKUP, About: MARKUP });
    await researcher.page.getByLabel('Make my profile public').check();
    await researcher.press('Save');
    await researcher.see('The profile is saved');
    await researcher.inspect('profile');
  });

  test('staff post a call from a PDF, edit its keyphrases, and shortlist, invite and export', async () => {
    const staff = await newcomer();
    world.staff = staff;
    await staff.accept(world.staffLink, { Name: 'Sam Staff' });
    await staff.see('No calls yet');
    await staff.follow('Post a call');
    const paper = await world.browser.newPage();
    await paper.setContent(`<p>${GLACIERS}</p>`);
    await staff.upload('call.pdf', await paper.pdf());
    await expect
      .poll(() => staff.page.getByLabel('Description').inputValue(), { timeout: 30_000 })
      .toContain('outburst');
    await staff.fill({ Title: `Glacial lakes ${MARKUP}`, 'Deadline (optional)': '2090-01-31' });
    await staff.inspect('call-new');
    await staff.press('Save as a draft');
    await staff.see('Ida Rowan');
    await staff.fill({ 'Add a keyphrase': 'moraine dams' });
    await staff.press('Add');
    await staff.page.getByRole('button', { name: 'Remove moraine dams' }).waitFor();
    await staff.page
      .getByRole('button', { name: /^Remove / })
      .last()
      .click();
    await staff.see('Removed:');
    await staff.press('Extract again');
    await staff.see('Your edits are kept');
    await staff.press('Publish');
    await staff.press('Shortlist Ida Rowan');
    await staff.press(`Invite ${MARKUP}`);
    await staff.see('will see the invitation');
    await staff.see('Shortlist (2)');
    await staff.press('Undo Ida Rowan');
    await staff.press('Dismiss Ida Rowan');
    await staff.see('Dismissed (1)');
    await staff.press('Team');
    await staff.see('Covers');
    await staff.inspect('call-team');
    expect(await staff.download('Export')).toMatch(/new@example\.org.*invited/);
    expect(await staff.page.locator('main img, main b').count()).toBe(0);
    world.callUrl = staff.page.url();
  });

  test('the researcher finds the call and declares interest, and staff see it and close the call', async () => {
    const { researcher, staff } = world;
    await researcher.page.goto('/');
    await researcher.see('You are invited');
    await researcher.see(/(Strong|Possible) fit/);
    await researcher.inspect('home-researcher');
    await researcher.follow(`Glacial lakes ${MARKUP}`);
    await researcher.fill({ 'Note to the agency (optional)': `Keen ${MARKUP}` });
    await researcher.press('Declare interest');
    await researcher.see('You have declared interest');
    await staff.page.goto(world.callUrl);
    await staff.see(`Keen ${MARKUP}`);
    for (const { page } of [researcher, staff]) expect(await page.locator('main img, main b').count()).toBe(0);
    await staff.follow('Edit');
    await staff.fill({ Title: 'Glacial lakes' });
    await staff.inspect('call-edit');
    await staff.press('Save');
    await staff.press('Close the call');
    await staff.see('Reopen');
  });

  test('staff import a table, compare methods and run a job', async () => {
    const { staff } = world;
    await staff.page.goto('/calls/import');
    await staff.upload(
      'calls.csv',
      'Title,Description,Deadline,Status\nAvalanche maps,Mapping avalanche paths.,2090-05-01,Open\nRockfall,,soon,Open\n',
    );
    await staff.press('Import');
    await staff.see('1 added');
    await staff.inspect('call-import');

    await staff.follow('Workbench');
    await staff.press('Use an example');
    await staff.press('Compare');
    await staff.page.getByRole('region', { name: 'yake' }).locator('summary').first().click();
    await staff.page.getByRole('region', { name: 'yake' }).getByText('Raw score').first().waitFor();
    await staff.page
      .getByRole('region', { name: 'Summary' })
      .getByText(/canopy|heat/)
      .waitFor();
    await staff.inspect('workbench');

    await staff.follow('Jobs');
    await staff.see('No jobs yet');
    await staff.upload('abstracts.jsonl', `${JSON.stringify({ id: 'a', text: GLACIERS })}\n{"id": "b"}`);
    await staff.press('Start the job');
    await staff.see('2 of 2 documents, 1 failed');
    await staff.inspect('jobs');
    expect(await staff.download('CSV')).toMatch(/^a,en,.*glaci/im);
  });

  test('an imported researcher claims her profile, loses her password, and at last deletes her data', async () => {
    const { admin } = world;
    const ida = await newcomer();
    await ida.page.goto(world.claimLink);
    await ida.see('take over the profile of Ida Rowan');
    await ida.inspect('invitation');
    await ida.accept(world.claimLink, {});
    await ida.see('glacier retreat');
    await admin.press('Accounts');
    await admin.press('Change role of Sam Staff');
    await admin.page.getByLabel('Role', { exact: true }).selectOption('admin');
    await admin.press('Save');
    await admin.see('Administrator · Mountain Safety');
    await admin.inspect('admin-accounts');
    await admin.press('Reset link for Ida Rowan');
    await ida.page.goto(await admin.secret());
    await ida.fill({ Password: 'another long password' });
    await ida.press('Set the password');
    await ida.fill({ 'E-mail address': 'ida@example.org', Password: 'another long password' });
    await ida.press('Sign in');

    await ida.follow('Account');
    await ida.fill({ 'What the key is for': 'My script' });
    await ida.press('Create a key');
    expect(await ida.secret()).toMatch(/^ks_/);
    await ida.inspect('account');
    expect(JSON.parse(await ida.download('Export my data')).profile.interests).toContain('glacial lakes');
    await ida.press('Delete my account');
    await ida.fill({ 'Your password': 'another long password' });
    await ida.press('Delete everything');
    await ida.see('Your account and its data are deleted');
    await admin.page.reload();
    await admin.see('Sam Staff');
    expect(await admin.page.getByText('Ida Rowan').count()).toBe(0);
    await admin.press('Sign out');
    await admin.see('Join as a researcher');
  });
});
