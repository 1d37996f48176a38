// What `keysift` and `keysift/en` both export. Nothing here may load a language.
export type { CandidateKind } from './candidates/spans.js';
export { InputError, messageOf, UsageError } from './errors.js';
export type { Extractor } from './extractor.js';
export type { EncoderOptions } from './methods/embedding/options.js';
export type { LlmOptions, ReplyCache } from './methods/llm/options.js';
export { type Style, styles } from './methods/method.js';
export {
  defaultMethod,
  describeMethod,
  kindOf,
  type MethodDescription,
  type MethodName,
  type MethodParams,
  methodNames,
} from './methods/registry.js';
export type { ExtractOptions } from './options.js';
export type * from './summary/types.js';
export type { Document } from './text/document.js';
export { escapeHtml } from './text/escape.js';
export { FrequencyTable } from './text/frequencies.js';
export { type HighlightOptions, highlight, splitAtKeyphrases, type TextPiece } from './text/highlight.js';
export { type Language, MAX_DOCUMENT_LENGTH } from './text/language.js';
export { TAG_NAMES } from './text/tags.js';
export type * from './types.js';
export { type Concept, type Vocabulary, type VocabularyMode, vocabularyModes } from './vocabulary/types.js';
