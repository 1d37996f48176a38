// A queued job on real PostgreSQL and Redis, through the death of a worker, the server and Redis.
// npx tsx bench/faults.ts CORPUS [--documents N]
import { parseArgs } from 'node:util';
import { runThroughFaults } from '../test/support/fault-scenario.js';
import { startPostgres } from '../test/support/services.js';
import { corpusArgument, documentsOf, report, toLines } from './support.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { documents: { type: 'string', default: '100000' } },
});
const documents: object[] = documentsOf(corpusArgument(positionals), Number(values.documents));
documents[documents.length >> 2] = { id: 'always-fails', text: { not: 'text' } };

const postgres = await startPostgres();
const { job, faults, lines, commandLines } = await runThroughFaults(postgres.url, toLines(documents)).finally(
  postgres.stop,
);

for (const [victim, finished] of Object.entries(faults)) report(`Killed ${victim} after`, `${finished} documents`);
const distinct = new Set(lines.map((line) => JSON.parse(line).id)).size;
const equal = lines.filter((line, index) => line === commandLines[index]).length;
report('The job', `${job.state}: ${job.finished} finished, ${job.failed} failed`);
report('Result lines; distinct ids; lines equal to the command’s', `${lines.length}; ${distinct}; ${equal}`);
process.exitCode = [lines.length, distinct, equal].every((count) => count === documents.length) ? 0 : 1;
