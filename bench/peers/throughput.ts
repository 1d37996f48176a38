import { offlineMethods } from '../../src/evaluation/method-plans.js';
import { type Corpus, corpusKinds, loadCorpus } from './corpora.js';
import { type Contestant, ours, type Result, race } from './race.js';
import { peers, type Rival, rivals } from './rivals.js';
import { figure, repeatsNote, type Section, type Settings, verdict, wanted } from './section.js';

const cellsOf = (result: Result) => [figure(result.documentsPerSecond), result.f1.toFixed(3)];

async function rowsFor(corpus: Corpus, settings: Settings): Promise<string[][]> {
  const results = new Map<string, Result | undefined>();
  const measure = async (name: string, enter: () => Contestant | undefined) => {
    if (!results.has(name)) {
      const contestant = enter();
      results.set(name, contestant && (await race(contestant, corpus, settings.repeats)));
    }
    return results.get(name);
  };
  const measureOurs = (method: string) => measure(method, () => ours({ method, lang: 'en' }));

  const compare = async (own: Result, rival: Rival): Promise<string[]> => {
    const name = 'peer' in rival ? rival.peer : `keysift ${rival.method}`;
    const result = await ('peer' in rival ? measure(name, peers[rival.peer]) : measureOurs(rival.method));
    if (!result) return [`${name} (not installed)`, '', '', '', ''];
    const ratio = own.documentsPerSecond / result.documentsPerSecond;
    const target = rival.only && rival.only !== corpus.kind ? undefined : rival.target;
    const label = result.version ? name.replace(/^[\w-]+/, `$& ${result.version}`) : name;
    return [label, ...cellsOf(result), `${figure(ratio)}x`, target ? `${target}x ${verdict(ratio >= target)}` : ''];
  };

  const rows: string[][] = [];
  for (const method of wanted(settings, offlineMethods)) {
    const own = await measureOurs(method);
    if (!own) continue;
    const against = (rivals[method] ?? []).filter((rival) => settings.peers || 'method' in rival);
    if (against.length === 0) rows.push([method, ...cellsOf(own), '', '', '', '', '']);
    for (const rival of against) {
      const ownCells = rival === against[0] ? [method, ...cellsOf(own)] : ['', '', ''];
      rows.push([...ownCells, ...(await compare(own, rival))]);
    }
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
