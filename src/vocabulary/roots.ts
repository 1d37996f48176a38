import type { Language } from '../text/language.js';

/** These make another word, written with a hyphen or without: "non-invasive" is no form of "invasive". */
const PREFIX = /\b(anti|bio|co|de|inter|intra|micro|multi|nano|non|post|pre|re|semi|sub|un)-/g;

const BRITISH: [RegExp, string][] = [
  [/(?<=\w{3}[iy])s(?=(?:e[drs]?|ers|ing|ations?)$)/, 'z'],
  [/(?<=\w{3}o)u(?=r(?:s|al|ed|ing|hoods?)?$)/, ''],
  [/(?<=\w{2}[tb])re(?=s?$)/, 'er'],
  [/(?<=log)ue(?=s?$)/, ''],
  [/[ao](?=e[mdsnc]\w{2})/, ''],
  [/(?<=^program)me/, ''],
];

/** The stems of a folded word's parts, which stay the same however it is hyphenated, and in British or American spelling. */
export function rootsOf(word: string, language: Language): string[] {
  const parts = /[-/]/.test(word) ? word.replace(PREFIX, '$1').split(/[-/]/) : [word];
  const respell = (part: string) =>
    BRITISH.reduce((text, [british, american]) => text.replace(british, american), part);
  return parts
    .filter((part) => parts.length === 1 || part.length === 1 || (part !== '' && !language.isStopword(part)))
    .map((part) => language.pack.stem(language.code === 'en' ? respell(part) : part));
}
