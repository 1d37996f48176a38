import { type TreebankSentence, taggingAccuracy } from '../../src/training/treebank.js';
import { readLines } from './corpora.js';
import { importBuilt, installNodePeers, requirePeer, versionOfPeer } from './install.js';
import { figure, percent, type Section, verdict } from './section.js';

const TARGETS: Record<string, number | undefined> = { en: 0.93, fr: 0.94, es: undefined, de: undefined, pt: undefined };
const WARM_UP_SENTENCES = 2000;

interface Wink {
  its: { value: unknown; pos: unknown };
  readDoc(text: string): { tokens(): { out(property: unknown): string[] } };
}

/** As for our tagger, a treebank word has the tag of the first token that reaches into it. */
function winkAccuracy(sentences: TreebankSentence[], wink: Wink): number {
  let right = 0;
  let total = 0;
  for (const { words, tags } of sentences) {
    const tokens = wink.readDoc(words.join(' ')).tokens();
    const predicted = tokens.out(wink.its.pos);
    const tagByCharacter = tokens
      .out(wink.its.value)
      .flatMap((token, index) => Array<string>(token.replace(/\s/g, '').length).fill(predicted[index]));
    let position = 0;
    words.forEach((word, index) => {
      if (tagByCharacter[position] === tags[index].split('+')[0]) right++;
      position += word.replace(/\s/g, '').length;
    });
    total += words.length;
  }
  return right / total;
}

function wordsPerSecond(tag: (text: string) => unknown, warmUp: TreebankSentence[], test: TreebankSentence[]): string {
  for (const { words } of warmUp.slice(0, WARM_UP_SENTENCES)) tag(words.join(' '));
  const texts = test.map(({ words }) => words.join(' '));
  const start = performance.now();
  for (const text of texts) tag(text);
  const seconds = (performance.now() - start) / 1000;
  return figure(test.reduce((sum, { words }) => sum + words.length, 0) / seconds);
}

export const tagger: Section = async function* (settings) {
  const { loadLanguage } = await importBuilt();
  const rows: string[][] = [];
  for (const [code, target] of Object.entries(TARGETS)) {
    const [train, test] = ['train', 'test'].map((part) =>
      readLines<TreebankSentence>(settings.corpora, `treebanks/${code}.${part}`),
    );
    const language = await loadLanguage(code);
    await language.loadTagger();
    const speed = wordsPerSecond((text) => language.analyze(text).tags, train, test);
    const accuracy = taggingAccuracy(test, language);
    rows.push([
      code,
      'keysift',
      percent(accuracy),
      speed,
      target ? `${100 * target}% ${verdict(accuracy >= target)}` : '',
    ]);
    if (code !== 'en' || !settings.peers) continue;

    installNodePeers();
    const wink: Wink = requirePeer('wink-nlp')(requirePeer('wink-eng-lite-web-model'), ['pos']);
    const winkSpeed = wordsPerSecond((text) => wink.readDoc(text).tokens().out(wink.its.pos), train, test);
    rows.push([code, `wink-nlp ${versionOfPeer('wink-nlp')}`, percent(winkAccuracy(test, wink)), winkSpeed, '']);
  }
  yield {
    title: 'Part-of-speech tags',
    note: 'The test sentences of the treebanks, one at a time, from text to tags.',
    header: ['language', 'tagger', 'words right', 'words/s', 'target'],
    rows,
  };
};
