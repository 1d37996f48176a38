import type { Document } from './document.js';
import { continuesPhrase, isContent } from './flags.js';
import { HashIndex, hashText, scramble } from './hash.js';
import type { Language } from './language.js';
import { decodeNumbers, encodeNumbers, loadOnce, type ModelHeader, openModel, sealModel } from './model-file.js';

const FORMAT = 'keysift-frequencies';
const VERSION = 1;
/** Longer phrases are rare in any collection, and are taken to be so. */
const LONGEST_COUNTED = 3;

interface FrequencyBody {
  documents: number;
  /** Sorted hashes of keys, and in how many documents each stands. */
  hashes: string;
  counts: string;
}

export type FrequencyFile = ModelHeader & FrequencyBody;

/** In how many of a collection's documents each word and phrase stands. */
export class FrequencyTable {
  constructor(
    readonly documents: number,
    private readonly index: HashIndex,
    private readonly counts: Int32Array,
  ) {}

  /** Reads what `toJSON` wrote. */
  static fromJSON(file: unknown): FrequencyTable {
    return decode(openModel<FrequencyBody>(file, FORMAT, VERSION));
  }

  /** By a keyphrase's `key`. */
  count(key: string): number {
    return this.countOfHash(hashText(key));
  }

  /** By `Document.hash`, or by a lemma's own hash. */
  countOfHash(hash: number): number {
    const row = this.index.find(scramble(hash));
    return row < 0 ? 0 : this.counts[row];
  }

  /** Smoothed, so that it is positive also for a phrase that every document holds. */
  idf(hash: number): number {
    return Math.log2((this.documents + 2) / (this.countOfHash(hash) + 1));
  }

  toJSON(): FrequencyFile {
    const body = {
      documents: this.documents,
      hashes: encodeNumbers(this.index.hashes),
      counts: encodeNumbers(this.counts),
    };
    return sealModel(FORMAT, VERSION, body);
  }
}

function decode({ documents, hashes, counts }: FrequencyBody): FrequencyTable {
  return new FrequencyTable(
    documents,
    new HashIndex(decodeNumbers(hashes, Int32Array)),
    decodeNumbers(counts, Int32Array),
  );
}

const NO_FREQUENCIES = new FrequencyTable(0, new HashIndex(new Int32Array()), new Int32Array());

/** The language's shipped table; where it has none, an empty one in which everything is equally rare. */
export async function loadFrequencies({ pack }: Language): Promise<FrequencyTable> {
  return pack.frequencies ? loadOnce(pack.frequencies, decode) : NO_FREQUENCIES;
}

/** Past this many entries the rarest are dropped, which bounds memory on a collection of any size. */
const MAX_ENTRIES = 8_000_000;

export class FrequencyCounter {
  private documents = 0;
  private readonly counts = new Map<number, number>();

  add(document: Document): void {
    const { flags, length } = document;
    const seen = new Set<number>();
    for (let start = 0; start < length; start++) {
      if (!isContent(flags[start])) continue;
      for (let end = start; end < Math.min(length, start + LONGEST_COUNTED); end++) {
        if (end > start && !continuesPhrase(flags[end])) break;
        if (isContent(flags[end])) seen.add(scramble(document.hash(start, end - start + 1)));
      }
    }
    for (const hash of seen) this.counts.set(hash, (this.counts.get(hash) ?? 0) + 1);
    this.documents++;
    for (let rarest = 1; this.counts.size > MAX_ENTRIES; rarest++) {
      for (const [hash, count] of this.counts) if (count <= rarest) this.counts.delete(hash);
    }
  }

  /** The table of all that stands in at least `least` documents. */
  table(least = 1): FrequencyTable {
    const kept: number[] = [];
    for (const [hash, count] of this.counts) if (count >= least) kept.push(hash);
    const hashes = Int32Array.from(kept).sort();
    return new FrequencyTable(
      this.documents,
      new HashIndex(hashes),
      hashes.map((hash) => this.counts.get(hash) ?? 0),
    );
  }
}
