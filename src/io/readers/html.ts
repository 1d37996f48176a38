import { Parser } from 'htmlparser2';
import { InputError } from '../../errors.js';
import type { TextRecord } from '../../types.js';

const words = (list: string) => new Set(list.split(/\s+/));

const NOT_PROSE = words(`script style noscript template svg math iframe object canvas nav aside footer button select
  textarea dialog menu rt`);
/** Roles, ids and classes that mark what surrounds a page's content. */
const FURNITURE = words(`navigation banner contentinfo complementary search nav navbar menu sidebar breadcrumb
  breadcrumbs footer site-header site-footer cookie-banner cookie-notice skip-link sr-only toc`);
const BLOCKS = words(`address article blockquote body caption dd details div dl dt figcaption figure form h1 h2 h3 h4 h5
  h6 header hr li main ol p pre section summary table td th title tr ul`);
/** The parser's time grows with the square of the depth. */
const MAX_DEPTH = 5000;

/** What the open elements say about the text inside them. */
interface Context {
  isSkipped?: boolean;
  /** 2 inside `main`, 1 inside an article, 0 elsewhere, -1 in the page's own header. */
  rank: number;
  tag?: string;
  heading?: 'title' | 'h1';
}

/** A page's title and prose, a paragraph for each block, without its navigation, scripts and code listings. */
export function readHtml(html: string): TextRecord {
  const blocks = readBlocks(html);
  const pageTitle = blocks.find((block) => block.heading === 'title')?.text;
  const body = blocks.filter((block) => block.heading !== 'title');
  const lengthAt = (rank: number) => body.reduce((sum, block) => sum + (block.rank >= rank ? block.text.length : 0), 0);
  // An article that holds little of the page is a teaser or a comment.
  const rank = lengthAt(2) > 0 ? 2 : lengthAt(1) > lengthAt(0) / 2 ? 1 : 0;
  const content = body.filter((block) => block.rank >= rank);

  // A page's <title> tends to add the site's name, so the main heading is preferred where there is just one.
  const headings = content.filter((block) => block.heading === 'h1');
  const heading =
    headings.find((block) => pageTitle?.includes(block.text)) ??
    (headings[0] === content[0] && (headings.length === 1 || !pageTitle) ? headings[0] : undefined) ??
    body.find((block) => block.heading === 'h1' && !pageTitle && block.rank < rank) ??
    body.find((block) => block.heading === 'h1' && pageTitle?.startsWith(block.text));
  const paragraphs = content.filter((block) => block !== heading).map((block) => block.text);
  return { title: heading?.text ?? pageTitle, text: paragraphs.join('\n\n') };
}

function readBlocks(html: string): (Context & { text: string })[] {
  const blocks: (Context & { text: string })[] = [];
  const stack: Context[] = [{ rank: 0 }];
  const current = () => stack[stack.length - 1];
  let pending = '';
  const endBlock = () => {
    const text = pending.replace(/[ \t\r\n]+/g, ' ').trim();
    for (const part of text.split(/ ?\v[ \v]*\v ?/)) {
      if (part !== '') blocks.push({ ...current(), text: part.replace(/ ?\v ?/g, '\n') });
    }
    pending = '';
  };
  const parser = new Parser({
    onopentag(tag, attributes) {
      if (BLOCKS.has(tag) && !current().isSkipped) endBlock();
      if (tag === 'br') pending += '\v';
      if (stack.push(enter(current(), tag, attributes)) > MAX_DEPTH) {
        throw new InputError(`Its elements nest deeper than the limit of ${MAX_DEPTH}.`);
      }
    },
    ontext(text) {
      if (!current().isSkipped) pending += text;
    },
    onclosetag(tag) {
      if (BLOCKS.has(tag) && !current().isSkipped) endBlock();
      if (stack.length > 1) stack.pop();
    },
  });
  parser.end(html);
  endBlock();
  return blocks;
}

function enter(parent: Context, tag: string, attributes: Record<string, string>): Context {
  const { role = '', id = '', class: classes = '', style = '' } = attributes;
  const isMain = tag === 'main' || role === 'main';
  const isWrapper = isMain || tag === 'html' || tag === 'body' || tag === 'article';
  // Generators name a section or a heading after its words, and "Search" may well be one.
  const marks = `${role} ${classes} ${tag === 'div' || tag === 'ul' ? id : ''}`.toLowerCase().split(/\s+/);
  const isHidden = 'hidden' in attributes || attributes['aria-hidden'] === 'true' || /display:\s*none/.test(style);
  const isFurniture = !isWrapper && (isHidden || marks.some((mark) => FURNITURE.has(mark)));
  let rank = parent.rank;
  if (isMain) rank = 2;
  else if (tag === 'article') rank = Math.max(rank, 1);
  else if (tag === 'header' && rank === 0) rank = -1;
  return {
    tag,
    rank,
    heading: tag === 'title' || tag === 'h1' ? tag : parent.heading,
    isSkipped: parent.isSkipped || isFurniture || NOT_PROSE.has(tag) || (tag === 'code' && parent.tag === 'pre'),
  };
}
