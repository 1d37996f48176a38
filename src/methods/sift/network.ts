import { floats } from '../../text/arrays.js';
import { decodeNumbers, encodeNumbers } from '../../text/model-file.js';
import type { Contribution } from '../../types.js';

export interface NetworkFile {
  inputs: string[];
  hidden: number;
  weights: string;
}

/**
 * One hidden layer of rectified units, and a linear path beside it. `weights` holds, for the linear path and
 * then each unit, a weight for each input and a bias; after those, each unit's weight in the output.
 */
export class Network {
  /** The length of one unit's row. */
  readonly stride: number;
  readonly outputAt: number;

  /** `hidden` is a multiple of four. */
  constructor(
    readonly inputs: readonly string[],
    readonly hidden: number,
    readonly weights: Float32Array = new Float32Array((hidden + 1) * (inputs.length + 1) + hidden),
  ) {
    this.stride = inputs.length + 1;
    this.outputAt = (hidden + 1) * this.stride;
  }

  static read({ inputs, hidden, weights }: NetworkFile): Network {
    return new Network(inputs, hidden, decodeNumbers(weights, Float32Array));
  }

  toJSON(): NetworkFile {
    return { inputs: [...this.inputs], hidden: this.hidden, weights: encodeNumbers(this.weights) };
  }

  /** The logit for the row of features that starts at `at`. Leaves each unit's activation in `units`. */
  logit(values: Float32Array, at: number, units: Float64Array): number {
    const { weights, stride, hidden, outputAt } = this;
    const width = stride - 1;
    let logit = weights[width];
    for (let input = 0; input < width; input++) logit += weights[input] * values[at + input];
    // Four units at a time: each input is read once for all four, and their sums do not wait for each other.
    for (let unit = 0; unit < hidden; unit += 4) {
      const rowA = (unit + 1) * stride;
      const rowB = rowA + stride;
      const rowC = rowB + stride;
      const rowD = rowC + stride;
      let a = weights[rowA + width];
      let b = weights[rowB + width];
      let c = weights[rowC + width];
      let d = weights[rowD + width];
      for (let input = 0; input < width; input++) {
        const value = values[at + input];
        a += weights[rowA + input] * value;
        b += weights[rowB + input] * value;
        c += weights[rowC + input] * value;
        d += weights[rowD + input] * value;
      }
      units[unit] = Math.max(a, 0);
      units[unit + 1] = Math.max(b, 0);
      units[unit + 2] = Math.max(c, 0);
      units[unit + 3] = Math.max(d, 0);
    }
    for (let unit = 0; unit < hidden; unit++) logit += weights[outputAt + unit] * units[unit];
    return logit;
  }

  /** The logit of each row of `values`. */
  logits(values: Float32Array): Float64Array {
    const width = this.inputs.length;
    const logits = floats(values.length / width);
    const units = floats(this.hidden);
    for (let row = 0; row < logits.length; row++) logits[row] = this.logit(values, row * width, units);
    return logits;
  }

  /**
   * What each feature of row `row` adds to the logit of the mean row. Each unit passes on its inputs' changes in
   * proportion to its own (Shrikumar, Greenside and Kundaje 2017), so the effects sum exactly.
   */
  explain(values: Float32Array, row: number): { typical: number; contributions: Contribution[] } {
    const { weights, stride, hidden, inputs, outputAt } = this;
    const width = inputs.length;
    const mean = new Float32Array(width);
    for (let at = 0; at < values.length; at++) mean[at % width] += (values[at] * width) / values.length;
    const own = values.subarray(row * width, (row + 1) * width);
    const [ownUnits, meanUnits] = [floats(hidden), floats(hidden)];
    const typical = this.logit(mean, 0, meanUnits);
    this.logit(own, 0, ownUnits);
    const effects = Array.from(own, (value, input) => weights[input] * (value - mean[input]));
    for (let unit = 0; unit < hidden; unit++) {
      const changes = Array.from(own, (value, input) => weights[(unit + 1) * stride + input] * (value - mean[input]));
      const change = changes.reduce((sum, part) => sum + part);
      const passed = change === 0 ? 0 : (weights[outputAt + unit] * (ownUnits[unit] - meanUnits[unit])) / change;
      for (let input = 0; input < width; input++) effects[input] += passed * changes[input];
    }
    return {
      typical,
      contributions: inputs.map((feature, input) => ({ feature, value: own[input], effect: effects[input] })),
    };
  }
}
