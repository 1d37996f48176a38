import { floats } from '../../text/arrays.js';
import { decodeNumbers, encodeNumbers } from '../../text/model-file.js';
import type { Contribution } from '../../types.js';

export interface NetworkFile {
  inputs: string[];
  hidden: number;
  weights: string;
}

/** Stores max(0, x) of four sums, without the branch that a sum's sign would mispredict. */
function rectify(units: Float64Array, at: number, a: number, b: number, c: number, d: number): void {
  units[at] = (a + Math.abs(a)) / 2;
  units[at + 1] = (b + Math.abs(b)) / 2;
  units[at + 2] = (c + Math.abs(c)) / 2;
  units[at + 3] = (d + Math.abs(d)) / 2;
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
    readonly weights: Float32Array | Float64Array = new Float32Array((hidden + 1) * (inputs.length + 1) + hidden),
  ) {
    this.stride = inputs.length + 1;
    this.outputAt = (hidden + 1) * this.stride;
  }

  static read({ inputs, hidden, weights }: NetworkFile): Network {
    // Doubles spare the inner loop a conversion for each weight.
    return new Network(inputs, hidden, new Float64Array(decodeNumbers(weights, Float32Array)));
  }

  toJSON(): NetworkFile {
    return { inputs: [...this.inputs], hidden: this.hidden, weights: encodeNumbers(new Float32Array(this.weights)) };
  }

  /** The logit of each row of `values`. Leaves each row's `hidden` activations in `units`. */
  logits(values: Float32Array, units?: Float64Array): Float64Array {
    const { weights, stride, hidden, outputAt } = this;
    const width = stride - 1;
    const logits = floats(values.length / width);
    const activations = units ?? floats(logits.length * hidden);
    for (let row = 0; row < logits.length; row += 2) {
      const other = Math.min(row + 1, logits.length - 1);
      for (let unit = 0; unit < hidden; unit += 4) this.activate(values, row, other, unit, activations);
    }
    for (let row = 0; row < logits.length; row++) {
      let logit = weights[width];
      for (let input = 0; input < width; input++) logit += weights[input] * values[row * width + input];
      for (let unit = 0; unit < hidden; unit++) logit += weights[outputAt + unit] * activations[row * hidden + unit];
      logits[row] = logit;
    }
    return logits;
  }

  /** Four units for two rows at once: six reads feed eight sums, none of which waits for another. */
  private activate(values: Float32Array, row: number, other: number, unit: number, units: Float64Array): void {
    const { weights, stride, hidden } = this;
    const width = stride - 1;
    const first = (unit + 1) * stride;
    let a = weights[first + width];
    let b = weights[first + stride + width];
    let c = weights[first + 2 * stride + width];
    let d = weights[first + 3 * stride + width];
    let otherA = a;
    let otherB = b;
    let otherC = c;
    let otherD = d;
    const toValue = row * width - first;
    const toOtherValue = other * width - first;
    for (let at = first; at < first + width; at++) {
      const value = values[(at + toValue) | 0];
      const otherValue = values[(at + toOtherValue) | 0];
      const weightA = weights[at];
      const weightB = weights[(at + stride) | 0];
      const weightC = weights[(at + stride + stride) | 0];
      const weightD = weights[(at + stride + stride + stride) | 0];
      a += weightA * value;
      b += weightB * value;
      c += weightC * value;
      d += weightD * value;
      otherA += weightA * otherValue;
      otherB += weightB * otherValue;
      otherC += weightC * otherValue;
      otherD += weightD * otherValue;
    }
    rectify(units, row * hidden + unit, a, b, c, d);
    rectify(units, other * hidden + unit, otherA, otherB, otherC, otherD);
  }

  /**
   * What each feature of a row adds to the logit of the mean row of `values`. Each unit passes on its inputs' changes
   * in proportion to its own (Shrikumar, Greenside and Kundaje 2017), so the effects sum exactly.
   */
  explainer(values: Float32Array): (row: number) => { typical: number; contributions: Contribution[] } {
    const { weights, stride, hidden, inputs, outputAt } = this;
    const width = inputs.length;
    const mean = new Float32Array(width);
    for (let at = 0; at < values.length; at++) mean[at % width] += (values[at] * width) / values.length;
    const meanUnits = floats(hidden);
    const [typical] = this.logits(mean, meanUnits);
    return (row) => {
      const own = values.subarray(row * width, (row + 1) * width);
      const ownUnits = floats(hidden);
      this.logits(own, ownUnits);
      const slopes = floats(width);
      slopes.set(weights.subarray(0, width));
      for (let unit = 0; unit < hidden; unit++) {
        const first = (unit + 1) * stride;
        let change = 0;
        for (let input = 0; input < width; input++) change += weights[first + input] * (own[input] - mean[input]);
        const passed = change === 0 ? 0 : (weights[outputAt + unit] * (ownUnits[unit] - meanUnits[unit])) / change;
        for (let input = 0; input < width; input++) slopes[input] += passed * weights[first + input];
      }
      const contributions = inputs.map((feature, input) => ({
        feature,
        value: own[input],
        effect: slopes[input] * (own[input] - mean[input]),
      }));
      return { typical, contributions };
    };
  }
}
