// What a large vocabulary costs. Its labels are the distinct keywords of the ACM abstracts; the texts are Inspec's.
// Usage: npx tsx bench/vocabulary-speed.ts CORPUS_FOLDER
import { readLines } from '../scripts/corpora.js';
import { type CorpusRecord, createExtractor } from '../src/index.js';
import { formatTable } from '../src/io/terminal-table.js';
import { readVocabulary } from '../src/io/vocabulary.js';

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Name the folder of the corpora.');
const keywords = readLines<CorpusRecord>(folder, 'acm.train.jsonl.gz').flatMap(({ keywords = [] }) => keywords);
const labels = [...new Set(keywords.map((keyword) => keyword.toLowerCase()))];
const [warmUp, abstracts] = ['dev', 'test'].map((split) => readLines<CorpusRecord>(folder, `inspec.${split}.jsonl`));

async function timed<Result>(work: () => Promise<Result>): Promise<[Result, number]> {
  const start = performance.now();
  return [await work(), (performance.now() - start) / 1000];
}

const rows = [];
for (const size of [0, 1000, 10_000, 100_000]) {
  const triples = labels.slice(0, size).map((label, at) => `<c${at}> skos:prefLabel ${JSON.stringify(label)}@en .`);
  const bytes = Buffer.from(['@prefix skos: <http://www.w3.org/2004/02/skos/core#> .', ...triples].join('\n'));
  const [vocabulary, reading] = await timed(async () =>
    size > 0 ? readVocabulary({ name: 'a.ttl', bytes }) : undefined,
  );
  const [extractor, opening] = await timed(() => createExtractor({ vocabulary, lang: 'en' }));
  await extractor.extractMany(warmUp.slice(0, 200));
  const [, seconds] = await timed(() => extractor.extractMany(abstracts));
  rows.push([triples.length, reading.toFixed(2), opening.toFixed(2), Math.round(abstracts.length / seconds)]);
}
console.log(formatTable(['concepts', 'reading Turtle (s)', 'opening (s)', 'abstracts/s'], rows));
