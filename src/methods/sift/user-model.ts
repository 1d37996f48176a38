import { type FrequencyFile, FrequencyTable } from '../../text/frequencies.js';
import { type ModelHeader, openModel, sealModel } from '../../text/model-file.js';
import type { MeaningsFile } from './meanings.js';
import { Memory, type MemoryFile } from './memory.js';
import { type RankerFile, readRanker, type SiftRanker, writeRanker } from './model.js';
import { Network, type NetworkFile } from './network.js';
import type { Label } from './proposals.js';

const FORMAT = 'keysift-model';
const VERSION = 1;

/** A ranker, with a labelled collection's keywords where it was adapted to them. */
export interface Tuned {
  ranker: SiftRanker;
  collection?: {
    /** By their numbers in the ranker's neighbours. */
    labels: readonly Label[];
    /** Scores the collection's keywords that a text lacks. */
    absent: Network;
    /** For sift-semantic, where the collection was embedded too. */
    meanings?: MeaningsFile;
  };
}

interface TunedFile {
  lang: string;
  /** A copy of the shipped one, so that the file gives the same results when the shipped models change. */
  general: MemoryFile;
  ranker: RankerFile;
  labels: readonly Label[];
  absent: NetworkFile;
  meanings?: MeaningsFile;
}

interface UserModelBody {
  frequencies: FrequencyFile;
  languages: TunedFile[];
}

/** What `train` makes, and what the `model` option takes. It is plain JSON. */
export type ModelFile = ModelHeader & UserModelBody;

export interface UserModel {
  frequencies: FrequencyTable;
  /** By language code. An unlabelled collection has none. */
  languages: Map<string, Required<Tuned>>;
}

export function writeUserModel({ frequencies, languages }: UserModel): ModelFile {
  return sealModel(FORMAT, VERSION, {
    frequencies: frequencies.toJSON(),
    languages: [...languages].map(([lang, { ranker, collection }]) => ({
      lang,
      general: ranker.memories[0].toJSON(),
      ranker: writeRanker(ranker),
      labels: collection.labels,
      absent: collection.absent.toJSON(),
      meanings: collection.meanings,
    })),
  });
}

/** Checking and decoding takes a while, and a one-off `extract` call brings the same object each time. */
const opened = new WeakMap<object, UserModel>();

export function readUserModel(file: object): UserModel {
  let model = opened.get(file);
  if (!model) {
    const body = openModel<UserModelBody>(file, FORMAT, VERSION);
    const languages = body.languages.map(({ lang, general, ranker, labels, absent, meanings }) => {
      const collection = { labels, absent: Network.read(absent), meanings };
      return [lang, { ranker: readRanker(ranker, Memory.read(general)), collection }] as const;
    });
    model = { frequencies: FrequencyTable.fromJSON(body.frequencies), languages: new Map(languages) };
    opened.set(file, model);
  }
  return model;
}
