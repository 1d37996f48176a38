export { findColumn } from './columns.js';
export { cellText, csvLine, toCsv } from './csv-writer.js';
export { DEFAULT_LIMITS, type Limits } from './limits.js';
export { checkOutput, type OutputOptions, writeOutput } from './output.js';
export { type FileBytes, INPUT_FORMATS, type Input, type InputFormat, type ReadOptions } from './read-options.js';
export { isFailure, type ReadFailure, splitList } from './record-mapper.js';
export { loadRecords, type RawTable, readRecords, readTable } from './records.js';
export { diskReplyCache } from './reply-cache.js';
