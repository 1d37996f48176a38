import type { Language } from '../../text/language.js';
import { decodeNumbers, encodeNumbers, loadOnce } from '../../text/model-file.js';
import type { Style } from '../method.js';
import { Memory, type MemoryFile, NO_MEMORY } from './memory.js';
import { Neighbours, type NeighboursFile } from './neighbours.js';
import { Network, type NetworkFile } from './network.js';

/** All that sift needs to rank in one style. */
export interface SiftRanker {
  /** Whether it was trained on this language's words. Otherwise it goes by shapes, counts and places alone. */
  knowsWords: boolean;
  /** How many candidates of an abstract pass the first stage. */
  shortlist: number;
  /** How many of a document's keywords are, on average, not on the shortlist. */
  missed: number;
  /** The general memory, the style's, and perhaps a user's collection's. */
  memories: readonly Memory[];
  /** The documents of the last memory, where they vote. */
  neighbours: Neighbours | undefined;
  screen: Int8Array;
  network: Network;
}

export interface RankerFile {
  knowsWords: boolean;
  shortlist: number;
  missed: number;
  /** All but the general one. */
  memories: MemoryFile[];
  neighbours?: NeighboursFile;
  screen: string;
  network: NetworkFile;
}

/** A language that lacks a style gets `author` in its place. */
export type ByStyle<Ranker> = { author: Ranker } & Partial<Record<Style, Ranker>>;

/** A shipped model: one language's rankers, which share a general memory. */
export interface ShippedFile {
  general: MemoryFile;
  styles: ByStyle<RankerFile>;
}

export function readRanker(file: RankerFile, general: Memory): SiftRanker {
  return {
    knowsWords: file.knowsWords,
    shortlist: file.shortlist,
    missed: file.missed,
    memories: [file.knowsWords ? general : NO_MEMORY, ...file.memories.map(Memory.read)],
    neighbours: file.neighbours && Neighbours.read(file.neighbours),
    screen: decodeNumbers(file.screen, Int8Array),
    network: Network.read(file.network),
  };
}

export function writeRanker(ranker: SiftRanker): RankerFile {
  return {
    knowsWords: ranker.knowsWords,
    shortlist: ranker.shortlist,
    missed: ranker.missed,
    memories: ranker.memories.slice(1).map((memory) => memory.toJSON()),
    neighbours: ranker.neighbours?.toJSON(),
    screen: encodeNumbers(ranker.screen),
    network: ranker.network.toJSON(),
  };
}

/** Decodes each style on first use. */
class ShippedModel {
  private readonly general: Memory;
  private readonly rankers = new Map<Style, SiftRanker>();

  constructor(private readonly file: ShippedFile) {
    this.general = Memory.read(file.general);
  }

  ranker(style: Style): SiftRanker {
    const { styles } = this.file;
    const ranker = this.rankers.get(style) ?? readRanker(styles[style] ?? styles.author, this.general);
    this.rankers.set(style, ranker);
    return ranker;
  }
}

const readShipped = (file: ShippedFile) => new ShippedModel(file);

export async function loadShippedRanker({ pack }: Language, style: Style): Promise<SiftRanker> {
  return (await loadOnce(pack.sift, readShipped)).ranker(style);
}
