import { HashIndex, scramble } from '../text/hash.js';
import { decodeNumbers, encodeNumbers, loadOnce, sealModel } from '../text/model-file.js';

export const DIMENSIONS = 128;
/** Each number of a vector is stored in four bits, as -7 to 7. */
const LARGEST = 7;
const ROW_LENGTH = DIMENSIONS / 8;

interface Body {
  /** Sorted, scrambled term ids. */
  terms: string;
  /** By term: what its four-bit numbers are multiplied by. */
  scales: string;
  vectors: string;
  /** Pairs of an acronym and its usual long form. */
  acronyms: [string, string][];
}

/** What is known of English words before any researcher is: which are related, and what acronyms stand for. */
export class MatchingLexicon {
  readonly longForms: ReadonlyMap<string, string>;
  readonly shortForms: ReadonlyMap<string, string>;
  private readonly index: HashIndex;
  private readonly scales: Float32Array;
  private readonly packed: Int32Array;

  constructor(body: Body) {
    this.index = new HashIndex(decodeNumbers(body.terms, Int32Array));
    this.scales = decodeNumbers(body.scales, Float32Array);
    this.packed = decodeNumbers(body.vectors, Int32Array);
    this.longForms = new Map(body.acronyms);
    this.shortForms = new Map(body.acronyms.map(([letters, longForm]) => [longForm, letters]));
  }

  /** Adds a word's vector to `sum`. Related words point the same way, and telling ones are longer. */
  addTo(sum: Float32Array, term: number, weight: number): void {
    const row = this.index.find(scramble(term));
    if (row < 0) return;
    const { packed } = this;
    const factor = weight * this.scales[row];
    // Read as they are stored, the vectors of all common words fit in the processor's cache.
    for (let i = 0, at = row * ROW_LENGTH; i < DIMENSIONS; i += 8, at++) {
      const eight = packed[at];
      sum[i] += factor * ((eight << 28) >> 28);
      sum[i + 1] += factor * ((eight << 24) >> 28);
      sum[i + 2] += factor * ((eight << 20) >> 28);
      sum[i + 3] += factor * ((eight << 16) >> 28);
      sum[i + 4] += factor * ((eight << 12) >> 28);
      sum[i + 5] += factor * ((eight << 8) >> 28);
      sum[i + 6] += factor * ((eight << 4) >> 28);
      sum[i + 7] += factor * (eight >> 28);
    }
  }
}

/** The model file of these word vectors, by term id, and acronyms. */
export function sealLexicon(vectors: ReadonlyMap<number, Float32Array>, acronyms: [string, string][]): object {
  const rows = [...vectors].map(([term, vector]) => ({ hash: scramble(term), vector })).sort((a, b) => a.hash - b.hash);
  const scales = Float32Array.from(rows, ({ vector }) => Math.max(...vector.map(Math.abs)) / LARGEST);
  const packed = new Int32Array(rows.length * ROW_LENGTH);
  rows.forEach(({ vector }, row) => {
    vector.forEach((value, i) => {
      packed[row * ROW_LENGTH + (i >> 3)] |= (Math.round(value / scales[row]) & 15) << (4 * (i % 8));
    });
  });
  const terms = encodeNumbers(Int32Array.from(rows, ({ hash }) => hash));
  const body: Body = { terms, scales: encodeNumbers(scales), vectors: encodeNumbers(packed), acronyms };
  return sealModel('keysift-matching', 1, body);
}

const file = () => import('../../models/matching-en.json');

export function loadLexicon(): Promise<MatchingLexicon> {
  return loadOnce(file, (body: Body) => new MatchingLexicon(body));
}
