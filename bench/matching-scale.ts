// The index at scale: node --expose-gc --import tsx bench/matching-scale.ts CORPUS_FOLDER [RESEARCHERS]
import { formatTable } from '../src/io/terminal-table.js';
import { createMatcher } from '../src/matching/index.js';
import { seededPopulation } from './seeded-researchers.js';

const [folder, size = '50000'] = process.argv.slice(2);
if (!folder || !globalThis.gc) {
  throw new Error('Usage: node --expose-gc --import tsx bench/matching-scale.ts CORPUS_FOLDER [RESEARCHERS]');
}
const CHECKED_CALLS = 200;

async function megabytes(): Promise<number> {
  globalThis.gc?.();
  // The memory of typed arrays is given back a moment after the collection.
  await new Promise((resolve) => setTimeout(resolve, 200));
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 2 ** 20;
}

const rows: unknown[][] = [];
async function time<Item>(name: string, items: Item[], work: (item: Item) => unknown): Promise<void> {
  const times: number[] = [];
  for (const item of items) {
    const started = performance.now();
    await work(item);
    times.push(performance.now() - started);
  }
  times.sort((a, b) => a - b);
  rows.push([name, ...[0.5, 0.95].map((share) => times[Math.floor(share * times.length)].toFixed(1))]);
}

const { researchers, calls } = seededPopulation(`${folder}/acm.train.jsonl.gz`, { size: Number(size) });
const matcher = await createMatcher();
const before = await megabytes();
const started = performance.now();
await matcher.setResearchers(researchers());
const seconds = (performance.now() - started) / 1000;
console.log(
  `${size} researchers indexed in ${seconds.toFixed(1)} s, in ${Math.round((await megabytes()) - before)} MB`,
);

await time('add a call and rank researchers', calls, async (call) => {
  await matcher.setOpportunity(call);
  matcher.researchersFor(call.id);
});
const checked = calls.slice(0, CHECKED_CALLS);
await time('suggest a team', checked, ({ id }) => matcher.teamFor(id));
const some = [];
for (const researcher of researchers()) if (some.push(researcher) === 100) break;
await time('replace a researcher', some, (researcher) => matcher.setResearcher(researcher));
await time(`rank ${calls.length} calls for a researcher`, some, ({ id }) => matcher.opportunitiesFor(id));

let agreed = 0;
const found = new Map(checked.map(({ id }) => [id, matcher.researchersFor(id).map((match) => match.id)]));
await time('rank exhaustively', checked, ({ id }) => {
  agreed += matcher
    .researchersFor(id, { exhaustive: true })
    .filter((match) => found.get(id)?.includes(match.id)).length;
});
process.stdout.write(formatTable(['step', 'median ms', '95th percentile'], rows));
console.log(
  `${((10 * agreed) / checked.length).toFixed(1)}% of the exhaustive top 10 found, over ${checked.length} calls`,
);
console.log(`The process peaked at ${Math.round(process.resourceUsage().maxRSS / 1024)} MB, with the corpus`);
