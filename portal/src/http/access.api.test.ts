import { beforeAll, expect, test } from 'vitest';
import { describeApi, HEAT_CALL, usePortal } from '../../test/harness.js';
import { PASSWORD } from '../../test/support/client.js';
import { startStandIn } from '../../test/support/processes.js';
import { until } from '../../test/support/services.js';
import { routes } from './routes.js';

const CALLERS = ['visitor', 'otherResearcher', 'researcher', 'otherStaff', 'staff', 'admin'];
const JSONL = '{"id":"1","title":"Tides","name":"Someone","text":"Tidal turbines make power."}\n';
const TEXT = { text: 'Tidal turbines make power.' };
const [open, account, staff, admin] = [
  [200, 200, 200, 200, 200, 200],
  [401, 200, 200, 200, 200, 200],
  [401, 403, 403, 200, 200, 200],
  [401, 403, 403, 403, 403, 200],
];
const everyone = (status) => open.map(() => status);
const callOwner = [401, 403, 403, 403, 200, 200];
const jobOwner = [401, 403, 403, 404, 200, 200];
const profileOwner = [401, 404, 200, 403, 403, 200];
const profileReader = [404, 404, 200, 200, 200, 200];
const researchers = [401, 200, 200, 403, 403, 403];

// Statuses in the order of CALLERS; 200 stands for any success. `staff` owns the call and the job, and `researcher`
// owns the private profile and the key. A 400 or 409 is the route's own objection, reached after the access check.
const TABLE = {
  'GET /healthz': [open],
  'GET /readyz': [open],
  'GET /metrics': [admin],
  'GET /api/site': [open],
  'GET /api/openapi.json': [open],
  'POST /api/extract': [account, TEXT],
  'POST /api/explain': [account, TEXT],
  'POST /api/summarize': [account, TEXT],
  'POST /api/documents/text': [account, 'Some text.', 'a.txt'],
  'GET /api/methods': [account],
  'POST /api/jobs': [staff, JSONL, 'a.jsonl'],
  'GET /api/jobs': [staff],
  'GET /api/jobs/:id': [jobOwner],
  'POST /api/jobs/:id/cancel': [jobOwner],
  'GET /api/jobs/:id/results': [jobOwner],
  'DELETE /api/jobs/:id': [jobOwner],
  'GET /api/opportunities': [open],
  'POST /api/opportunities': [staff, HEAT_CALL],
  'POST /api/opportunities/import': [staff, JSONL, 'a.jsonl'],
  'GET /api/opportunities/:id': [open],
  'PATCH /api/opportunities/:id': [callOwner, { title: 'Changed' }],
  'PATCH /api/opportunities/:id/keyphrases': [callOwner, { add: ['shade'] }],
  'DELETE /api/opportunities/:id': [callOwner],
  'GET /api/opportunities/:id/matches': [callOwner],
  'GET /api/opportunities/:id/matches.csv': [callOwner],
  'GET /api/opportunities/:id/team': [callOwner],
  'GET /api/opportunities/:id/candidates': [callOwner],
  'PUT /api/opportunities/:id/candidates/:researcherId': [callOwner, { decision: 'shortlisted' }],
  'PUT /api/opportunities/:id/interest': [researchers, {}],
  'DELETE /api/opportunities/:id/interest': [researchers],
  'GET /api/me/opportunities': [researchers],
  'GET /api/researchers': [open],
  'POST /api/researchers/import': [admin, JSONL, 'a.jsonl'],
  'GET /api/researchers/:id': [profileReader],
  'PATCH /api/researchers/:id': [profileOwner, { bio: 'Changed' }],
  'DELETE /api/researchers/:id': [[401, 403, 403, 403, 403, 409]],
  'GET /api/researchers/:id/matches': [profileOwner],
  'GET /api/researchers/:id/suggestions': [profileOwner],
  'POST /api/researchers/:id/suggestions': [profileOwner, { phrase: 'tides', accept: true }],
  'GET /api/researchers/:id/publications': [profileReader],
  'POST /api/researchers/:id/publications': [profileOwner, { title: 'A paper' }],
  'POST /api/researchers/:id/publications/import': [profileOwner, JSONL, 'a.jsonl'],
  'POST /api/researchers/:id/publications/harvest': [profileOwner, { archive: 'hal', author: 'someone' }],
  'DELETE /api/researchers/:id/publications/:publicationId': [profileOwner],
  'POST /api/auth/sign-up': [everyone(409), { name: 'A', email: 'admin1@example.org', password: PASSWORD }],
  'POST /api/auth/sign-in': [everyone(401), { email: 'nobody@example.org', password: PASSWORD }],
  'POST /api/auth/forgot-password': [everyone(409), { email: 'admin1@example.org' }],
  'POST /api/auth/reset-password': [everyone(404), { token: 'wrong', password: PASSWORD }],
  'POST /api/auth/invitation': [everyone(404), { token: 'wrong' }],
  'POST /api/auth/accept-invitation': [everyone(404), { token: 'wrong', password: PASSWORD }],
  'GET /api/me': [open],
  'PUT /api/me/password': [[401, 400, 400, 400, 400, 400], { current: 'wrong', password: PASSWORD }],
  'DELETE /api/me': [[401, 400, 400, 400, 400, 400], { password: 'wrong' }],
  'GET /api/me/export': [account],
  'GET /api/me/keys': [account],
  'POST /api/me/keys': [account, { name: 'script' }],
  'DELETE /api/me/keys/:id': [[401, 404, 200, 404, 404, 404]],
  'GET /api/users': [admin],
  'PATCH /api/users/:id': [admin, { agency: 'Parks' }],
  'POST /api/users/:id/reset-link': [admin],
  'DELETE /api/users/:id': [admin],
  'GET /api/invitations': [admin],
  'POST /api/invitations': [admin, { email: 'new@example.org' }],
  'DELETE /api/invitations/:id': [admin],
  'POST /api/auth/sign-out': [open],
};

