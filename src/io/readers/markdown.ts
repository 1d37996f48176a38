import { marked } from 'marked';
import { InputError } from '../../errors.js';
import type { TextRecord } from '../../types.js';
import { readHtml } from './html.js';

const FRONT_MATTER = /^\s*(---|\+\+\+)[ \t]*\n(?=\s*[\w-]+ *[:=])(.*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|$)/s;

/** The prose of a Markdown file. Its title is the front matter's, else its opening heading. */
export function readMarkdown(markdown: string): TextRecord {
  const source = markdown.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ');
  const [frontMatter = '', , fields = ''] = FRONT_MATTER.exec(source) ?? [];
  const title = /^title *[:=] *(["']?)(.+?)\1 *$/im.exec(fields)?.[2];
  const page = readHtml(toHtml(source.slice(frontMatter.length)));
  if (title === undefined || title === page.title) return page;
  return { title, text: page.title ? `${page.title}\n\n${page.text}` : page.text };
}

function toHtml(markdown: string): string {
  try {
    return marked.parse(markdown, { async: false });
  } catch (error) {
    throw error instanceof RangeError
      ? new InputError('Its quotes or lists nest too deeply. Try --input-format text.')
      : error;
  }
}
