import { plugins } from '@citation-js/core';
import '@citation-js/plugin-bibtex';
import { messageOf } from '../../errors.js';
import type { Settings } from '../read-options.js';
import { readEntriesOf } from './entries.js';
import { latexToText } from './latex.js';
import type { Row, Table } from './table.js';

const ENTRY_START = /^\s*@\w+\s*[{(]/;
const VERBATIM_FIELDS = new Set(['url', 'doi', 'file', 'eprint']);
/** An entry may lack these, and a table of entries still has the columns. */
const USUAL_FIELDS = { title: '', author: '', year: '', abstract: '' };

export function readBibtex(text: AsyncIterable<string>, settings: Settings): Table {
  const macros = new Map<string, string>();

  function parse(lines: string[], lineNumber: number): Row[] {
    // Whatever follows the last brace is a comment, and may hold an @.
    const whole = lines.filter((line) => !/^\s*%/.test(line)).join('\n');
    const source = whole.slice(0, Math.max(whole.lastIndexOf('}'), whole.lastIndexOf(')')) + 1) || whole;
    if (/^\s*@(comment|preamble)/i.test(source)) return [];
    const macro = /^\s*@string\s*[{(]\s*([^\s=]+)/i.exec(source)?.[1];
    if (macro) {
      macros.set(macro.toLowerCase(), source);
      return [];
    }
    // Scopus writes keys with spaces and EndNote none at all, and the parser refuses both.
    const [head = '', opening = '', key = ''] = /^(\s*@\w+\s*[{(])(?:([^,=]*),)?/.exec(source) ?? [];
    const used = [...source.matchAll(/[=#]\s*([a-z][\w:+-]*)/gi)].map(
      ([, name]) => macros.get(name.toLowerCase()) ?? '',
    );
    try {
      const entries = plugins.input.data(`${used.join('')}${opening}_,${source.slice(head.length)}`, '@biblatex/text');
      return entries.map(({ type, label, properties }, index) => {
        const fields = Object.entries(properties).map(([name, value]) => [name, plainText(name, String(value))]);
        return {
          values: { id: index === 0 ? key.trim() : label, type, ...USUAL_FIELDS, ...Object.fromEntries(fields) },
        };
      });
    } catch (error) {
      const cause = messageOf(error).replace(/ at line.*/s, '');
      return [{ error: `The entry "${key.trim()}" at line ${lineNumber} is not valid BibTeX: ${cause}.` }];
    }
  }

  return { batches: readEntriesOf(text, settings.limits.document, ENTRY_START, parse) };
}

function plainText(field: string, value: string): string {
  if (VERBATIM_FIELDS.has(field)) return value;
  const paragraphs = value.split(/\n\s*\n/).map((paragraph) => latexToText(paragraph.replace(/\s+/g, ' ')).trim());
  return paragraphs.join('\n\n');
}
