// Rebuilds models/ from the training files of a corpus folder: npm run models -- FOLDER [STEP]...

import { loadLanguage } from '../src/index.js';
import { openEncoder } from '../src/methods/embedding/encoder.js';
import { writeRanker } from '../src/methods/sift/model.js';
import { FrequencyCounter } from '../src/text/frequencies.js';
import { sealModel } from '../src/text/model-file.js';
import { trainTagger } from '../src/training/tagger.js';
import type { TreebankSentence } from '../src/training/treebank.js';
import type { CorpusRecord } from '../src/types.js';
import { readLines, trainingCorpora, writeModel } from './corpora.js';
import { type Rankers, trainEnglish, trainFrench, trainGeneral, trainNeutral, trainSemantic } from './sift-recipes.js';

const [folder, ...chosen] = process.argv.slice(2);

async function taggers(): Promise<void> {
  for (const code of ['en', 'fr', 'es', 'de', 'pt']) {
    const treebank = readLines<TreebankSentence>(folder, `treebanks/${code}.train.jsonl`);
    writeModel(`tagger-${code}`, trainTagger(treebank, await loadLanguage(code)));
  }
}

async function frequencies(): Promise<void> {
  const english = await loadLanguage('en');
  const counter = new FrequencyCounter();
  const names = ['hal-en', 'inspec', 'semeval2017', 'duc2001-news', 'kpcrowd-news'];
  // A sample of the computing abstracts, which would otherwise outnumber all other fields twenty to one.
  const computing = readLines<CorpusRecord>(folder, 'acm.train.jsonl.gz').filter((_, index) => index % 8 === 0);
  for (const record of [
    ...names.flatMap((name) => readLines<CorpusRecord>(folder, `${name}.train.jsonl`)),
    ...computing,
  ]) {
    counter.add(english.analyze(record));
  }
  writeModel('frequencies-en', counter.table(3));
}

function writeSift(name: string, rankers: Rankers): void {
  const styles = Object.fromEntries(Object.entries(rankers).map(([style, ranker]) => [style, writeRanker(ranker)]));
  writeModel(name, sealModel('keysift-sift', 1, { general: rankers.author.memories[0].toJSON(), styles }));
}

async function sift(): Promise<void> {
  for (const code of ['en', 'fr']) await (await loadLanguage(code)).loadTagger();
  const corpora = trainingCorpora(folder);
  writeSift('sift-en', trainEnglish(trainGeneral(corpora), corpora));
  const neutral = trainNeutral(corpora);
  writeSift('sift-neutral', neutral);
  writeSift('sift-fr', trainFrench(neutral, corpora));
}

async function semantic(): Promise<void> {
  writeModel('sift-semantic', await trainSemantic(trainingCorpora(folder), await openEncoder()));
}

const steps = { taggers, frequencies, sift, semantic };
if (!folder) throw new Error(`Usage: npm run models -- CORPUS_FOLDER [${Object.keys(steps).join('|')}]...`);
for (const [name, step] of Object.entries(steps)) if (chosen.length === 0 || chosen.includes(name)) await step();
