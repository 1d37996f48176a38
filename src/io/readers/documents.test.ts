import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { escapeHtml } from '../../text/escape.js';
import { docxOf, pdfOf, wordParagraph } from '../fixtures/build.js';
import { file } from '../fixtures/sample.js';
import { loadRecords } from '../records.js';
import { readHtml } from './html.js';
import { readMarkdown } from './markdown.js';
import { mendPages } from './pdf-text.js';

const paragraphs = fc.array(fc.stringMatching(/^[a-zé<>&"']+( [a-z<>&]+)*$/), { minLength: 1 });

describe('HTML', () => {
  test('leaves out navigation, scripts and hidden text', () => {
    const page = `<html><head><title>Peat | Bog News</title><style>p{}</style></head><body class="sidebar">
      <header><h1>Bog News</h1><a href="/">Home</a></header><nav>Menu</nav><div class="cookie-banner">Accept</div>
      <article><header><h1>Peat</h1></header><p>Sphag<b>num</b> &amp; sedge<script>track()</script><p hidden>No
      <ul><li>One<li>Two</ul></article><footer>Imprint</footer>`;
    expect(readHtml(page)).toEqual({ title: 'Peat', text: 'Sphagnum & sedge\n\nOne\n\nTwo' });
  });

  test("takes the page's title where its headings are sections", () => {
    expect(readHtml('<title>Peat</title><h1>Aims</h1>a<br>b<br><br>c<h1>Results</h1>')).toEqual({
      title: 'Peat',
      text: 'Aims\n\na\nb\n\nc\n\nResults',
    });
  });

  test('gives back any paragraphs', () => {
    fc.assert(
      fc.property(paragraphs, (list) => {
        expect(readHtml(list.map((text) => `<p>${escapeHtml(text)}`).join('\n')).text).toBe(list.join('\n\n'));
      }),
    );
  });
});

test('Markdown loses its marks, addresses and code, and takes its title from its front matter', () => {
  const markdown =
    '---\ntitle: "Peat"\nlayout: post\n---\n## Aims\n\n**Wet** [bogs](https://example.org) of `C++`\n\n```js\nlet x\n```\n';
  expect(readMarkdown(markdown)).toEqual({ title: 'Peat', text: 'Aims\n\nWet bogs of C++' });
});

describe('DOCX', () => {
  test('joins runs, accepts tracked changes, and knows a title style in any language', async () => {
    const body = `${wordParagraph('Tourbe', 'Titre')}<w:p><w:r><w:t>Sphag</w:t></w:r><w:del><w:r><w:delText>x</w:delText></w:r></w:del>
      <w:ins><w:r><w:t>num</w:t><w:tab/><w:instrText>PAGE</w:instrText><w:t>moss</w:t></w:r></w:ins>
      <mc:Fallback>${wordParagraph('copy')}</mc:Fallback></w:p>`;
    const bytes = docxOf(body, {
      'word/styles.xml': '<w:styles><w:style w:styleId="Titre"><w:name w:val="Title"/></w:style></w:styles>',
      'word/header1.xml': wordParagraph('Running head'),
      'word/footnotes.xml': wordParagraph('A note'),
    });
    expect(await loadRecords(file('a.docx', bytes))).toMatchObject([
      { title: 'Tourbe', text: 'Sphagnum moss\n\nA note' },
    ]);
  });

  test('gives back any paragraphs', async () => {
    await fc.assert(
      fc.asyncProperty(paragraphs, async (list) => {
        const [record] = await loadRecords(file('a.docx', docxOf(list.map((text) => wordParagraph(text)).join(''))));
        expect(record.text).toBe(list.join('\n\n'));
      }),
    );
  });
});

describe('PDF', () => {
  const mend = (...lines) => mendPages([lines.map((text, at) => ({ text, size: 10, y: 700 - 12 * at }))]).text;

  test('drops running heads and page numbers, and lets a sentence run over the page', async () => {
    const bodies = ['Peat stores more carbon than all the', 'forests of the world, and sphag-', 'num moss builds it.'];
    const pages = bodies.map((body, at) => [
      [`Journal of Bogs 12, page ${at + 7}`, 800],
      [body, 700],
      [`${at + 7}`, 40],
    ]);
    expect(await loadRecords(file('a.pdf', pdfOf(pages)))).toMatchObject([
      { text: 'Peat stores more carbon than all the forests of the world, and sphagnum moss builds it.' },
    ]);
  });

  test.each([
    [['photo-', 'synthesis'], 'photosynthesis'],
    [['short-', 'and long-term'], 'short- and long-term'],
    [['point-of-', 'care'], 'point-of-care'],
    [['non-', 'invasive'], 'non-invasive'],
    [['COVID-', '19'], 'COVID-19'],
    [['a peat-rich soil is peat-', 'rich'], 'a peat-rich soil is peat-rich'],
    [['bio\ufb01lm in r´eseaux'], 'biofilm in réseaux'],
    [['珊瑚', '白化'], '珊瑚白化'],
  ])('mends %j', (lines, expected) => {
    expect(mend(...lines)).toBe(expected);
  });

  test('mending loses no letter', () => {
    fc.assert(
      fc.property(fc.array(fc.stringMatching(/^[a-zA-Z][a-z -]*$/)), (lines) => {
        expect(mend(...lines).replace(/[ -]/g, '')).toBe(lines.join('').replace(/[ -]/g, ''));
      }),
    );
  });

  test('says so of a scanned, an encrypted and a damaged file', async () => {
    const key = `<${'ab'.repeat(32)}>`;
    const locked = `/Encrypt<</Filter/Standard/V 1/R 2/P -4/O${key}/U${key}>>/ID[<00><00>]`;
    await expect(loadRecords(file('a.pdf', pdfOf([[], [['2', 40]]])))).rejects.toThrow('scanned');
    await expect(loadRecords(file('a.pdf', pdfOf([[['Peat', 700]]], locked)))).rejects.toThrow('encrypted');
    await expect(loadRecords(file('a.pdf', '%PDF-1.4 and no more'))).rejects.toThrow('damaged');
  });
});
