import type { Document } from '../text/document.js';
import { isContent } from '../text/flags.js';
import type { Language } from '../text/language.js';
import { wordList } from '../text/language-pack.js';
import { BOILERPLATE_WORDS, type BoilerplateWords } from './boilerplate-words.js';

type Kind = keyof BoilerplateWords;

/**
 * What a word counts for among other such words and among topical ones, as in "the carbon budget of peatlands",
 * and how far it makes its sentence one of the funder's own.
 */
const KINDS: Record<Kind, { least: number; most: number; routine: number }> = {
  procedure: { least: 0, most: 0.6, routine: 1 },
  framing: { least: 0, most: 0.4, routine: 0.3 },
  generic: { least: 0.2, most: 1, routine: 0.5 },
};

/** The shares of routine in a sentence between which a word fades: a listed one, and any other beside procedure. */
const FADING = { listed: [0.1, 0.3], other: [0.25, 0.5] };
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

function fade(share: number, [start, end]: number[], most: number, least: number): number {
  return most - (most - least) * Math.min(1, Math.max(0, (share - start) / (end - start)));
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
    const listed: { token: number; kind: Kind }[] = [];
    let words = 0;
    for (let token = start; token < end; token++) {
      if (!isContent(flags[token])) continue;
      words++;
      const kind = kinds.get(forms[token].word.lemma.text);
      if (kind) listed.push({ token, kind });
    }
    const routine = listed.reduce((sum, { kind }) => sum + KINDS[kind].routine, 0);
    for (const { token, kind } of listed) {
      const { least, most, routine: own } = KINDS[kind];
      ofWord[token] = fade((routine - own) / Math.max(1, words - 1), FADING.listed, most, least);
    }
    if (listed.some(({ kind }) => kind === 'procedure')) {
      ofSentence.fill(fade(routine / words, FADING.other, 1, FAINT), start, end);
    }
  }
  return { ofWord, ofSentence };
}

/** What a phrase is about: "Coastal Resilience" of "Coastal Resilience Program", and nothing of "innovative proposals". */
export function subjectOf(phrase: Document): string | undefined {
  const kinds = kindsIn(phrase.language);
  const words = phrase.forms.flatMap((form, token) =>
    isContent(phrase.flags[token]) ? { token, kind: kinds.get(form.word.lemma.text) } : [],
  );
  if (words.every(({ kind }) => kind)) return undefined;
  const kept = words.filter(({ kind }) => kind !== 'framing').map(({ token }) => token);
  return phrase.spelling(kept[0], kept[kept.length - 1] - kept[0] + 1);
}
