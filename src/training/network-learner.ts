import { Network } from '../methods/sift/network.js';
import { sigmoid } from '../methods/sift/row.js';
import { topIndexes } from '../ranking/heap.js';
import { floats, withScratch } from '../text/arrays.js';
import { shuffle } from './random.js';

/** One document's candidates: a row of features and a label for each. */
export interface Lesson {
  values: Float32Array;
  labels: Float32Array;
  weight: number;
}

export interface Schedule {
  epochs: number;
  rate: number;
  /** How hard weights are drawn back to where they began. */
  restraint: number;
}

export function randomNetwork(inputs: readonly string[], hidden: number, random: () => number): Network {
  const network = new Network(inputs, hidden);
  const { weights, stride, outputAt } = network;
  for (let at = stride; at < weights.length; at++)
    weights[at] = (random() - 0.5) * (at < outputAt ? 3 / Math.sqrt(stride) : 0.2);
  return network;
}

/** A copy that reads `inputs`. Those that are new to it have no effect yet. */
export function withInputs(network: Network, inputs: readonly string[]): Network {
  const wider = new Network(inputs, network.hidden);
  const sources = [...inputs.map((name) => network.inputs.indexOf(name)), network.inputs.length];
  for (let row = 0; row <= network.hidden; row++) {
    sources.forEach((source, input) => {
      if (source >= 0) wider.weights[row * wider.stride + input] = network.weights[row * network.stride + source];
    });
  }
  wider.weights.set(network.weights.subarray(network.outputAt), wider.outputAt);
  return wider;
}

/** A copy with only the `hidden` units that have the largest weights. */
export function narrowed(network: Network, hidden: number): Network {
  const { weights, stride, outputAt } = network;
  const rowOf = (unit: number) => weights.subarray((unit + 1) * stride, (unit + 2) * stride);
  const sizes = Float64Array.from(
    weights.subarray(outputAt),
    (weight, unit) => Math.abs(weight) * Math.hypot(...rowOf(unit)),
  );
  const narrow = new Network(network.inputs, hidden);
  narrow.weights.set(rowOf(-1));
  topIndexes(sizes, hidden).forEach((unit, place) => {
    narrow.weights.set(rowOf(unit), (place + 1) * stride);
    narrow.weights[narrow.outputAt + place] = weights[outputAt + unit];
  });
  return narrow;
}

function addGradients(network: Network, { values, labels, weight }: Lesson, gradients: Float32Array): void {
  const { weights, stride, hidden, outputAt } = network;
  const width = stride - 1;
  const units = floats(labels.length * hidden);
  const logits = network.logits(values, units);
  for (let row = 0; row < labels.length; row++) {
    const at = row * width;
    const error = weight * (sigmoid(logits[row]) - labels[row]);
    // Unit -1 is the linear path.
    for (let unit = -1; unit < hidden; unit++) {
      if (unit >= 0 && units[row * hidden + unit] === 0) continue;
      const share = unit < 0 ? error : error * weights[outputAt + unit];
      const base = (unit + 1) * stride;
      for (let input = 0; input < width; input++) gradients[base + input] += share * values[at + input];
      gradients[base + width] += share;
      if (unit >= 0) gradients[outputAt + unit] += error * units[row * hidden + unit];
    }
  }
}

const LESSONS_A_STEP = 4;

/** Trains a copy of `start` by Adam (Kingma and Ba 2015) on log loss, with a rate that falls to zero. */
export function trainNetwork(
  start: Network,
  lessons: readonly Lesson[],
  schedule: Schedule,
  random: () => number,
): Network {
  const network = new Network(start.inputs, start.hidden, new Float32Array(start.weights));
  const { weights } = network;
  const gradients = new Float32Array(weights.length);
  const means = new Float32Array(weights.length);
  const squares = new Float32Array(weights.length);
  const order = Array.from({ length: schedule.epochs }, () => shuffle([...lessons], random)).flat();
  for (let done = 0, step = 1; done < order.length; done += LESSONS_A_STEP, step++) {
    for (const lesson of order.slice(done, done + LESSONS_A_STEP))
      withScratch(() => addGradients(network, lesson, gradients));
    const rate = schedule.rate * (1 - done / order.length) * Math.min(1, step / 20);
    const correction = Math.sqrt(1 - 0.995 ** step) / (1 - 0.9 ** step);
    for (let at = 0; at < weights.length; at++) {
      means[at] += 0.1 * (gradients[at] - means[at]);
      squares[at] += 0.005 * (gradients[at] * gradients[at] - squares[at]);
      const move = (correction * means[at]) / (Math.sqrt(squares[at]) + 1e-3);
      weights[at] -= rate * (move + schedule.restraint * (weights[at] - start.weights[at]));
      gradients[at] = 0;
    }
  }
  return network;
}
