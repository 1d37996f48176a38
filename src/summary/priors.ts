import type { Document } from '../text/document.js';
import { wordList } from '../text/language-pack.js';
import type { Sentence } from './sentences.js';

/** Edmundson's (1969) cue words: where authors speak of their own work, they say what it is about. */
interface Cues {
  /** "this paper", "our study" */
  pointers: ReadonlySet<string>;
  works: ReadonlySet<string>;
  /** "we propose" */
  authors: ReadonlySet<string>;
  claims: ReadonlySet<string>;
  /** Openings that lean on the sentence before, and read badly without it. */
  leaning: ReadonlySet<string>;
}

const words = (list: string) => new Set(wordList(list));

const CUES: Record<string, Cues> = {
  en: {
    pointers: words('this our'),
    works: words('paper article study work report result experiment finding contribution approach'),
    authors: words('we'),
    claims: words(`
      present presented propose proposed introduce introduced show shown showed describe described demonstrate
      demonstrated develop developed study studied investigate investigated find found conclude
    `),
    leaning: words(`
      this these that those it they he she such however but and thus therefore hence also then so moreover
      furthermore otherwise
    `),
  },
  fr: {
    pointers: words('ce cet cette notre nos'),
    works: words('article papier étude travail rapport résultat expérience contribution approche'),
    authors: words('nous'),
    claims: words(`
      présentons proposons introduisons montrons décrivons démontrons développons étudions concluons
    `),
    leaning: words('ce cet cette ces cela ceci elle ils elles cependant mais et ainsi donc toutefois puis'),
  },
};

const heading = (names: string) =>
  new RegExp(String.raw`\n[ #]{0,9}(?:[\dIVX]{1,4}\.? {1,9})?(?:${names})[^\S\n]{0,9}\n`, 'giu');
const REFERENCES = heading('references|bibliography|works cited|références|bibliographie|refer[eê]ncias|literatur');
const CONCLUSIONS = heading(String.raw`(?:\p{L}{1,12} (?:and|et|&) )?(?:conclu[sd]|summary|fazit)[\p{L} &]{0,30}`);
/** A paper's own list of keywords is as full of keyphrases as can be, and says nothing. */
const KEYWORD_LIST =
  /^(?:key ?words?|index terms|mots.cl[ée]f?s|palabras clave|palavras.chave|schlagwörter)[^\S\n]*[:.—–\n]/iu;

/** Whatever is not prose is chosen only when no prose is left. */
const LAST_RESORT = 1e-6;
// These were chosen on the SemEval-2010 training papers.
const CLAIM = 2;
const FIRST_PERSON = 1.3;
const LEANING = 0.8;
const CONCLUDING = 0.8;

/** Where the last such heading stands, if that is in the text's second half; or else the text's end. */
function lateSection(text: string, pattern: RegExp): number {
  const start = [...text.matchAll(pattern)].at(-1)?.index ?? 0;
  return start > text.length / 2 ? start : text.length;
}

function cueReader({ forms, language }: Document): (sentence: Sentence) => number {
  const cues = CUES[language.code];
  if (!cues) return () => 1;
  const { pointers, works, authors, claims, leaning } = cues;
  return ({ first, end }) => {
    let factor = leaning.has(forms[first].word.text) ? LEANING : 1;
    for (let token = first; token < end - 1; token++) {
      const { text } = forms[token].word;
      const isAuthors = authors.has(text);
      if (!isAuthors && !pointers.has(text)) continue;
      const following = forms.slice(token + 1, Math.min(end, token + 3)).map(({ word }) => word);
      if (following.some((word) => (isAuthors ? claims.has(word.text) : works.has(word.lemma.text)))) return CLAIM;
      if (isAuthors) factor = FIRST_PERSON;
    }
    return factor;
  };
}

/** By sentence: how well it would serve in a summary, whatever its topic. */
export function sentencePriors(document: Document, sentences: readonly Sentence[]): Float64Array {
  const cueFactor = cueReader(document);
  const references = lateSection(document.text, REFERENCES);
  const conclusions = lateSection(document.text, CONCLUSIONS);
  const nearness = (distance: number) => 1 / Math.sqrt(1 + distance / 10);
  let fromStart = 0;
  let fromConclusions = 0;
  return Float64Array.from(sentences, (sentence, index) => {
    const start = document.starts[sentence.first];
    const before = sentences[index - 1]?.words <= 2 ? document.starts[sentences[index - 1].first] : start;
    const isList = [before, start].some((at) => KEYWORD_LIST.test(document.text.slice(at, at + 30)));
    const place = Math.max(nearness(fromStart), start > conclusions ? CONCLUDING * nearness(fromConclusions) : 0);
    const prior = place / Math.sqrt(sentence.words);
    if (!sentence.isProse || isList || start > references) return LAST_RESORT * prior;
    fromStart++;
    if (start > conclusions) fromConclusions++;
    return prior * cueFactor(sentence);
  });
}
