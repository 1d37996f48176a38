import { zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { InputError, oneOf, UsageError } from '../../errors.js';
import { findColumn } from '../columns.js';
import { MEGABYTE, tooLarge } from '../limits.js';
import type { Settings } from '../read-options.js';
import { unpack } from './office-zip.js';
import { findHeader, isBlank, nameColumns, plainValue, rowOf, type Table } from './table.js';

/** The library fills the whole rectangle up to a sheet's last cell, however empty it is. */
const MAX_CELLS = 20_000_000;
/** Its time grows with the square of a cell's length. Excel itself stops at 32,767 characters. */
const MAX_CELL_BYTES = 2 * MEGABYTE;

export async function readXlsx(bytes: Uint8Array, settings: Settings): Promise<Table> {
  const sheets = (await readWorkbook(checkedCopy(bytes, settings), { trim: false })).map(({ sheet, data }) => {
    const rows = data.filter((cells) => !cells.every(isBlank));
    return { name: sheet, rows, header: findHeader(rows, settings) };
  });
  const names = sheets.map(({ name }) => name);
  const wanted = settings.sheet && oneOf('sheet', findColumn(names, [settings.sheet]) ?? settings.sheet, names);
  const [sheet, rival] = sheets
    .filter(({ name, rows }) => rows.length > 0 && (!wanted || name === wanted))
    .sort((a, b) => b.header.knownNames - a.header.knownNames);
  if (!sheet) return { batches: [] };
  if (rival && rival.header.knownNames > 0 && rival.header.knownNames === sheet.header.knownNames) {
    throw new UsageError(`More than one sheet could hold the documents. Give --sheet, one of: ${names.join(', ')}.`);
  }
  const columns = nameColumns(sheet.rows[sheet.header.index]);
  const rows = sheet.rows.slice(sheet.header.index + 1).map((cells) => rowOf(columns, cells.map(plainValue)));
  return { columns, header: sheet.rows[sheet.header.index].map(plainValue), batches: [rows] };
}

/** The library unpacks without a limit, so it gets an uncompressed copy of the parts that passed ours. */
function checkedCopy(bytes: Uint8Array, { limits }: Settings): ArrayBuffer {
  const wanted = /^xl\/(?!theme|calcChain|pivot|drawings|charts).*\.(xml|rels)$/;
  const parts = [...unpack(bytes, wanted, limits.unpacked)].map(([name, chunks]) => {
    return [name, Buffer.concat(chunks.splice(0))] as const;
  });
  const sheets = parts.filter(([name]) => name.includes('sheet'));
  if (sheets.length === 0) throw new InputError('It is not an Excel workbook.');
  if (sheets.reduce((cells, [, xml]) => cells + countCells(xml.toString('latin1')), 0) > MAX_CELLS) {
    throw new InputError(`Its sheets span more than the limit of ${MAX_CELLS.toLocaleString('en')} cells.`);
  }
  if (parts.some(([, xml]) => hasOverlongText(xml))) throw tooLarge('One of its cells', MAX_CELL_BYTES);
  return zipSync(Object.fromEntries(parts), { level: 0 }).buffer;
}

function hasOverlongText(xml: Buffer): boolean {
  for (let start = 0; start + MAX_CELL_BYTES < xml.length; ) {
    const lastTag = xml.lastIndexOf('<', start + MAX_CELL_BYTES);
    if (lastTag <= start) return true;
    start = lastTag;
  }
  return false;
}

function countCells(xml: string): number {
  let [rows, columns] = [0, 1];
  for (const [, letters, row] of xml.matchAll(/\sr=["']([A-Z]*)(\d+)/g)) {
    rows = Math.max(rows, Number(row));
    columns = Math.max(
      columns,
      [...letters].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0),
    );
  }
  return rows * columns;
}
