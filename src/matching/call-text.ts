import { Bans } from '../ranking/bans.js';
import type { Document } from '../text/document.js';
import type { TextRecord } from '../types.js';
import { type Topicality, weighBoilerplate } from './boilerplate.js';

/** A call's text, less what says nothing of its topic. */
export interface CallText extends Topicality {
  document: Document;
  bans: Bans;
  /** Without the sentences about paperwork and the excluded phrases: what topics and embeddings are taken from. */
  essence: Required<TextRecord>;
}

export function readCallText(document: Document, excluded: readonly string[]): CallText {
  const { forms, flags, starts, ends, language, titleLength } = document;
  const { ofWord, ofSentence } = weighBoilerplate(document);
  const bans = new Bans(excluded, language);
  const flagsBefore = flags.slice();
  bans.cutOut(document);
  for (const [token, form] of forms.entries()) if (bans.has(form.word.lemma.text)) ofWord[token] = 0;

  function keptOf(source: string, first: number, end: number): string {
    let kept = '';
    let from = 0;
    for (let token = first; token < end; token++) {
      const isBanned = flags[token] !== flagsBefore[token];
      if (!isBanned && ofSentence[token] >= 0.5) continue;
      kept += `${source.slice(from, starts[token]).trimEnd()}${isBanned ? ';' : ''}`;
      from = ends[token];
    }
    return (kept + source.slice(from)).trim();
  }
  const title = keptOf(document.title, 0, titleLength);
  const text = keptOf(document.text, titleLength, document.length);
  return { document, ofWord, ofSentence, bans, essence: { title, text, lang: language.code } };
}
