// Fits src/vocabulary/weights.json: two logistic regressions on the thesaurus terms of Inspec's training abstracts.
// Usage: npx tsx scripts/fit-vocabulary.ts CORPUS_FOLDER
import { writeFileSync } from 'node:fs';
import { loadLanguage, type MethodName, type TextRecord } from '../src/index.js';
import { loadMethod } from '../src/methods/registry.js';
import { resolveSettings } from '../src/options.js';
import { Bans } from '../src/ranking/bans.js';
import { loadFrequencies } from '../src/text/frequencies.js';
import { conceptsIn } from '../src/vocabulary/concepts.js';
import { weighLabels } from '../src/vocabulary/evidence.js';
import { LabelIndex } from '../src/vocabulary/label-index.js';
import { findMentions } from '../src/vocabulary/mentions.js';
import { readLines } from './corpora.js';

interface Example {
  features: Record<string, number>;
  isRight: boolean;
}

/** The weights serve every method, so the abstracts take turns among unlike ones. */
const METHODS: MethodName[] = ['sift', 'positionrank', 'sift', 'yake'];
const PENALTY = 1;
const ROUNDS = 300;

/** Newton's method, one weight at a time. Features are centred, which makes it settle quickly. */
function fit(examples: Example[]): { bias: number; weights: Record<string, number> } {
  const names = Object.keys(examples[0].features);
  const raw = names.map((name) => Float64Array.from(examples, ({ features }) => features[name]));
  const means = raw.map((column) => column.reduce((sum, value) => sum + value) / column.length);
  const columns = [...raw.map((column, at) => column.map((value) => value - means[at])), raw[0].map(() => 1)];
  const weights = columns.map(() => 0);
  const logOdds = new Float64Array(examples.length);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, column] of columns.entries()) {
      let slope = at < names.length ? PENALTY * weights[at] : 0;
      let curvature = PENALTY;
      for (let row = 0; row < column.length; row++) {
        const probability = 1 / (1 + Math.exp(-logOdds[row]));
        slope += (probability - Number(examples[row].isRight)) * column[row];
        curvature += probability * (1 - probability) * column[row] ** 2;
      }
      const step = Math.max(-1, Math.min(1, slope / curvature));
      weights[at] -= step;
      for (let row = 0; row < column.length; row++) logOdds[row] -= step * column[row];
    }
  }
  const rounded = (value: number) => Number(value.toFixed(3));
  return {
    bias: rounded(means.reduce((bias, mean, at) => bias - mean * weights[at], weights[names.length])),
    weights: Object.fromEntries(names.map((name, at) => [name, rounded(weights[at])])),
  };
}

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Name the folder of the corpora.');
const read = (split: string) => readLines<TextRecord & { controlled: string[] }>(folder, `inspec.${split}.jsonl`);
const abstracts = read('train');
const labels = [...new Set([...abstracts, ...read('dev')].flatMap(({ controlled }) => controlled))];
const english = await loadLanguage('en');
await english.loadTagger();
const index = new LabelIndex(conceptsIn(labels, 'en'), english, await loadFrequencies(english));

const examples = { mentioned: [] as Example[], unmentioned: [] as Example[] };
for (const [turn, name] of METHODS.entries()) {
  const method = await loadMethod(name);
  const rankerFor = await method.create(resolveSettings(name, method, {}));
  const ranker = await rankerFor(english, { merge: true, bans: new Bans([], english) });
  for (const record of abstracts.filter((_, at) => at % METHODS.length === turn)) {
    const document = english.analyze(record);
    const evidence = weighLabels(await ranker.rank(document), index, findMentions(document, index), true);
    for (const { label, mentions, features } of evidence) {
      const isRight = record.controlled.includes(label.concept.label);
      examples[mentions.length > 0 ? 'mentioned' : 'unmentioned'].push({ features, isRight });
    }
  }
}
const model = { mentioned: fit(examples.mentioned), unmentioned: fit(examples.unmentioned) };
writeFileSync(new URL('../src/vocabulary/weights.json', import.meta.url), `${JSON.stringify(model, null, 2)}\n`);
for (const [kind, { length }] of Object.entries(examples)) console.error(`${kind}: ${length} examples`);
