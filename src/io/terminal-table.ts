import { cellText } from './csv-writer.js';

const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}ー\u3000-\u303f！-｠]/gu;
const NUMERIC = /^[+\-$]?\d[\d.,]*[%x]?$/;

/** Text on one line, without the control characters by which a document could drive the terminal. */
export function printable(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, (run) => (/^ +$/.test(run) ? run : ' '));
}

/** Aligned columns under a header, with numbers to the right. Round numbers first: cells are printed as they are. */
export function formatTable(header: readonly string[], rows: readonly (readonly unknown[])[]): string {
  const lines = [header, ...rows].map((cells) => header.map((_, column) => printable(cellText(cells[column]))));
  const columns = header.map((_, column) => ({
    width: lines.reduce((widest, cells) => Math.max(widest, widthOf(cells[column])), 0),
    isNumeric: lines.every((cells, line) => line === 0 || cells[column] === '' || NUMERIC.test(cells[column])),
  }));
  const align = (text: string, column: number) => {
    const padding = ' '.repeat(columns[column].width - widthOf(text));
    return columns[column].isNumeric ? padding + text : text + padding;
  };
  return lines.map((cells) => `${cells.map(align).join('  ').trimEnd()}\n`).join('');
}

function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  return [...text.replace(/\p{Mn}/gu, '').replace(WIDE, '  ')].length;
}
