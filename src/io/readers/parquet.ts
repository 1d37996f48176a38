import {
  type AsyncBuffer,
  asyncBufferFromFile,
  parquetMetadataAsync,
  parquetReadObjects,
  parquetSchema,
} from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { MAX_ROW_GROUP_BYTES, tooLarge } from '../limits.js';
import { plainValue, rowOf, type Table } from './table.js';

/** Reads one row group at a time, from a path or from memory. */
export async function readParquet(input: string | Uint8Array): Promise<Table> {
  const file: AsyncBuffer = typeof input === 'string' ? await asyncBufferFromFile(input) : new Uint8Array(input).buffer;
  const metadata = await parquetMetadataAsync(file);
  if (metadata.row_groups.some((group) => group.total_byte_size > MAX_ROW_GROUP_BYTES)) {
    throw tooLarge('One of its row groups', MAX_ROW_GROUP_BYTES);
  }
  const columns = parquetSchema(metadata).children.map((child) => child.element.name);
  async function* batches() {
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      const rowEnd = rowStart + Number(group.num_rows);
      const rows = await parquetReadObjects({ file, metadata, compressors, rowStart, rowEnd });
      yield rows.map((row) =>
        rowOf(
          columns,
          columns.map((column) => plainValue(row[column])),
        ),
      );
      rowStart = rowEnd;
    }
  }
  return { columns, batches: batches() };
}
