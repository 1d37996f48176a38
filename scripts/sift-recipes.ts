// How each shipped sift ranker is made. Every setting here was chosen on held-out parts of the training files.

import type { Encoder } from '../src/methods/embedding/encoder.js';
import type { Style } from '../src/methods/method.js';
import type { SemanticFile } from '../src/methods/sift/meanings.js';
import { type Memory, NO_MEMORY } from '../src/methods/sift/memory.js';
import { type ByStyle, loadShippedRanker, type SiftRanker } from '../src/methods/sift/model.js';
import { Network } from '../src/methods/sift/network.js';
import { SCREEN_SIZE } from '../src/methods/sift/traits.js';
import { Language } from '../src/text/language.js';
import english from '../src/text/languages/en.js';
import french from '../src/text/languages/fr.js';
import { sealModel } from '../src/text/model-file.js';
import { adapt, type Example, type Plan, remember } from '../src/training/adapt.js';
import { type LabelledRecord, readKeywords } from '../src/training/labels.js';
import { learnMeanings } from '../src/training/meanings.js';
import { indexNeighbours, listLabels } from '../src/training/neighbours.js';
import { narrowed } from '../src/training/network-learner.js';

/** The records of a training corpus, by its name. Leaving some out shows how well a model travels. */
export type Corpora = (name: string) => LabelledRecord[];
export type Rankers = ByStyle<SiftRanker>;

/** A style's corpora with their weights, and how it is learnt. */
interface Recipe {
  corpora: Record<string, number>;
  shortlist: number;
  /** How many terms of each document are kept, where the documents are to vote. */
  voterTerms?: number;
  plan: Plan;
}

const STYLE_THRESHOLDS = { word: 2, phrase: 4, assigned: 1 };
const TUNING = { screenRate: 0.05, screenCaution: 2, epochs: 8, rate: 0.002, restraint: 0.05 };

export const RECIPES: Record<Style, Recipe> = {
  author: {
    corpora: { 'hal-en': 1, 'elsevier-cs': 1, semeval2010: 1 },
    shortlist: 24,
    voterTerms: 32,
    plan: { ...TUNING, screenRate: 0.04, screenCaution: 5, epochs: 10, rate: 0.001 },
  },
  index: {
    corpora: { inspec: 1, semeval2017: 2 },
    shortlist: 40,
    plan: { ...TUNING, screenRate: 0.12, epochs: 14, rate: 0.003 },
  },
  // KPCrowd has six times DUC's keywords a story, so at this weight the two count alike.
  news: {
    corpora: { 'duc2001-news': 1, 'kpcrowd-news': 0.16 },
    shortlist: 60,
    plan: { ...TUNING, screenRate: 0.15, epochs: 30, rate: 0.004 },
  },
  tags: { corpora: { 'kpcrowd-news': 1 }, shortlist: 40, plan: TUNING },
};

function blankRanker(knowsWords: boolean, general: Memory): SiftRanker {
  const screen = new Int8Array(SCREEN_SIZE);
  return {
    knowsWords,
    shortlist: 28,
    missed: 0,
    memories: [general, NO_MEMORY],
    neighbours: undefined,
    screen,
    network: new Network([], 24),
  };
}

/** Some documents lose their title or their capitals, as users' texts do. */
function roughen(record: LabelledRecord, index: number): LabelledRecord {
  const { title, text, keywords } = record;
  if (index % 23 === 0) return { title: title?.toLowerCase(), text: text.toLowerCase(), keywords };
  if (title && index % 23 === 1) return { text, keywords };
  return title && index % 23 === 2 ? { text: `${title}. ${text}`, keywords } : record;
}

export function toExamples(
  records: readonly LabelledRecord[],
  language: Language,
  general: Memory,
  weight = 1,
): Example[] {
  return records.map((record, index) => ({
    record: roughen(record, index),
    language,
    keywords: readKeywords(record.keywords, language),
    weight,
    memories: [general, NO_MEMORY],
  }));
}

/** The ranker that all English styles start from, with the general memory. */
export function trainGeneral(corpora: Corpora): SiftRanker {
  const examples = toExamples(['acm', 'kdd', 'www'].flatMap(corpora), english, NO_MEMORY);
  const general = remember(examples, 0, { word: 3, phrase: 9, assigned: 1 });
  const plan = { screenRate: 0.05, screenCaution: 1, lessons: 60_000, epochs: 2, rate: 0.003, restraint: 0.01 };
  return adapt(blankRanker(true, general), examples, plan);
}

