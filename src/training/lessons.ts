import type { Network } from '../methods/sift/network.js';
import { type FeatureTable, featureNames, featureValues } from '../methods/sift/row.js';
import { type Lesson, randomNetwork, type Schedule, trainNetwork, withInputs } from './network-learner.js';
import { seededRandom } from './random.js';

/** Gathers documents' labelled features, to teach a network. */
export class Lessons {
  readonly list: Lesson[] = [];
  inputs: string[] | undefined;

  add(table: FeatureTable, labels: readonly number[], weight = 1): void {
    if (table.size === 0) return;
    this.inputs ??= featureNames(table);
    this.list.push({
      values: featureValues(table, new Float32Array(table.size * this.inputs.length)),
      labels: Float32Array.from(labels),
      weight,
    });
  }

  /** Goes on from `start`. One that has no inputs yet gives only its size. */
  teach(start: Network, schedule: Schedule): Network {
    if (!this.inputs) return start;
    const random = seededRandom(2);
    const first =
      start.inputs.length > 0 ? withInputs(start, this.inputs) : randomNetwork(this.inputs, start.hidden, random);
    return trainNetwork(first, this.list, schedule, random);
  }
}
