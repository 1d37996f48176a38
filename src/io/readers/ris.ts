import type { Settings } from '../read-options.js';
import { readEntriesOf } from './entries.js';
import type { Row, Table } from './table.js';

/** PubMed's own format has the same layout, with other tags. */
const ENTRY_START = /^\s*(TY\s{1,2}|PMID)[-–]/;
const TAGGED_LINE = /^\ufeff?([A-Z][A-Z\d]\s{1,2}|[A-Z]{3} |[A-Z]{4})[-–](?:\s(.*)|$)/s;

/** Each column's tags, the preferred one first. Other tags keep their own names. */
const TAGS = {
  id: ['ID', 'PMID', 'DO', 'AN'],
  title: ['TI', 'T1'],
  abstract: ['AB', 'N2'],
  year: ['PY', 'Y1', 'DP', 'DA'],
  language: ['LA'],
  authors: ['AU', 'A1'],
  keywords: ['KW', 'OT'],
};

export function readRis(text: AsyncIterable<string>, settings: Settings): Table {
  return { batches: readEntriesOf(text, settings.limits.document, ENTRY_START, (lines) => [parseEntry(lines)]) };
}

function parseEntry(lines: string[]): Row {
  const tagged = new Map<string, string[]>();
  let tag = '';
  let values: string[] = [];
  for (const line of lines) {
    const match = TAGGED_LINE.exec(line);
    if (match) {
      tag = match[1].trim();
      if (tag === 'ER') break;
      values = tagged.get(tag) ?? [];
      tagged.set(tag, values);
      values.push(match[2]?.trim() ?? '');
    } else if (tag === 'KW' || values.length === 0) {
      values.push(line.trim()); // EndNote puts each further keyword on a bare line.
    } else {
      values[values.length - 1] += line.trim() === '' ? '\n\n' : ` ${line.trim()}`;
    }
  }

  const take = (column: keyof typeof TAGS) => {
    const found = TAGS[column].find((name) => tagged.get(name)?.some(Boolean)) ?? '';
    const items = tagged.get(found) ?? [];
    if (column !== 'id') tagged.delete(found);
    return items.map((item) => item.trim()).filter(Boolean);
  };
  const named = {
    id: take('id')[0] ?? '',
    title: take('title').join(' '),
    abstract: take('abstract').join('\n\n'),
    year: /\d{4}/.exec(take('year').join())?.[0] ?? '',
    language: take('language')[0] ?? '',
    authors: take('authors'),
    keywords: take('keywords').flatMap((keyword) => keyword.split(/; */)),
  };
  const others = [...tagged].map(([name, items]) => [name, items.join('; ').trim()]);
  return { values: { ...named, ...Object.fromEntries(others) } };
}