export function trainStyle(
  start: SiftRanker,
  examples: Example[],
  { shortlist, voterTerms, plan }: Omit<Recipe, 'corpora'>,
): SiftRanker {
  if (examples.length === 0) return start;
  const memory = start.knowsWords ? remember(examples, 1, STYLE_THRESHOLDS) : NO_MEMORY;
  const ranker = { ...start, shortlist, memories: [start.memories[0], memory] };
  ranker.neighbours = start.knowsWords && voterTerms ? indexNeighbours(ranker, examples, voterTerms) : undefined;
  return adapt(ranker, examples, plan);
}

/** The default style does as well with half the general network, and is faster. The news style does not. */
const AUTHOR_UNITS = 12;

function trainStyles(
  general: SiftRanker,
  corpora: Corpora,
  examplesOf: (records: LabelledRecord[], weight: number) => Example[],
): Rankers {
  const train = (start: SiftRanker, recipe: Recipe) => {
    const examples = Object.entries(recipe.corpora).flatMap(([name, weight]) => examplesOf(corpora(name), weight));
    return trainStyle(start, examples, recipe);
  };
  const index = train(general, RECIPES.index);
  const news = train(index, RECIPES.news);
  const narrow = { ...general, network: narrowed(general.network, AUTHOR_UNITS) };
  return { author: train(narrow, RECIPES.author), index, news, tags: train(news, RECIPES.tags) };
}

export function trainEnglish(general: SiftRanker, corpora: Corpora): Rankers {
  return trainStyles(general, corpora, (records, weight) => toExamples(records, english, general.memories[0], weight));
}

/** English as a language with less support looks: with no tagger, and with a short stop list too. */
const untagged = new Language({ ...english.pack, tagger: undefined });
const barest = new Language({ ...untagged.pack, stopwords: english.pack.stopwords.filter((word) => word.length <= 5) });
const untaggedFrench = new Language({ ...french.pack, tagger: undefined });

/** Rankers that know no word, for every language without a model of its own. */
export function trainNeutral(corpora: Corpora): Rankers {
  const disguised = (records: LabelledRecord[], weight: number) =>
    toExamples(records, english, NO_MEMORY, weight).map((example, index) => ({
      ...example,
      language: [english, untagged, english, barest][index % 4],
    }));
  const frenchExamples = [french, french, untaggedFrench].flatMap((language) =>
    toExamples(corpora('hal-fr'), language, NO_MEMORY),
  );
  const abstracts = [...corpora('acm').filter((_, index) => index % 10 === 0), ...corpora('hal-en')];
  const plan = { screenRate: 0.05, screenCaution: 1, epochs: 2, rate: 0.003, restraint: 0.01 };
  const general = adapt(blankRanker(false, NO_MEMORY), [...disguised(abstracts, 1), ...frenchExamples], plan);
  // There is no `news`: trained on one news corpus, it does worse than `author` on the other, even within English.
  const { index, tags } = trainStyles(general, corpora, disguised);
  const authors = [...disguised(['hal-en', 'semeval2010'].flatMap(corpora), 1), ...frenchExamples];
  return { author: trainStyle(general, authors, RECIPES.author), index, tags };
}

/** Only authors' keywords are to be had in French, so the other styles are the neutral ones. */
export function trainFrench(neutral: Rankers, corpora: Corpora): Rankers {
  const examples = toExamples(corpora('hal-fr'), french, NO_MEMORY);
  const plan = { ...TUNING, screenRate: 0.04, epochs: 4, restraint: 0.2 };
  return { ...neutral, author: trainStyle({ ...neutral.author, knowsWords: true }, examples, { shortlist: 24, plan }) };
}

/** Embedding takes a tenth of a second a document, so only some of the computing abstracts are embedded. */
const EMBEDDED_COMPUTING_ABSTRACTS = 1200;

/** Goes on from the shipped English ranker. Only the hashes of the documents' keywords are kept. */
export async function trainSemantic(corpora: Corpora, encoder: Encoder): Promise<SemanticFile> {
  await english.loadTagger();
  const ranker = await loadShippedRanker(english, 'author');
  const [hal, computing] = [corpora('hal-en'), corpora('elsevier-cs')];
  const records = [...hal, ...computing];
  const all = toExamples(records, english, ranker.memories[0]).map((example, index) => ({
    ...example,
    record: records[index],
  }));
  remember(all, 1, STYLE_THRESHOLDS);
  const examples = all.slice(0, hal.length + EMBEDDED_COMPUTING_ABSTRACTS);
  const { voters } = listLabels(examples);
  const { meanings, anyEncoder } = await learnMeanings({ ranker }, examples, voters, encoder);
  return sealModel('keysift-sift-semantic', 1, { meanings, anyEncoder, ...voters.toJSON() });
}
