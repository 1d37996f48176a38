import { Spans } from '../candidates/candidates.js';
import type { ExtractOptions } from '../options.js';
import type { SelectionRules } from '../ranking/selection.js';
import type { Document } from '../text/document.js';
import { loadFrequencies } from '../text/frequencies.js';
import type { Language } from '../text/language.js';
import { checkVocabulary, conceptsIn } from './concepts.js';
import { Guide, type GuideSettings } from './guide.js';
import { LabelIndex } from './label-index.js';

/** An extractor's vocabulary, indexed once for each language that turns up. */
export function createGuides(options: ExtractOptions, { top, autoTop }: Pick<GuideSettings, 'top' | 'autoTop'>) {
  const { candidates, vocabularyMode = 'restrict', minWords, maxWords } = options;
  const vocabulary = checkVocabulary(options.vocabulary);
  const mode = candidates === 'vocabulary' ? 'candidates' : vocabularyMode;
  const guides = new Map<Language, Guide>();
  return {
    async open(language: Language, rules: SelectionRules): Promise<Guide> {
      const index = new LabelIndex(conceptsIn(vocabulary, language.code), language, await loadFrequencies(language));
      const guide = new Guide(index, rules, { mode, top, autoTop, minWords, maxWords });
      guides.set(language, guide);
      return guide;
    },
    findLabels: (document: Document) => guides.get(document.language)?.findLabels(document) ?? new Spans(0),
  };
}
