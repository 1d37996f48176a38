import { extract } from 'keysift';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeApi, usePortal } from '../../test/harness.js';
import { startWaitingLlm } from '../../test/support/processes.js';
import { until } from '../../test/support/services.js';
import { finishBatch } from './store.js';

const linesOf = (count, text) =>
  Array.from({ length: count }, (_, id) => JSON.stringify({ id: `d${id}`, text: text(id) })).join('\n');

describeApi('jobs', () => {
  const as = {};
  const site = usePortal(async () => {
    as.llm = await startWaitingLlm(100, (request) => (request.includes('WRONGKEY') ? 401 : 200));
    return { LLM_MODEL: 'stand-in', LLM_URL: as.llm.url, JOB_LEASE_SECONDS: '2' };
  });
  const submit = (content, query = 'filename=a.jsonl') => as.staff.send(`POST /api/jobs?${query}`, content);
  const progress = (id) => as.staff.ok(`GET /api/jobs/${id}`);
  const ending = (id) => until('the job', () => progress(id).then((job) => job.endedAt && job));
  const results = async (id) => (await as.staff.ok(`GET /api/jobs/${id}/results`)).trim().split('\n').map(JSON.parse);

  beforeAll(async () => {
    as.staff = await site.account('staff');
  });
  afterAll(() => as.llm.stop());

  test('results come in order, with a bad record reported in its place', async () => {
    const text = (id) => `Tidal turbines of series T${id} make power.`;
    const { status, body } = await submit(
      `{"id":"first","text":7}\n${linesOf(700, text)}`,
      'filename=a.jsonl&method=yake&top=3',
    );
    expect(status).toBe(202);
    expect(await ending(body.id)).toMatchObject({ state: 'done', total: 701, finished: 701, failed: 1 });
    const [bad, ...good] = await results(body.id);
    expect(bad).toEqual({ id: 'first', error: expect.stringContaining('not text') });
    expect(good.map(({ id }) => id)).toEqual(Array.from({ length: 700 }, (_, id) => `d${id}`));
    expect(good[699].keywords).toEqual(await extract(text(699), { method: 'yake', top: 3 }));
  });

  test('a batch that two workers finish counts once', async () => {
    const { db } = site.portal;
    const job = {
      id: 'twice',
      userId: as.staff.user.id,
      name: 'a',
      options: '{}',
      state: 'running',
      total: 2,
      createdAt: '',
    };
    await db.insertInto('jobs').values(job).execute();
    await db
      .insertInto('jobBatches')
      .values({ jobId: 'twice', number: 0, size: 1, input: '{}', leasedUntil: '9999' })
      .execute();
    const finish = () => finishBatch(db, { jobId: 'twice', number: 0 }, 1, { output: '{}\n', failed: 0 });
    await Promise.all([finish(), finish()]);
    expect(await progress('twice')).toMatchObject({ state: 'running', finished: 1 });
  });

  test('the CSV export keeps a formula as text', async () => {
    const { body } = await submit('ref,notes\n=1+1,Tidal turbines.\n', 'filename=a.csv&idColumn=ref&textColumn=notes');
    await ending(body.id);
    expect(await as.staff.ok(`GET /api/jobs/${body.id}/results?format=csv`)).toMatch(
      /^id,lang,keywords,error\n'=1\+1,en,.*turbines/,
    );
  });

  test('a file or options that cannot work are refused at once, by the file’s own name, and leave no job', async () => {
    const before = (await as.staff.ok('GET /api/jobs')).total;
    expect(
      (await submit('summary,description\nOne text.,Another text.\n', 'filename=mine.csv')).body.error.message,
    ).toMatch(/^mine\.csv: .*could be the text/);
    expect((await submit('', 'filename=mine.jsonl')).status).toBe(422);
    expect((await submit('{"text":"Tides."}', 'filename=a.jsonl&method=rake&style=news')).status).toBe(400);
    expect((await as.staff.ok('GET /api/jobs')).total).toBe(before);
  });

  test('a cancelled job stops, and keeps its results so far', async () => {
    const { body } = await submit(
      linesOf(2000, (id) => `Tidal turbines ${id}.`),
      'filename=a.jsonl&method=llm',
    );
    await until('progress', async () => (await progress(body.id)).finished > 0);
    expect((await as.staff.send(`GET /api/jobs/${body.id}/results`)).status).toBe(409);
    const cancelled = await as.staff.ok(`POST /api/jobs/${body.id}/cancel`);
    expect(cancelled.state).toBe('cancelled');
    await ending((await submit('{"text":"Tides."}')).body.id);
    expect(await results(body.id)).toHaveLength(cancelled.finished);
  });

  test('what would fail every document fails the job, with the reason', async () => {
    const { body } = await submit(
      linesOf(40, () => 'Tidal turbines WRONGKEY.'),
      'filename=a.jsonl&method=llm',
    );
    expect(await ending(body.id)).toMatchObject({
      state: 'failed',
      finished: 0,
      error: expect.stringMatching(/401|key/),
    });
  });
});
