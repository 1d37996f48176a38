import { readLines } from '../../scripts/corpora.js';

export interface Paper {
  abstract: string;
  /** From the first numbered section on, references included. Neither the title nor the abstract is in it. */
  body: string;
}

const LAYOUT =
  /\nabstract\n(?<abstract>.+?)(?:\n(?:categories (?:and|&) subject|general terms|keywords).*?)?\n(?=1\.? +\p{L})/isu;

/** The SemEval-2010 papers whose abstract can be told from their body. */
export function readPapers(folder: string, split: string): Paper[] {
  return readLines<{ text: string }>(folder, `semeval2010.${split}.jsonl`).flatMap(({ text }) => {
    const match = LAYOUT.exec(text);
    return match?.groups ? [{ abstract: match.groups.abstract, body: text.slice(match.index + match[0].length) }] : [];
  });
}
