import { offlineMethods } from '../../src/evaluation/method-plans.js';
import { type Corpus, corpusKinds, loadCorpus } from './corpora.js';
import { ours, type Result, race } from './race.js';
import { peers, type Rival, rivals } from './rivals.js';
import { figure, repeatsNote, type Section, type Settings, verdict, wanted } from './section.js';

const cellsOf = (result: Result) => [figure(result.documentsPerSecond), result.f1.toFixed(3)];

const enter = (rival: Rival) => ('peer' in rival ? peers[rival.peer]() : ours({ method: rival.method, lang: 'en' }));

function compare(own: Result, rival: Rival, result: Result | undefined, corpus: Corpus): string[] {
  const name = 'peer' in rival ? rival.peer : `keysift ${rival.method}`;
  if (!result) return [`${name} (not installed)`, '', '', '', ''];
  const ratio = own.documentsPerSecond / result.documentsPerSecond;
  const target = rival.only && rival.only !== corpus.kind ? undefined : rival.target;
  const label = result.version ? name.replace(/^[\w-]+/, `$& ${result.version}`) : name;
  return [label, ...cellsOf(result), `${figure(ratio)}x`, target ? `${target}x ${verdict(ratio >= target)}` : ''];
}

async function rowsFor(corpus: Corpus, settings: Settings): Promise<string[][]> {
  const rows: string[][] = [];
  for (const method of wanted(settings, offlineMethods)) {
    const against = (rivals[method] ?? []).filter((rival) => settings.peers || 'method' in rival);
    const entered = against.map(enter);
    const installed = entered.filter((contestant) => contestant !== undefined);
    const [own, ...results] = await race([ours({ method, lang: 'en' }), ...installed], corpus, settings.repeats);
    if (against.length === 0) rows.push([method, ...cellsOf(own), '', '', '', '', '']);
    against.forEach((rival, index) => {
      const ownCells = index === 0 ? [method, ...cellsOf(own)] : ['', '', ''];
      rows.push([...ownCells, ...compare(own, rival, entered[index] && results.shift(), corpus)]);
    });
  }
  return rows;
}

export const throughput: Section = async function* (settings) {
  for (const kind of settings.corpus ?? corpusKinds) {
    const corpus = loadCorpus(settings, kind);
    yield {
      title: `Throughput on ${kind}`,
      note: `${corpus.documents.length} documents of ${corpus.name}.test. ${repeatsNote(settings)}`,
      header: ['method', 'docs/s', 'F1@10', 'against', 'its docs/s', 'its F1@10', 'ratio', 'target'],
      rows: await rowsFor(corpus, settings),
    };
  }
};
