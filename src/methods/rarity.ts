import { type FrequencyTable, loadFrequencies } from '../text/frequencies.js';
import type { Language } from '../text/language.js';
import type { Settings } from './method.js';

/** The user's table, else their model's, else the language's shipped one. */
export async function frequenciesFor({ frequencies, model }: Settings, language: Language): Promise<FrequencyTable> {
  if (frequencies) return frequencies;
  if (model) return (await import('./sift/user-model.js')).readUserModel(model).frequencies;
  return loadFrequencies(language);
}
