/** Collects candidates' features, row after row. Each is named where it is computed. */
export class Rows {
  values: Float32Array;
  private size = 0;
  /** Set to an empty list to have the names of the next features recorded. */
  names: string[] | undefined = undefined;

  constructor(values: Float32Array) {
    this.values = values;
  }

  put(name: string, value: number): void {
    this.values[this.size++] = value;
    if (this.names !== undefined) this.names.push(name);
  }

  flag(name: string, isSet: boolean): void {
    this.put(name, isSet ? 1 : 0);
  }
}

/** Some things to be scored, and how to describe each. */
export interface FeatureTable {
  size: number;
  write(place: number, rows: Rows): void;
}

/** The table must have a row. */
export function featureNames(table: FeatureTable): string[] {
  const rows = new Rows(new Float32Array());
  rows.names = [];
  table.write(0, rows);
  return rows.names;
}

/** Fills `values`, which has room for the table's rows. */
export function featureValues(table: FeatureTable, values: Float32Array): Float32Array {
  const rows = new Rows(values);
  for (let place = 0; place < table.size; place++) table.write(place, rows);
  return rows.values;
}

const LOGS = Float64Array.from({ length: 512 }, (_, count) => Math.log(1 + count));

/** ln(1 + count) for a whole number. */
export function logCount(count: number): number {
  return count < LOGS.length ? LOGS[count] : Math.log(1 + count);
}

export function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}
