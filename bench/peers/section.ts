import type { Table } from '../../src/evaluation/report/table.js';
import type { CorpusKind } from './corpora.js';

/** The flags of `npm run bench`. */
export interface Settings {
  corpora: string;
  corpus?: CorpusKind[];
  method?: string[];
  peers: boolean;
  documents?: number;
  repeats: number;
}

/** One part of the benchmark. It yields each table as soon as it is measured. */
export type Section = (settings: Settings) => AsyncIterable<Table>;

export const wanted = (settings: Settings, methods: readonly string[]) =>
  methods.filter((method) => settings.method?.includes(method) ?? true);

export function median(values: number[]): number {
  return values.toSorted((first, second) => first - second)[values.length >> 1];
}

/** Three significant digits, with thousands separated. */
export const figure = (value: number) => value.toLocaleString('en', { maximumSignificantDigits: 3 });

export const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

export const repeatsNote = ({ repeats }: Settings) =>
  repeats > 1 ? `A pass of under a second is the median of ${repeats} processes.` : 'Each pass was timed once.';

export const verdict = (isMet: boolean) => (isMet ? 'met' : 'MISSED');
