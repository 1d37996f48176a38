import type { Language } from '../../text/language.js';
import { decodeNumbers, encodeNumbers, loadOnce } from '../../text/model-file.js';
import type { Style } from '../method.js';
import { Memory, type MemoryFile, NO_MEMORY } from './memory.js';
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
  screen: Int8Array;
  network: Network;
}

export interface RankerFile {
  knowsWords: boolean;
  shortlist: number;
  missed: number;
  /** All but the general one. */
  memories: MemoryFile[];
  screen: string;
  network: NetworkFile;
}

/** A shipped model: one language's rankers, which share a general memory. */
export interface ShippedFile {
  general: MemoryFile;
  styles: Record<Style, RankerFile>;
}

export function readRanker(file: RankerFile, general: Memory): SiftRanker {
  return {
    knowsWords: file.knowsWords,
    shortlist: file.shortlist,
    missed: file.missed,
    memories: [file.knowsWords ? general : NO_MEMORY, ...file.memories.map(Memory.read)],
    screen: decodeNumbers(file.screen, Int8Array),
    network: Network.read(file.network),
  };
}

export function writeRanker({ knowsWords, shortlist, missed, memories, screen, network }: SiftRanker): RankerFile {
  const own = memories.slice(1).map((memory) => memory.toJSON());
  return { knowsWords, shortlist, missed, memories: own, screen: encodeNumbers(screen), network: network.toJSON() };
}

/** Decodes each style on first use. */
export class ShippedModel {
  private readonly general: Memory;
  private readonly rankers = new Map<Style, SiftRanker>();

  constructor(private readonly file: ShippedFile) {
    this.general = Memory.read(file.general);
  }

  ranker(style: Style): SiftRanker {
    const ranker = this.rankers.get(style) ?? readRanker(this.file.styles[style], this.general);
    this.rankers.set(style, ranker);
    return ranker;
  }
}

const readShipped = (file: ShippedFile) => new ShippedModel(file);

export async function loadShippedRanker({ pack }: Language, style: Style): Promise<SiftRanker> {
  return (await loadOnce(pack.sift, readShipped)).ranker(style);
}
