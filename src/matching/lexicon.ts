import { HashIndex, scramble } from '../text/hash.js';
import { decodeNumbers, encodeNumbers, loadOnce, sealModel } from '../text/model-file.js';

export const DIMENSIONS = 128;
/** Each number of a vector is stored in four bits, as -7 to 7. */
const LARGEST = 7;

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
  private readonly packed: Uint8Array;
  /** Unpacked on first use: a run meets a small part of the vocabulary. */
  private readonly vectors: (Float32Array | undefined)[];

  constructor(body: Body) {
    this.index = new HashIndex(decodeNumbers(body.terms, Int32Array));
    this.scales = decodeNumbers(body.scales, Float32Array);
    this.packed = decodeNumbers(body.vectors, Uint8Array);
    this.vectors = new Array(this.scales.length).fill(undefined);
    this.longForms = new Map(body.acronyms);
    this.shortForms = new Map(body.acronyms.map(([letters, longForm]) => [longForm, letters]));
  }

  /** Adds a word's vector to `sum`. Related words point the same way, and telling ones are longer. */
  addTo(sum: Float32Array, term: number, weight: number): void {
    const row = this.index.find(scramble(term));
    if (row < 0) return;
    const vector = this.vectors[row] ?? this.unpack(row);
    for (let i = 0; i < DIMENSIONS; i += 4) {
      sum[i] += weight * vector[i];
      sum[i + 1] += weight * vector[i + 1];
      sum[i + 2] += weight * vector[i + 2];
      sum[i + 3] += weight * vector[i + 3];
    }
  }

  private unpack(row: number): Float32Array {
    const vector = new Float32Array(DIMENSIONS);
    for (let i = 0; i < DIMENSIONS; i++) {
      const byte = this.packed[(row * DIMENSIONS + i) >> 1];
      vector[i] = ((i % 2 ? byte >> 4 : byte & 15) - LARGEST) * this.scales[row];
    }
    this.vectors[row] = vector;
    return vector;
  }
}

/** The model file of these word vectors, by term id, and acronyms. */
export function sealLexicon(vectors: ReadonlyMap<number, Float32Array>, acronyms: [string, string][]): object {
  const rows = [...vectors].map(([term, vector]) => ({ hash: scramble(term), vector })).sort((a, b) => a.hash - b.hash);
  const scales = Float32Array.from(rows, ({ vector }) => Math.max(...vector.map(Math.abs)) / LARGEST);
  const packed = new Uint8Array((rows.length * DIMENSIONS) / 2);
  rows.forEach(({ vector }, row) => {
    vector.forEach((value, i) => {
      packed[(row * DIMENSIONS + i) >> 1] |= (Math.round(value / scales[row]) + LARGEST) << (4 * (i % 2));
    });
  });
  const terms = encodeNumbers(Int32Array.from(rows, ({ hash }) => hash));
  const body: Body = { terms, scales: encodeNumbers(scales), vectors: encodeNumbers(packed), acronyms };
  return sealModel('keysift-matching', 1, body);
}

const file = () => import('../../models/matching-en.json', { with: { type: 'json' } });

export function loadLexicon(): Promise<MatchingLexicon> {
  return loadOnce(file, (body: Body) => new MatchingLexicon(body));
}
