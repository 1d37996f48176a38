import { BestFirst } from '../../ranking/heap.js';
import type { Evidence } from './evidence.js';
import { Features } from './features.js';
import type { FeatureTable } from './row.js';
import { type Screening, type ScreenWeights, screen } from './screen.js';
import { type Poll, SIMILAR_DOCUMENTS } from './votes.js';

/** The first stage's best, which every candidate's features refer to. Fixed, so that no score depends on the options. */
const LEADERS = 24;

/** The candidates that pass the first stage, best first. */
export class Shortlist {
  readonly screening: Screening;
  readonly members: number[] = [];
  private readonly ranks: number[] = [];
  private readonly features: Features;

  /** A longer text has more to choose from, so `size` grows with it. */
  constructor(
    readonly evidence: Evidence,
    weights: ScreenWeights,
    size: number,
    isAllowed: (candidate: number) => boolean = () => true,
  ) {
    this.screening = screen(evidence, weights);
    const wanted = size * Math.min(3, Math.max(1, Math.sqrt(evidence.length / 400)));
    const queue = new BestFirst(this.screening.total);
    const leaders: number[] = [];
    for (let rank = 0; rank < LEADERS || this.members.length < wanted; rank++) {
      const candidate = queue.next();
      if (candidate < 0) break;
      if (rank < LEADERS) leaders.push(candidate);
      if (!isAllowed(candidate)) continue;
      this.members.push(candidate);
      this.ranks.push(rank);
    }
    this.features = new Features(evidence, this.screening, leaders);
  }

  /** Each member's features, with the votes of similar documents where there are any. */
  table(poll?: Poll): FeatureTable {
    return {
      size: this.members.length,
      write: (place, rows) => {
        this.features.write(this.members[place], this.ranks[place], rows);
        poll?.write(SIMILAR_DOCUMENTS, this.evidence.hashes[this.members[place]], rows);
      },
    };
  }
}
