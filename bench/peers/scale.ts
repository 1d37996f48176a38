import { offlineMethods } from '../../src/evaluation/method-plans.js';
import { readLines } from './corpora.js';
import { ours, timePasses } from './race.js';
import { figure, type Section, verdict, wanted } from './section.js';

const MEGABYTE = 1e6;
const MAX_RATIO = 15;
const MAX_BYTES = 1000 * MEGABYTE;

export const scale: Section = async function* (settings) {
  // Distinct papers, end to end: a repeated text would stop the vocabulary from growing.
  const papers = ['semeval2010.train', 'semeval2010.test'].flatMap((name) => readLines(settings.corpora, name));
  const text = papers.map((paper) => paper.text).join('\n\n');
  if (text.length < 10 * MEGABYTE) throw new Error('The papers of semeval2010 come to less than 10 MB.');
  const warmUp = readLines(settings.corpora, 'duc2001-news.train');

  yield {
    title: 'One long text',
    note: 'Memory is the peak resident size of the whole process.',
    header: ['method', '1 MB, ms', '10 MB, ms', 'ratio', '10 MB, memory', 'at most 15x and 1 GB'],
    rows: wanted(settings, offlineMethods).map((method) => {
      const [small, large] = [1, 10].map(
        (size) =>
          timePasses(
            [ours({ method, lang: 'en' })],
            { warmUp, documents: [{ text: text.slice(0, size * MEGABYTE) }] },
            1,
          )[0],
      );
      const ratio = large.seconds / small.seconds;
      const { peakBytes = Number.NaN } = large;
      return [
        method,
        figure(small.seconds * 1000),
        figure(large.seconds * 1000),
        `${figure(ratio)}x`,
        `${figure(peakBytes / MEGABYTE)} MB`,
        verdict(ratio <= MAX_RATIO && peakBytes < MAX_BYTES),
      ];
    }),
  };
};
