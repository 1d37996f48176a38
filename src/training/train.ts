import { InputError, oneOf } from '../errors.js';
import { wilcoxon } from '../evaluation/wilcoxon.js';
import { type EncoderOptions, openEncoder } from '../methods/embedding/encoder.js';
import { type Style, styles } from '../methods/method.js';
import { checkStrings } from '../methods/params.js';
import { loadShippedRanker } from '../methods/sift/model.js';
import { type ModelFile, type UserModel, writeUserModel } from '../methods/sift/user-model.js';
import { FrequencyCounter } from '../text/frequencies.js';
import type { Language } from '../text/language.js';
import { analyze } from '../text/languages/index.js';
import type { TextRecord } from '../types.js';
import { hasCounted, learnCollection } from './collection.js';
import { type LabelledRecord, readKeywords } from './labels.js';
import { learnMeanings } from './meanings.js';
import { listLabels } from './neighbours.js';
import { seededRandom, shuffle } from './random.js';
import { mean, scoreRecords } from './validation.js';

export interface TrainingRecord extends TextRecord {
  keywords?: readonly string[];
}

export interface TrainOptions {
  /** The language of all documents. Without it, each record's own, or else the detected one. */
  lang?: string;
  /** The shipped style to start from. Without it, the one that fits the collection best. */
  style?: Style;
  /** Also embed the collection with this encoder, for `sift-semantic`; `true` takes the default one. Without it, nothing is embedded. */
  semantic?: boolean | EncoderOptions;
  /** Whether to measure the gain by cross-validation, which takes most of the time. Without it, it is measured. */
  validate?: boolean;
  /** Called as each step begins. */
  onStep?(step: string): void;
}

/** Mean F1 by protocol `standard`, on documents that the scored model was not trained on. */
export interface Validation {
  top: number;
  documents: number;
  /** Of sift with no options. */
  default: number;
  trained: number;
  gain: number;
  /** Of the paired Wilcoxon signed-rank test. */
  p: number;
  /** Whether the shipped model was trained on these documents, which flatters `default`. */
  overlapsShipped: boolean;
}

export interface LanguageReport {
  lang: string;
  documents: number;
  labelled: number;
  /** The style that the language's ranker started from. Missing where too few documents have keywords to train one. */
  style?: Style;
  validation?: Validation;
}

export interface Training {
  /** Plain JSON: save it, and pass it as the `model` option. */
  model: ModelFile;
  languages: LanguageReport[];
}

export const FEWEST_LABELLED = 50;
/** The labelled documents are held in memory. Past this many, more teach next to nothing. */
export const MOST_LABELLED = 200_000;
const VALIDATION_FOLDS = 5;
/** Folds are scored until this many documents have been: the mean is then known to about 0.005. */
const ENOUGH_VALIDATED = 1000;
const STYLE_SAMPLE = 200;
/** In a larger collection, what stands in one document only is left out of the frequencies. */
const SMALL_COLLECTION = 1000;

async function bestStyle(records: readonly LabelledRecord[], language: Language, top: number): Promise<Style> {
  const fits: number[] = [];
  for (const style of styles) {
    const ranker = await loadShippedRanker(language, style);
    fits.push(mean(await scoreRecords({ ranker }, records.slice(0, STYLE_SAMPLE), language, top)));
  }
  return styles[fits.indexOf(Math.max(...fits))];
}

