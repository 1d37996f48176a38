import type { Explanation } from '../../types.js';
import type { Network } from './network.js';
import { type FeatureTable, featureValues, sigmoid } from './row.js';

const SHOWN_FEATURES = 12;

/** A network's verdict on the rows of a table. */
export class Scored {
  readonly logits: Float64Array;
  private readonly values: Float32Array;

  constructor(
    private readonly network: Network,
    table: FeatureTable,
  ) {
    this.values = featureValues(table, network.inputs.length);
    this.logits = network.logits(this.values);
  }

  chance(place: number): number {
    return sigmoid(this.logits[place]);
  }

  explain(place: number): Explanation {
    const { typical, contributions } = this.network.explain(this.values, place);
    contributions.sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect));
    const rest = contributions.splice(SHOWN_FEATURES);
    if (rest.length > 0) {
      contributions.push({
        feature: 'other features',
        value: rest.length,
        effect: rest.reduce((sum, { effect }) => sum + effect, 0),
      });
    }
    contributions.push({ feature: "this text's average candidate", value: sigmoid(typical), effect: typical });
    return {
      rawScore: this.logits[place],
      formula:
        'The sum of the effects: the log-odds that the phrase is a keyword. Values are on the scale that the model reads.',
      contributions,
    };
  }
}
