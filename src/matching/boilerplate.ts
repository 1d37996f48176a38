import type { Document } from '../text/document.js';
import { isContent } from '../text/flags.js';
import type { Language } from '../text/language.js';
import { wordList } from '../text/language-pack.js';
import { BOILERPLATE_WORDS, type BoilerplateWords } from './boilerplate-words.js';

type Kind = keyof BoilerplateWords;

/** What a word still counts for, and how far it suggests that its sentence is about the paperwork. */
const KINDS: Record<Kind, { weight: number; paperwork: number }> = {
  procedure: { weight: 0, paperwork: 1 },
  framing: { weight: 0, paperwork: 0.5 },
  generic: { weight: 0.3, paperwork: 0.5 },
};

/** What is left of a word in a sentence about the paperwork: enough to rank by, if the call says nothing else. */
const FAINT = 0.1;

const knownKinds = new WeakMap<Language, Map<string, Kind>>();

function kindsIn(language: Language): Map<string, Kind> {
  let kinds = knownKinds.get(language);
  if (!kinds) {
    const lists = Object.entries(BOILERPLATE_WORDS[language.code] ?? {}) as [Kind, string][];
    kinds = new Map(lists.flatMap(([kind, words]) => wordList(words).map((word) => [language.keyOf(word), kind])));
    knownKinds.set(language, kinds);
  }
  return kinds;
}

/** How far each token of a call speaks of its topic, from 0 to 1: by itself, and by the sentence around it. */
export interface Topicality {
  ofWord: Float32Array;
  ofSentence: Float32Array;
}

export function weighBoilerplate({ forms, flags, length, language, sentenceStarts }: Document): Topicality {
  const kinds = kindsIn(language);
  const ofWord = new Float32Array(length).fill(1);
  const ofSentence = new Float32Array(length).fill(1);
  for (let sentence = 1; sentence < sentenceStarts.length; sentence++) {
    const [start, end] = [sentenceStarts[sentence - 1], sentenceStarts[sentence]];
    let words = 0;
    let paperwork = 0;
    let isProcedural = false;
    for (let token = start; token < end; token++) {
      if (!isContent(flags[token])) continue;
      words++;
      const kind = kinds.get(forms[token].word.lemma.text);
      if (!kind) continue;
      ofWord[token] = KINDS[kind].weight;
      paperwork += KINDS[kind].paperwork;
      isProcedural ||= kind === 'procedure';
    }
    // Untouched where a quarter of the sentence is paperwork, as "the carbon budget" may be; faint from a half.
    if (isProcedural) ofSentence.fill(Math.min(1, Math.max(FAINT, 2 - (4 * paperwork) / words)), start, end);
  }
  return { ofWord, ofSentence };
}
