import { getDocumentProxy } from 'unpdf';
import { InputError, messageOf } from '../../errors.js';
import type { TextRecord } from '../../types.js';
import { type Limits, tooLarge } from '../limits.js';
import { mendPages, type PdfLine } from './pdf-text.js';

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

export async function readPdf(bytes: Uint8Array, limits: Limits): Promise<TextRecord> {
  // Any verbosity above 0 prints warnings on standard output, among the results.
  const options = { verbosity: 0, isEvalSupported: false };
  const pdf = await getDocumentProxy(new Uint8Array(bytes), options).catch((error: Error) => {
    if (error.name !== 'PasswordException') throw new InputError(`The PDF is damaged: ${messageOf(error)}`);
    throw new InputError('The PDF is encrypted. Save a copy without its password.');
  });
  try {
    const pages: PdfLine[][] = [];
    let length = 0;
    for (let number = 1; number <= pdf.numPages; number++) {
      const lines = await readLines(pdf, number);
      pages.push(lines);
      length += lines.reduce((sum, line) => sum + line.text.length, 0);
      if (length > limits.document) throw tooLarge('The document', limits.document);
    }
    const document = mendPages(pages);
    if (!/\p{L}/u.test(`${document.title ?? ''}${document.text}`)) {
      throw new InputError('The PDF has no text: its pages are scanned images, or empty. Run OCR on it first.');
    }
    return document;
  } finally {
    await pdf.destroy();
  }
}

async function readLines(pdf: Pdf, number: number): Promise<PdfLine[]> {
  const page = await pdf.getPage(number);
  const lines: PdfLine[] = [];
  let line: PdfLine | undefined;
  let longestPiece = 0;
  for (const item of (await page.getTextContent()).items) {
    if (!('str' in item)) continue;
    if (!line) {
      line = { text: '', size: 0, y: 0 };
      lines.push(line);
      longestPiece = 0;
    }
    line.text += item.str;
    // A line takes its size and height from its longest piece, and not from a superscript or a drop cap.
    if (item.str.trim().length > longestPiece) {
      longestPiece = item.str.trim().length;
      line.size = item.height;
      line.y = item.transform[5];
    }
    if (item.hasEOL) line = undefined;
  }
  page.cleanup();
  return lines.map((each) => ({ ...each, text: each.text.trim() })).filter(({ text }) => text !== '');
}
