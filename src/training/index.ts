export type { ModelFile } from '../methods/sift/user-model.js';
export { FrequencyCounter } from '../text/frequencies.js';
export {
  type LanguageReport,
  type Training,
  type TrainingRecord,
  type TrainOptions,
  train,
  type Validation,
} from './train.js';
