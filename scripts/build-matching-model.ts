// Rebuilds models/matching-en.json: npx tsx scripts/build-matching-model.ts CORPUS_FOLDER
import { loadLanguage } from '../src/index.js';
import { acronymAt } from '../src/matching/acronyms.js';
import { DIMENSIONS, sealLexicon } from '../src/matching/lexicon.js';
import { saturate, termsOf, visitTerms } from '../src/matching/terms.js';
import { openEncoder } from '../src/methods/embedding/encoder.js';
import { cacheFolder } from '../src/methods/embedding/environment.js';
import { defaultModel } from '../src/methods/embedding/options.js';
import { loadRuntime } from '../src/methods/embedding/runtime.js';
import { seededRandom } from '../src/training/random.js';
import type { CorpusRecord } from '../src/types.js';
import { readLines, writeModel } from './corpora.js';
import { type Bag, drawTogether, whiten } from './word-vectors.js';

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Usage: npx tsx scripts/build-matching-model.ts CORPUS_FOLDER');

const english = await loadLanguage('en');
const random = seededRandom(1);
const read = (name: string) => readLines<CorpusRecord>(folder, `${name}.train.jsonl`);
const computing = readLines<CorpusRecord>(folder, 'acm.train.jsonl.gz');
const others = ['elsevier-cs', 'inspec', 'semeval2017', 'duc2001-news', 'kpcrowd-news'].flatMap(read);
// The benchmark's researchers are made of these papers. They lend words and acronyms, but teach no relations.
const allFields = read('hal-en');

function count<Key>(counts: Map<Key, number>, key: Key, amount = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

/** A word is kept from 8 computing abstracts, or from 2 documents of the scarcer fields. */
const LEAST_PRESENCE = 8;
const presence = new Map<string, number>();
const documentCounts = new Map<number, number>();
const definitions = new Map<string, Map<string, number>>();
for (const records of [computing, others, allFields]) {
  const amount = records === computing ? 1 : LEAST_PRESENCE / 2;
  for (const record of records) {
    const document = english.analyze(record);
    for (const word of new Set(document.forms.map((form) => form.word.lemma.text))) count(presence, word, amount);
    for (const term of termsOf(document, { pairs: false })) count(documentCounts, term, amount);
    for (const { token, longStart, longLength } of document.acronyms) {
      const letters = acronymAt(document, token);
      if (!letters || longLength < 2) continue;
      const longForms = definitions.get(letters) ?? new Map();
      count(longForms, document.key(longStart, longLength), amount);
      definitions.set(letters, longForms);
    }
  }
}

/** Those that nearly always stand for the same thing. Two letters need more proof. */
const acronyms = [...definitions].flatMap(([letters, longForms]): [string, string][] => {
  const [[longForm, uses]] = [...longForms].sort((a, b) => b[1] - a[1]);
  const total = [...longForms.values()].reduce((sum, value) => sum + value);
  return uses >= (letters.length > 2 ? 6 : 20) && uses >= 0.7 * total ? [[letters, longForm]] : [];
});

/** The encoder's own vocabulary brings the everyday words that abstracts lack. */
async function everydayWords(): Promise<string[]> {
  const { AutoTokenizer } = await loadRuntime();
  const tokenizer = await AutoTokenizer.from_pretrained(defaultModel, { cache_dir: cacheFolder('models') });
  return [...(tokenizer as unknown as { get_vocab(): Map<string, number> }).get_vocab().keys()];
}

const spellings = new Map<number, string>();
const frequent = [...presence].filter(([, uses]) => uses >= LEAST_PRESENCE).sort((a, b) => b[1] - a[1]);
for (const word of [...frequent.map(([text]) => text), ...(await everydayWords())]) {
  const [term] = /^[a-z][a-z\d]+$/.test(word) ? termsOf(english.analyze(word), { pairs: false }) : [];
  if (term !== undefined && !spellings.has(term)) spellings.set(term, word);
}
const encoder = await openEncoder({ threads: 1 });
const starts = whiten(await encoder.embedTexts([...spellings.values()]), DIMENSIONS, random);
const vectors = new Map([...spellings.keys()].map((term, row) => [term, starts[row]]));

const documents = computing.length + (LEAST_PRESENCE / 2) * (others.length + allFields.length);
const rarity = (term: number) => Math.log(documents / ((documentCounts.get(term) ?? 0) + 50));

function bagOf(text: string): Bag {
  const counts = new Map<number, number>();
  visitTerms(english.analyze(text), (term, isPair) => isPair || count(counts, term));
  const bag = [...counts].flatMap(([term, times]) => {
    const vector = vectors.get(term);
    return vector ? [{ vector, weight: saturate(times) * rarity(term) }] : [];
  });
  const length = Math.hypot(...bag.map(({ weight }) => weight));
  return bag.map(({ vector, weight }) => ({ vector, weight: weight / length }));
}

/** A document's title and keywords, and its text with half of their words hidden, so that the rest must stand in. */
function pairOf({ title = '', text, keywords = [] }: CorpusRecord): [Bag, Bag] {
  const labels = bagOf([title, ...keywords].join('; '));
  const hidden = new Set(labels.filter(() => random() < 0.5).map(({ vector }) => vector));
  return [labels, bagOf(text).filter(({ vector }) => !hidden.has(vector))];
}

const lessons = [...computing.filter((_, index) => index % 2 === 0), ...others, ...others].map(pairOf);
drawTogether(
  lessons.filter((pair) => pair.every((bag) => bag.length > 0)),
  random,
);
for (const [term, vector] of vectors) vector.set(vector.map((value) => value * rarity(term)));
console.error(`${vectors.size} words, ${acronyms.length} acronyms`);
writeModel('matching-en', sealLexicon(vectors, acronyms.sort()));