describeApi('access to every route', () => {
  const site = usePortal(async () => {
    const docs = [{ halId_s: 'hal-1', title_s: ['Tides'] }];
    archive = await startStandIn(() => ({ body: { response: { numFound: 1, docs } } }));
    return { HAL_URL: archive.url };
  });
  let archive: Awaited<ReturnType<typeof startStandIn>>;
  const clients = {};

  beforeAll(async () => {
    clients.admin = await site.account('admin', { agency: 'Council' });
    clients.visitor = site.visitor();
    clients.staff = await site.account('staff', { agency: 'Climate Office' });
    clients.otherStaff = await site.account('staff', { agency: 'Transit' });
    clients.researcher = await site.account('researcher');
    clients.otherResearcher = await site.account('researcher');
    return archive.stop;
  });

  const makers = {
    '/api/opportunities/': async () => (await clients.staff.ok('POST /api/opportunities', HEAT_CALL)).id,
    '/api/researchers/': async () => clients.researcher.user.researcherId,
    '/api/users/': async () => (await site.account('researcher')).user.id,
    '/api/me/keys/': async () => (await clients.researcher.ok('POST /api/me/keys', { name: 'old' })).id,
    '/api/invitations/': async () => (await clients.admin.ok('GET /api/invitations')).items[0].id,
    '/api/jobs/': async () => {
      const { id } = await clients.staff.ok('POST /api/jobs?filename=a.jsonl', JSONL);
      await until('the job', async () => (await clients.staff.ok(`GET /api/jobs/${id}`)).endedAt);
      return id;
    },
  };

  async function withRealIds(endpoint) {
    const { researcher } = clients;
    const make = Object.entries(makers).find(([prefix]) => endpoint.includes(`${prefix}:id`))?.[1];
    const real = endpoint.replace(':id', await make?.()).replace(':researcherId', researcher.user.researcherId);
    if (!real.includes(':publicationId')) return real;
    await researcher.ok(`POST ${researcher.profilePath}/publications`, { title: 'To remove' });
    return real.replace(
      ':publicationId',
      (await researcher.ok(`GET ${researcher.profilePath}/publications`)).items[0].id,
    );
  }

  test('the table names every route', () => {
    expect(Object.keys(TABLE).sort()).toEqual(routes.map(({ endpoint }) => endpoint).sort());
  });

  test('a draft is hidden on every route from all but its agency and administrators', async () => {
    const { id } = await clients.staff.ok('POST /api/opportunities', { ...HEAT_CALL, state: 'draft' });
    const ofCall = Object.entries(TABLE).filter(([endpoint]) =>
      /^(?!DELETE.*interest).*opportunities\/:id/.test(endpoint),
    );
    for (const [endpoint, [statuses, content]] of ofCall) {
      const real = endpoint.replace(':id', id).replace(':researcherId', clients.researcher.user.researcherId);
      const outsider = statuses === researchers ? clients.researcher : clients.otherStaff;
      expect((await outsider.send(real, content)).status, endpoint).toBe(404);
    }
    for (const name of CALLERS) {
      const { total } = await clients[name].ok('GET /api/opportunities?state=draft');
      expect(total, name).toBe(name === 'staff' || name === 'admin' ? 1 : 0);
    }
  });

  test.each(Object.entries(TABLE))('%s', async (endpoint, [expected, content, filename]) => {
    const statuses = [];
    let real = '';
    for (const name of CALLERS) {
      if (!real || (endpoint.startsWith('DELETE') && statuses.at(-1) === 200)) real = await withRealIds(endpoint);
      const { status } = await clients[name].send(filename ? `${real}?filename=${filename}` : real, content);
      statuses.push(status < 300 ? 200 : status);
    }
    expect(statuses).toEqual(expected);
  });
});
