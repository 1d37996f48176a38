import type { Evidence } from '../methods/sift/evidence.js';
import { sigmoid } from '../methods/sift/row.js';
import { type Screening, WEIGHT_UNIT } from '../methods/sift/screen.js';
import { EDGE_SLOTS, MOST_SLOTS, SCREEN_SIZE, WORD_SLOTS } from '../methods/sift/traits.js';
import { floats } from '../text/arrays.js';

/** Logistic regression by AdaGrad (Duchi, Hazan and Singer 2011), a document at a time. */
export class ScreenLearner {
  private readonly squares: Float32Array;
  private readonly gradients = new Float32Array(SCREEN_SIZE);
  private readonly touched: number[] = [];
  private readonly slots = new Int32Array(MOST_SLOTS);

  /** `caution` is the squared gradient that each weight starts with: the higher, the less a few documents move it. */
  constructor(
    readonly weights: Float32Array,
    private readonly rate: number,
    caution: number,
  ) {
    this.squares = new Float32Array(SCREEN_SIZE).fill(caution);
  }

  rounded(): Int8Array {
    return Int8Array.from(this.weights, (weight) => Math.max(-127, Math.min(127, Math.round(weight))));
  }

  private add(count: number, error: number): void {
    const { slots, gradients } = this;
    for (let at = 0; at < count; at++) {
      if (gradients[slots[at]] === 0) this.touched.push(slots[at]);
      gradients[slots[at]] += error;
    }
  }

  learn(
    { candidates, document, live }: Evidence,
    { traits, total }: Screening,
    labels: Float32Array,
    weight: number,
  ): void {
    const { spans, ofSpan, starts, lengths, counts } = candidates;
    const { slots, gradients, squares, weights } = this;
    const errors = floats(candidates.size);
    const wordErrors = floats(document.length);
    for (const candidate of live) {
      const error = weight * (sigmoid(total[candidate]) - labels[candidate]);
      errors[candidate] = error;
      this.add(traits.phrase(candidate, slots), error);
      for (let offset = 0; offset < lengths[candidate]; offset++)
        wordErrors[starts[candidate] + offset] += error / lengths[candidate];
    }
    const openingErrors = floats(document.length);
    const closingErrors = floats(document.length);
    for (let span = 0; span < spans.size; span++) {
      const error = errors[ofSpan[span]] / counts[ofSpan[span]];
      openingErrors[spans.starts[span]] += error;
      closingErrors[spans.starts[span] + spans.lengths[span] - 1] += error;
    }
    for (let token = 0; token < document.length; token++) {
      if (wordErrors[token] !== 0) {
        traits.word(token, slots);
        this.add(WORD_SLOTS, wordErrors[token]);
      }
      if (openingErrors[token] !== 0) {
        traits.edge(token, -1, slots);
        this.add(EDGE_SLOTS, openingErrors[token]);
      }
      if (closingErrors[token] !== 0) {
        traits.edge(token, 1, slots);
        this.add(EDGE_SLOTS, closingErrors[token]);
      }
    }
    for (const slot of this.touched) {
      const gradient = gradients[slot];
      squares[slot] += gradient * gradient;
      weights[slot] -= (this.rate * gradient) / (WEIGHT_UNIT * Math.sqrt(squares[slot]));
      gradients[slot] = 0;
    }
    this.touched.length = 0;
  }
}
