// Posting a call and getting its matches over HTTP, among 50,000 researchers.
// npx tsx bench/matching.ts CORPUS [--size N] [--calls N] [--postgres | --database URL]
import { parseArgs } from 'node:util';
import { seededPopulation } from '../../bench/seeded-researchers.js';
import type { Candidate } from '../src/matches/schemas.js';
import { Client, PASSWORD } from '../test/support/client.js';
import { createDatabase, startPostgres, until } from '../test/support/services.js';
import { corpusArgument, memoryMb, report, spread, startLoggingServer, timed, toLines } from './support.js';

const PER_UPLOAD = 1000;
const CHECKED_CALLS = 40;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    size: { type: 'string', default: '50000' },
    calls: { type: 'string', default: '400' },
    postgres: { type: 'boolean' },
    // A database of its own, which a later run can use without importing again.
    database: { type: 'string' },
  },
});
const population = seededPopulation(corpusArgument(positionals), { size: Number(values.size) });
const postgres = values.postgres ? await startPostgres() : undefined;
const database = values.database ? { url: values.database, drop: async () => {} } : await createDatabase(postgres?.url);

const started = performance.now();
const server = await startLoggingServer({ DATABASE_URL: database.url });
const admin = new Client(server.url);
await until('the index', () => admin.ok('GET /readyz'), 900, 250);
report('Start, until ready', `${((performance.now() - started) / 1000).toFixed(1)} s`);

if (server.printed.stderr.includes('administrator')) await server.administrator();
// A session costs more than a key, and it is what staff use.
await admin.ok('POST /api/auth/sign-in', { email: 'admin@example.org', password: PASSWORD });

const stored = (await admin.ok('GET /api/researchers')).total;
const missing = Number(values.size) - stored;
if (missing > 0) {
  const upload: object[] = [];
  const send = () => admin.ok('POST /api/researchers/import?filename=people.jsonl', toLines(upload.splice(0)));
  const ms = await timed(async () => {
    let number = 0;
    for (const researcher of population.researchers()) {
      if (number++ >= stored && upload.push(researcher) === PER_UPLOAD) await send();
    }
    if (upload.length > 0) await send();
  });
  report(`Importing ${missing} over HTTP`, `${(ms / 1000).toFixed(1)} s`);
}
report('Researchers', `${(await admin.ok('GET /api/researchers')).total}`);

async function topTen(id: string, query = ''): Promise<string[]> {
  const { items }: { items: Candidate[] } = await admin.ok(`GET /api/opportunities/${id}/matches${query}`);
  return items.map(({ researcher }) => researcher.id);
}

const posted: string[] = [];
async function postAndMatch({ title, text }: { title?: string; text: string }): Promise<void> {
  const { id } = await admin.ok('POST /api/opportunities', { title, text, agency: 'Bench', state: 'open' });
  await topTen(id);
  posted.push(id);
}

const [first, ...calls] = population.calls.slice(0, Number(values.calls) + 1);
report('The first call, posted and matched', `${(await timed(() => postAndMatch(first))).toFixed(0)} ms`);
const times: number[] = [];
for (const call of calls) times.push(await timed(() => postAndMatch(call)));
report(`The next ${calls.length} (target: p95 under 50 ms)`, spread(times));

let [shared, wanted] = [0, 0];
for (const id of posted.slice(-CHECKED_CALLS)) {
  const [quick, exhaustive] = [await topTen(id), await topTen(id, '?exhaustive=true')];
  shared += exhaustive.filter((researcherId) => quick.includes(researcherId)).length;
  wanted += exhaustive.length;
}
report('Top 10 shared with an exhaustive search (target: 95%)', `${((100 * shared) / wanted).toFixed(1)}%`);

const profile = `/api/researchers/${(await admin.ok('GET /api/researchers?size=1')).items[0].id}`;
const title = `${first.title} revisited`;
const before = await topTen(posted[0]);
await admin.ok(`POST ${profile}/publications`, { title, text: first.text });
const ms = await timed(() => topTen(posted[0]));
const counts = !profile.endsWith(before[0]) && profile.endsWith((await topTen(posted[0]))[0]);
report('A changed profile leads the next match', `${counts ? 'yes' : 'NO'}, in ${ms.toFixed(1)} ms`);

const searches: number[] = [];
for (const q of ['neural', 'graph+query', 'privacy', 'researcher+4711', 'volcano']) {
  searches.push(await timed(() => admin.ok(`GET /api/researchers?q=${q}`)));
}
report('Searching people', spread(searches));
report('Peak memory of the server (target: under 2,000 MB)', `${memoryMb(server.pid, 'VmHWM')} MB`);

const papers: { id: string; title: string }[] = (await admin.ok(`GET ${profile}/publications`)).items;
await admin.ok(`DELETE ${profile}/publications/${papers.find((paper) => paper.title === title)?.id}`);
for (const id of posted) await admin.ok(`DELETE /api/opportunities/${id}`);
await server.stop();
await database.drop();
await postgres?.stop();
