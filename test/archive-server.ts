import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

/** Invented papers, each with an abstract and keywords. */
export function papers(count) {
  return Array.from({ length: count }, (_, index) => ({
    id: index + 1,
    title: `Dune survey ${index + 1}`,
    abstract: 'The dunes of the coast move with the wind, and this survey measures that movement.',
    keywords: ['dunes', 'coastal erosion'],
  }));
}

const list = (value) => (value ? [value] : undefined);

/** Solr gives the cursor back when nothing is left, and refuses a cursor without a sort on the unique key. */
function halReply(params, page, next, total) {
  if (params.get('sort') !== 'docid asc') return { error: { msg: 'Cursor functionality requires a sort' } };
  const docs = page.map((paper) => ({
    halId_s: `hal-${paper.id}`,
    title_s: list(paper.title),
    abstract_s: list(paper.abstract),
    keyword_s: paper.keywords,
    domain_s: ['0.sdu', '1.sdu.stu'],
    authFullName_s: ['An Author'],
    producedDateY_i: 2024,
    doiId_s: `10.1000/${paper.id}`,
    ...paper.raw,
  }));
  return { response: { numFound: total, start: 0, docs }, nextCursorMark: next ?? params.get('cursorMark') };
}

/** OpenAlex ends with an empty page that has no cursor. */
function openAlexReply(_params, page, next, total) {
  const results = page.map((paper) => {
    const positions = new Map();
    for (const [position, word] of paper.abstract?.split(' ').entries() ?? []) {
      positions.set(word, [...(positions.get(word) ?? []), position]);
    }
    return {
      id: `https://openalex.org/W${paper.id}`,
      doi: `https://doi.org/10.1000/${paper.id}`,
      title: paper.title ?? null,
      publication_year: 2024,
      abstract_inverted_index: paper.abstract ? Object.fromEntries(positions) : null,
      keywords: (paper.keywords ?? []).map((name) => ({ display_name: name, score: 0.5 })),
      primary_topic: { field: { display_name: 'Earth and Planetary Sciences' } },
      authorships: [{ author: { display_name: 'An Author' } }],
      ...paper.raw,
    };
  });
  return { meta: { count: total, next_cursor: next ?? null }, results };
}

/**
 * A stand-in on localhost for HAL (/search/) and OpenAlex (/works), closed after the test. `disturb` may answer a
 * request, by its number from 0, with `{ status, headers, body }`, 'stall' or 'hang up'.
 */
export async function startArchive(records, { pageSize = 3, disturb = (_index) => undefined } = {}) {
  const requests = [];
  const server = createServer((request, response) => {
    const { pathname: path, searchParams: params } = new URL(request.url, 'http://localhost');
    const trouble = disturb(requests.push({ path, params, time: Date.now() }) - 1);
    if (trouble === 'stall') return;
    if (trouble === 'hang up') return void response.destroy();
    if (trouble) return void response.writeHead(trouble.status, trouble.headers).end(trouble.body);

    const isHal = path.startsWith('/search/');
    const cursor = params.get(isHal ? 'cursorMark' : 'cursor');
    const start = cursor === '*' ? 0 : Number(/^Ao\+(\d+)\/=$/.exec(cursor)[1]);
    const page = records.slice(start, start + pageSize);
    const next = page.length > 0 ? `Ao+${start + page.length}/=` : undefined;
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify((isHal ? halReply : openAlexReply)(params, page, next, records.length)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { baseUrl: `http://127.0.0.1:${server.address().port}`, requests };
}
