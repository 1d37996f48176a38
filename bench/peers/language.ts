import { loadCorpus, readLines } from './corpora.js';
import { importBuilt } from './install.js';
import { ours, timePasses } from './race.js';
import { figure, percent, repeatsNote, type Section, verdict } from './section.js';

const MAX_ADDED_TIME = 0.2;
const MIN_ACCURACY = 0.95;

export const language: Section = async function* (settings) {
  const corpus = loadCorpus(settings, 'abstracts');
  yield {
    title: 'Cost of language detection',
    note: repeatsNote(settings),
    header: ['method', 'docs/s, language given', 'docs/s, detected', 'time added', 'target'],
    rows: (settings.method ?? ['sift', 'positionrank', 'yake', 'rake']).map((method) => {
      const contestants = [ours({ method, lang: 'en' }), ours({ method })];
      const [given, detected] = timePasses(contestants, corpus, settings.repeats).map(({ seconds }) => seconds);
      const added = detected / given - 1;
      const speeds = [given, detected].map((seconds) => figure(corpus.documents.length / seconds));
      return [method, ...speeds, percent(added), `under 20% ${verdict(added < MAX_ADDED_TIME)}`];
    }),
  };

  const { detectLanguage } = await importBuilt();
  const rows: string[][] = [];
  for (const names of [['hal-en.test'], ['hal-fr.test'], ['hal-en.test', 'hal-fr.test']]) {
    const records = names.flatMap((name) => readLines(settings.corpora, name));
    let right = 0;
    for (const { title = '', lang } of records) if ((await detectLanguage(title)) === lang) right++;
    const accuracy = right / records.length;
    const target = names.length > 1 ? `95% ${verdict(accuracy >= MIN_ACCURACY)}` : '';
    rows.push([names.length > 1 ? 'both' : names[0], String(records.length), percent(accuracy), target]);
  }
  yield { title: 'Language of a title alone', header: ['corpus', 'titles', 'right', 'target'], rows };
};
