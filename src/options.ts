import { type CandidateKind, candidateKinds } from './candidates/spans.js';
import { oneOf, UsageError } from './errors.js';
import type { EncoderOptions } from './methods/embedding/options.js';
import type { LlmOptions } from './methods/llm/options.js';
import { type Method, type Settings, type Style, styles } from './methods/method.js';
import { checkBoolean, checkNumber, checkStrings, resolveParams } from './methods/params.js';
import type { MethodName, MethodParams } from './methods/registry.js';
import { FrequencyTable } from './text/frequencies.js';
import { type Vocabulary, type VocabularyMode, vocabularyModes } from './vocabulary/types.js';

export interface ExtractOptions {
  /** Without it, `sift`. */
  method?: MethodName;
  /** How many phrases to return at most; without it, 10. With `auto`, `sift` returns the list with the best expected F1. */
  top?: number | 'auto';
  /** An ISO 639-1 code. Without it, the record's own, or else the detected one. */
  lang?: string;
  /** The fewest words in a phrase. Without it, 1. */
  minWords?: number;
  /** The most words in a phrase. Without it, the method's own limit. */
  maxWords?: number;
  /** Replaces the language's stop list. */
  stopwords?: readonly string[];
  /** Adds to the stop list. No phrase begins or ends with a stop word. */
  extraStopwords?: readonly string[];
  /** Phrases never to return, in any letter case, singular or plural. */
  exclude?: readonly string[];
  /** Whether plurals, and an acronym and its long form, are one phrase. Without it, they are. */
  merge?: boolean;
  /** Which stretches of the text are considered. Without it, the method's own choice. */
  candidates?: CandidateKind;
  /** The method's own parameters; `describeMethod` lists them. */
  params?: MethodParams;
  /** For `sift`: an author's few keywords (the default), an indexer's fuller list, or news topics. */
  style?: Style;
  /** For `sift`: the parsed JSON of a model that `train` made. Without it, the shipped one. */
  model?: object;
  /** For `tfidf` and `kpminer`: a collection's frequencies, or their parsed JSON. Without them, the model's or the shipped ones. */
  frequencies?: FrequencyTable | object;
  /** Labels or concepts to return, in place of the text's own wording. */
  vocabulary?: Vocabulary;
  /** With `restrict` (the default) only concepts are returned. With `steer` they move up among the method's phrases. */
  vocabularyMode?: VocabularyMode;
  /** For the embedding methods. Without it, Xenova/all-MiniLM-L6-v2. */
  encoder?: EncoderOptions;
  /** For `llm`, which needs it. */
  llm?: LlmOptions;
}

export const OPTION_NAMES = Object.keys({
  method: 0,
  top: 0,
  lang: 0,
  minWords: 0,
  maxWords: 0,
  stopwords: 0,
  extraStopwords: 0,
  exclude: 0,
  merge: 0,
  candidates: 0,
  params: 0,
  style: 0,
  model: 0,
  frequencies: 0,
  vocabulary: 0,
  vocabularyMode: 0,
  encoder: 0,
  llm: 0,
} satisfies Record<keyof ExtractOptions, 0>);

const DEFAULT_TOP = 10;
const LONGEST_AUTO_LIST = 50;
const WORD_RANGE = { min: 1, max: 12, integer: true };

function checkVocabularyOptions({ vocabulary, vocabularyMode, candidates }: ExtractOptions): void {
  if (vocabularyMode !== undefined) oneOf('vocabulary mode', vocabularyMode, vocabularyModes);
  if (vocabulary === undefined && (vocabularyMode || candidates === 'vocabulary')) {
    throw new UsageError(`${vocabularyMode ? 'A vocabulary mode' : 'That kind of candidates'} needs a vocabulary.`);
  }
  if (vocabularyMode === 'steer' && candidates === 'vocabulary') {
    throw new UsageError('A vocabulary cannot both steer the results and give all the candidates. Choose one.');
  }
}

/** Checks the options, which may come from untyped code, and fills in what they leave open. */
export function resolveSettings(
  name: string,
  method: Method,
  options: ExtractOptions,
): Settings<Record<string, unknown>> {
  for (const option in options) oneOf('option', option, OPTION_NAMES);
  const { top = DEFAULT_TOP, style, model, frequencies, encoder, llm } = options;
  const given = { style, model, frequencies, 'top auto': top === 'auto' || undefined };
  for (const option of ['style', 'model', 'frequencies', 'top auto'] as const) {
    if (given[option] !== undefined && !method.takes?.includes(option)) {
      const takers = option === 'frequencies' ? 'tfidf and kpminer' : 'sift and sift-semantic';
      throw new UsageError(`The method ${name} does not take "${option}"; ${takers} do.`);
    }
  }
  const minWords = checkNumber('minWords', options.minWords ?? 1, WORD_RANGE);
  const maxWords = checkNumber(
    'maxWords',
    options.maxWords ?? Math.max(minWords, method.defaults.maxWords),
    WORD_RANGE,
  );
  if (minWords > maxWords) throw new UsageError(`minWords (${minWords}) is more than maxWords (${maxWords}).`);
  checkVocabularyOptions(options);
  checkStrings('stopwords', options.stopwords ?? []);
  // A stop list often has entries of several words, which only a ban can honour.
  const stopPhrases = checkStrings('extraStopwords', options.extraStopwords ?? []).filter((entry) =>
    /\S\s+\S/.test(entry),
  );
  return {
    top:
      top === 'auto' ? LONGEST_AUTO_LIST : top === Infinity ? top : checkNumber('top', top, { min: 1, integer: true }),
    autoTop: top === 'auto',
    minWords,
    maxWords,
    candidates: oneOf('kind of candidates', options.candidates ?? method.defaults.candidates, candidateKinds),
    merge: checkBoolean('merge', options.merge ?? true),
    exclude: [...checkStrings('exclude', options.exclude ?? []), ...stopPhrases],
    params: resolveParams(name, method.params, options.params),
    style: style === undefined ? undefined : oneOf('style', style, styles),
    model,
    frequencies:
      !frequencies || frequencies instanceof FrequencyTable ? frequencies : FrequencyTable.fromJSON(frequencies),
    encoder,
    llm,
  };
}
