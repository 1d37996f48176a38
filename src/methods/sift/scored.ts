import { topIndexes } from '../../ranking/heap.js';
import { floats, singles } from '../../text/arrays.js';
import type { Explanation } from '../../types.js';
import type { Network } from './network.js';
import { type FeatureTable, featureValues, sigmoid } from './row.js';

const SHOWN_FEATURES = 12;

/** A network's verdict on the rows of a table. */
export class Scored {
  readonly logits: Float64Array;
  private readonly values: Float32Array;
  private explainRow: ReturnType<Network['explainer']> | undefined = undefined;

  constructor(
    private readonly network: Network,
    table: FeatureTable,
  ) {
    this.values = featureValues(table, singles(table.size * network.inputs.length));
    this.logits = network.logits(this.values);
  }

  chance(place: number): number {
    return sigmoid(this.logits[place]);
  }

  explain(place: number): Explanation {
    this.explainRow ??= this.network.explainer(this.values);
    const { typical, contributions: all } = this.explainRow(place);
    const sizes = floats(all.length);
    for (let input = 0; input < all.length; input++) sizes[input] = Math.abs(all[input].effect);
    const shown = topIndexes(sizes, SHOWN_FEATURES);
    const contributions = shown.map((input) => all[input]);
    const rest = all.filter((_, input) => !shown.includes(input));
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
