import type { Document } from './document.js';
import { continuesPhrase, STOPWORD } from './flags.js';

const NONE: ReadonlySet<number> = new Set();

/**
 * The first tokens of the language's fixed expressions, such as "in vitro" and "land use". Their stop word loses
 * its flag, so that "in vitro fertilisation" is a phrase.
 */
export function markExpressions(document: Document): ReadonlySet<number> {
  const { formIds, flags, length, language } = document;
  const { anchorCount } = document.lexicon;
  let starts: Set<number> | undefined;
  for (let token = 0; token < length; token++) {
    if (formIds[token] >= anchorCount) continue;
    for (let start = Math.max(0, token - 1); start <= token && start + 1 < length; start++) {
      if (!((flags[start] | flags[start + 1]) & STOPWORD) || !continuesPhrase(flags[start + 1])) continue;
      if (!language.expressions.has(`${document.form(start).word.text} ${document.form(start + 1).word.text}`))
        continue;
      flags[start] &= ~STOPWORD;
      flags[start + 1] &= ~STOPWORD;
      starts = (starts ?? new Set()).add(start);
    }
  }
  return starts ?? NONE;
}

/** Whether the tokens hold only half of a fixed expression. */
export function cutsExpression({ expressionStarts }: Document, start: number, length: number): boolean {
  return expressionStarts.size > 0 && (expressionStarts.has(start - 1) || expressionStarts.has(start + length - 1));
}
