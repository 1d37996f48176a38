import { fileURLToPath } from 'node:url';
import { loadRecords, readResearchers } from '../src/io/index.js';

export const example = (name: string) => fileURLToPath(new URL(`../examples/${name}`, import.meta.url));

/** The six fictional researchers of the examples, and two of their calls. */
export const OFFICE = await readResearchers(example('researchers.jsonl'));
export const [FLOODS, HEAT] = await loadRecords(example('opportunities.csv'));
export const [RAIN_GARDENS] = OFFICE[0].publications;

export const PAPERWORK = `Proposals must be submitted by the deadline. Eligible applicants must attach a budget, a data
  management plan and letters of support. The foundation encourages innovative, interdisciplinary research. `;
