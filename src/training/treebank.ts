import type { Document } from '../text/document.js';
import type { Language } from '../text/language.js';
import { TAG_NAMES, type TagName } from '../text/tags.js';

/** A word that fuses several ("du") joins their tags: `ADP+DET`. */
export interface TreebankSentence {
  words: string[];
  tags: string[];
}

export interface TaggedDocument {
  document: Document;
  /** By token: its right tag. */
  tags: number[];
  /** By treebank word: its first token. */
  firstTokens: number[];
}

/** Puts a treebank's tags on our own tokens. A fused word that we keep whole has its first part's tag. */
export function alignTags({ words, tags }: TreebankSentence, language: Language): TaggedDocument {
  const document = language.analyze(words.join(' '));
  const aligned: TaggedDocument = { document, tags: [], firstTokens: [] };
  let token = 0;
  let wordEnd = -1;
  words.forEach((word, index) => {
    wordEnd += word.length + 1;
    aligned.firstTokens.push(Math.min(token, document.length - 1));
    const parts = tags[index].split('+') as TagName[];
    for (let part = 0; token < document.length && document.starts[token] < wordEnd; part++, token++) {
      aligned.tags.push(TAG_NAMES.indexOf(parts[Math.min(part, parts.length - 1)]));
    }
  });
  return aligned;
}

/** The English treebank splits "long-term" in three, which our tokeniser does not. Undefined where there is nothing to join. */
export function joinCompounds({ words, tags }: TreebankSentence): TreebankSentence | undefined {
  const joined: TreebankSentence = { words: [], tags: [] };
  const isLetters = (word: string | undefined) => /^[\p{L}\d-]*\p{L}[\p{L}\d]*$/u.test(word ?? '');
  for (let index = 0; index < words.length; index++) {
    const last = joined.words.length - 1;
    if (words[index] === '-' && isLetters(joined.words[last]) && isLetters(words[index + 1])) {
      const head = tags[++index];
      const modifies = ['NOUN', 'PROPN', 'ADJ'].includes(tags[index + 1]);
      joined.words[last] += `-${words[index]}`;
      joined.tags[last] = head === 'NOUN' || head === 'PROPN' ? head : modifies || head !== 'VERB' ? 'ADJ' : head;
    } else {
      joined.words.push(words[index]);
      joined.tags.push(tags[index]);
    }
  }
  return joined.words.length < words.length ? joined : undefined;
}

/** The share of a treebank's words that the language's tagger gets right. */
export function taggingAccuracy(sentences: readonly TreebankSentence[], language: Language): number {
  let right = 0;
  let words = 0;
  for (const sentence of sentences) {
    const { document, tags, firstTokens } = alignTags(sentence, language);
    words += firstTokens.length;
    for (const token of firstTokens) if (document.tags?.[token] === tags[token]) right++;
  }
  return right / words;
}
