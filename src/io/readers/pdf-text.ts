import type { TextRecord } from '../../types.js';

export interface PdfLine {
  text: string;
  /** Its font size, and its height above the foot of the page, in points. */
  size: number;
  y: number;
}

interface Paragraph {
  text: string;
  size: number;
}

const MARGIN_LINES = 2;
const TITLE_SEARCH_PARAGRAPHS = 5;
const PAGE_NUMBER = /^[-– ]*(page )?#+( ?(of|\/) ?#+)?[-– ]*$/;
const LINE_END_HYPHEN = /(?<![\p{L}\p{N}-])([\p{L}\p{N}-]+)[-‐]\n(\p{L}*)/gu;
const CONJUNCTIONS = new Set(['and', 'or', 'et', 'ou', 'und', 'oder']);
const COMPOUND_PREFIXES = new Set(['non', 'self', 'well', 'cross', 'high', 'low', 'long', 'short', 'real', 'large']);
/** Older TeX fonts draw an accent as a character of its own, before its letter. */
const LOOSE_ACCENT = /([´¨˜¸])([a-zı])/giu;

/** Turns printed lines back into a title and paragraphs, without running heads, page numbers or split words. */
export function mendPages(pages: PdfLine[][]): TextRecord {
  const body = withoutRunningHeads(pages);
  const bodySize = commonest(body.flat().map((line) => [Math.round(line.size), line.text.length]));
  const paragraphs = joinLines(body);
  const mend = createWordMender(paragraphs.map(({ text }) => text).join('\n\n'));

  const large = paragraphs.slice(0, TITLE_SEARCH_PARAGRAPHS).filter(({ size }) => size > bodySize * 1.1);
  const isLongEnough = ({ text }: Paragraph) => Number(text.split(/\s/).length >= 3);
  const [title] = large.sort((a, b) => isLongEnough(b) - isLongEnough(a) || b.size - a.size);
  const rest = paragraphs.filter((paragraph) => paragraph !== title).map(({ text }) => mend(text));
  return { title: title && mend(title.text), text: rest.join('\n\n') };
}

/** A running head is a line at a page's top or foot that comes back in the same place, give or take its numbers. */
function withoutRunningHeads(pages: PdfLine[][]): PdfLine[][] {
  const shapeOf = (line: PdfLine) => line.text.toLowerCase().replace(/\d+/g, '#');
  const keyOf = (line: PdfLine) => `${Math.round(line.y / 4)} ${shapeOf(line)}`;
  const margins = pages.map((lines) => {
    const downwards = lines.toSorted((a, b) => b.y - a.y);
    return new Set([...downwards.slice(0, MARGIN_LINES), ...downwards.slice(-MARGIN_LINES)]);
  });
  const counts = tally(margins.flatMap((lines) => [...lines].map((line) => [keyOf(line), 1] as const)));
  const repeats = pages.length <= 5 ? 2 : 3;
  const standsApart = (line: PdfLine, page: PdfLine[]) =>
    page.every((other) => other === line || Math.abs(other.y - line.y) > line.size * 1.5);
  const isHead = (line: PdfLine, page: PdfLine[]) =>
    (counts.get(keyOf(line)) ?? 0) >= repeats || (PAGE_NUMBER.test(shapeOf(line)) && standsApart(line, page));
  return pages.map((page, at) => page.filter((line) => !(margins[at].has(line) && isHead(line, page))));
}

/** A paragraph ends where the font size changes or the gap widens; a new column or page alone does not end it. */
function joinLines(pages: PdfLine[][]): Paragraph[] {
  const lines = pages.flatMap((page) =>
    page.map((line, index) => ({ ...line, gap: index === 0 ? 0 : (page[index - 1].y - line.y) / line.size })),
  );
  const gaps = lines.map(({ gap }) => Math.round(gap * 10) / 10).filter((gap) => gap > 0.8 && gap < 2.5);
  const usualGap = commonest(gaps.toSorted((a, b) => a - b).map((gap) => [gap, 1])) || 1.2;
  const paragraphs: Paragraph[] = [];
  for (const { text, size, gap } of lines) {
    const last = paragraphs.at(-1);
    if (last && Math.abs(last.size - size) < size * 0.05 && gap < usualGap * 1.25) last.text += `\n${text}`;
    else paragraphs.push({ text, size });
  }
  return paragraphs;
}

/** Whether a hyphen at a line's end belongs to the word is settled by how the rest of the document spells it. */
function createWordMender(document: string): (paragraph: string) => string {
  const unbroken = mendLetters(document).replace(LINE_END_HYPHEN, ' ').toLowerCase();
  const words = new Set([...(unbroken.match(/\p{L}+/gu) ?? []), ...(unbroken.match(/\p{L}+(?:-\p{L}+)+/gu) ?? [])]);
  const join = (_: string, left: string, right: string) => {
    const [first, second] = [left.toLowerCase(), right.toLowerCase()];
    if (words.has(`${first}-${second}`)) return `${left}-${right}`;
    if (words.has(first + second)) return left + right;
    if (CONJUNCTIONS.has(second) && !left.includes('-')) return `${left}- ${right}`;
    const areWords = COMPOUND_PREFIXES.has(first) || (first.length > 3 && words.has(first) && words.has(second));
    const isOneWord = /^\p{L}\p{Ll}+$/u.test(left) && /^\p{Ll}/u.test(right) && !areWords;
    return isOneWord ? left + right : `${left}-${right}`;
  };
  return (paragraph) =>
    mendLetters(paragraph)
      .replace(LINE_END_HYPHEN, join)
      .replace(/(?<=[\u3000-\u30ff\p{sc=Han}])\n(?=[\u3000-\u30ff\p{sc=Han}])/gu, '')
      .replaceAll('\n', ' ');
}

function mendLetters(text: string): string {
  return text
    .replace(/\u00ad\n?/g, '')
    .replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize('NFKC'))
    .replace(LOOSE_ACCENT, (match, accent: string, letter: string) => {
      const composed = (letter.replace('ı', 'i') + accent.normalize('NFKD').trim()).normalize();
      return /^[À-ÿ]$/.test(composed) ? composed : match;
    });
}

function tally<Key>(weighted: (readonly [Key, number])[]): Map<Key, number> {
  const totals = new Map<Key, number>();
  for (const [key, weight] of weighted) totals.set(key, (totals.get(key) ?? 0) + weight);
  return totals;
}

function commonest(weighted: [number, number][]): number {
  return [...tally(weighted)].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}
