import { type Handler, Parser } from 'htmlparser2';
import { InputError } from '../../errors.js';
import type { TextRecord } from '../../types.js';
import { type Limits, tooLarge } from '../limits.js';
import { unpack } from './office-zip.js';

const CHARACTERS = new Map([
  ['w:tab', ' '],
  ['w:br', '\n'],
  ['w:cr', '\n'],
  ['w:noBreakHyphen', '-'],
]);
/** Both repeat text that stands elsewhere in the file. */
const DUPLICATES = new Set(['mc:Fallback', 'w:moveFrom']);
const MAX_DEPTH = 500;

interface Paragraph {
  text: string;
  style?: string;
}

/** The body and notes of a Word file, with tracked changes accepted. Its XML is streamed: a tree is 30 times larger. */
export function readDocx(bytes: Uint8Array, limits: Limits): TextRecord {
  const parts = unpack(bytes, /^word\/(document\d?|styles|footnotes|endnotes)\.xml$/, limits.unpacked);
  const body = [...parts.keys()].find((name) => name.startsWith('word/document'));
  if (!body) throw new InputError('It is not a Word document.');
  const paragraphs = [body, 'word/footnotes.xml', 'word/endnotes.xml'].flatMap((name) =>
    readParagraphs(parts.get(name) ?? [], limits.document),
  );
  const titleStyles = readTitleStyles(parts.get('word/styles.xml') ?? []);
  const title = titleStyles.has(paragraphs[0]?.style ?? '') ? paragraphs.shift()?.text : undefined;
  return { title, text: paragraphs.map(({ text }) => text).join('\n\n') };
}

function readParagraphs(xml: Uint8Array[], limit: number): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  const open: Paragraph[] = []; // A text box puts paragraphs inside a paragraph.
  let depth = 0;
  let duplicateDepth = 0;
  let isInText = false;
  let length = 0;
  const append = (text: string) => {
    length += text.length;
    if (length > limit) throw tooLarge('The document', limit);
    if (duplicateDepth === 0 && open.length > 0) open[open.length - 1].text += text;
  };
  parseXml(xml, {
    onopentag(tag, attributes) {
      if (++depth > MAX_DEPTH) throw new InputError(`Its elements nest deeper than the limit of ${MAX_DEPTH}.`);
      isInText = tag === 'w:t';
      if (tag === 'w:p') open.push({ text: '' });
      else if (tag === 'w:pStyle' && open.length > 0) open[open.length - 1].style ??= attributes['w:val'];
      else if (DUPLICATES.has(tag)) duplicateDepth++;
      else append(CHARACTERS.get(tag) ?? '');
    },
    ontext(text) {
      if (isInText) append(text);
    },
    onclosetag(tag) {
      depth--;
      isInText = false;
      if (DUPLICATES.has(tag)) duplicateDepth--;
      const paragraph = tag === 'w:p' ? open.pop() : undefined;
      if (paragraph?.text.trim()) paragraphs.push({ ...paragraph, text: paragraph.text.trim() });
    },
  });
  return paragraphs;
}

/** A style's id is in the author's language, and its name always in English. */
function readTitleStyles(xml: Uint8Array[]): Set<string> {
  const ids = new Set(['Title', 'Heading1']);
  let id = '';
  parseXml(xml, {
    onopentag(tag, attributes) {
      if (tag === 'w:style') id = attributes['w:styleId'];
      else if (tag === 'w:name' && /^(title|heading 1)$/i.test(attributes['w:val'])) ids.add(id);
    },
  });
  return ids;
}

function parseXml(chunks: Uint8Array[], handler: Partial<Handler>): void {
  const parser = new Parser(handler, { xmlMode: true });
  const decoder = new TextDecoder();
  for (const chunk of chunks) parser.write(decoder.decode(chunk, { stream: true }));
  parser.end();
}