async function crossValidate(
  records: readonly LabelledRecord[],
  language: Language,
  style: Style,
  top: number,
  onStep: TrainOptions['onStep'],
): Promise<Validation> {
  const start = await loadShippedRanker(language, style);
  const shipped = { ranker: await loadShippedRanker(language, 'author') };
  let before: number[] = [];
  let after: number[] = [];
  for (let fold = 0; fold < VALIDATION_FOLDS && after.length < ENOUGH_VALIDATED; fold++) {
    onStep?.(`${language.code}: validating, fold ${fold + 1}`);
    const heldOut = records.filter((_, index) => index % VALIDATION_FOLDS === fold).slice(0, 2 * ENOUGH_VALIDATED);
    const tuned = learnCollection(
      start,
      records.filter((_, index) => index % VALIDATION_FOLDS !== fold),
      language,
    );
    before = before.concat(await scoreRecords(shipped, heldOut, language, top));
    after = after.concat(await scoreRecords(tuned, heldOut, language, top));
  }
  const { p } = wilcoxon(after, before);
  const keywords = records.flatMap((record) => readKeywords(record.keywords, language));
  const overlapsShipped = [start, shipped.ranker].some(({ memories }) =>
    memories.some((memory) => hasCounted(memory, keywords)),
  );
  return {
    top,
    documents: after.length,
    default: mean(before),
    trained: mean(after),
    gain: mean(after) - mean(before),
    p,
    overlapsShipped,
  };
}

interface Group {
  documents: number;
  /** By text: a document that is there twice would teach the model to trust its neighbours too much. */
  labelled: Map<string, LabelledRecord>;
}

/** Adapts sift to a collection's own keywords, for each language with enough of them, and counts the collection's frequencies. */
export async function train(
  records: Iterable<TrainingRecord> | AsyncIterable<TrainingRecord>,
  options: TrainOptions = {},
): Promise<Training> {
  for (const option in options) oneOf('option', option, ['lang', 'style', 'semantic', 'validate', 'onStep']);
  const { lang, semantic, validate = true, onStep } = options;
  const encoder = semantic ? await openEncoder(semantic === true ? {} : semantic) : undefined;
  const givenStyle = options.style && oneOf('style', options.style, styles);
  const counter = new FrequencyCounter();
  const groups = new Map<Language, Group>();
  let documents = 0;
  let labelled = 0;
  for await (const record of records) {
    const document = await analyze(record, { lang });
    if (document.length === 0) continue;
    counter.add(document);
    documents++;
    const group = groups.get(document.language) ?? { documents: 0, labelled: new Map() };
    groups.set(document.language, group);
    group.documents++;
    const keywords = checkStrings('keywords', record.keywords ?? []).filter((keyword) => keyword.trim() !== '');
    if (keywords.length === 0) continue;
    if (++labelled > MOST_LABELLED)
      throw new InputError(`More than ${MOST_LABELLED} documents have keywords. Train on a sample.`);
    group.labelled.set(`${document.title}\n${document.text}`, { title: document.title, text: document.text, keywords });
  }
  if (documents === 0) throw new InputError('There are no documents to train on.');
  const most = Math.max(...[...groups.values()].map((group) => group.labelled.size));
  if (most > 0 && most < FEWEST_LABELLED) {
    throw new InputError(
      `Training needs ${FEWEST_LABELLED} different documents with keywords in one language, and there are ${most}.`,
    );
  }

  const model: UserModel = { frequencies: counter.table(documents > SMALL_COLLECTION ? 2 : 1), languages: new Map() };
  const languages: LanguageReport[] = [];
  for (const [language, group] of groups) {
    const report: LanguageReport = { lang: language.code, documents: group.documents, labelled: group.labelled.size };
    languages.push(report);
    if (report.labelled < FEWEST_LABELLED) continue;
    await language.loadTagger();
    const shuffled = shuffle([...group.labelled.values()], seededRandom(1));
    const top = mean(shuffled.map(({ keywords }) => keywords.length)) < 7.5 ? 5 : 10;
    report.style = givenStyle ?? (await bestStyle(shuffled, language, top));
    if (validate) report.validation = await crossValidate(shuffled, language, report.style, top, onStep);
    onStep?.(`${language.code}: training on ${report.labelled} documents`);
    const tuned = learnCollection(await loadShippedRanker(language, report.style), shuffled, language);
    if (encoder) {
      onStep?.(`${language.code}: embedding ${report.labelled} documents`);
      tuned.collection.meanings = (
        await learnMeanings(tuned, tuned.examples, listLabels(tuned.examples).voters, encoder)
      ).meanings;
    }
    model.languages.set(language.code, tuned);
  }
  return { model: writeUserModel(model), languages: languages.sort((a, b) => b.documents - a.documents) };
}
