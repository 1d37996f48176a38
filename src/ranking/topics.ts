import type { Candidates } from '../candidates/candidates.js';
import { floats, ints } from '../text/arrays.js';
import { isContent } from '../text/flags.js';
import { topIndexes } from './heap.js';

/** Clustering and the topic graph are quadratic, so a long text gives only its most frequent candidates to them. */
const MAX_MEMBERS = 256;
/** An occurrence is linked with at most this many that follow it. The rest would add next to nothing. */
const MAX_LINKS = 100;

/** Candidates grouped by the stems that they share. */
export interface Topics {
  /** The candidates that take part, in order of first occurrence. The arrays below go by place in this list. */
  members: number[];
  /** The topic of each member. Topics are numbered in order of their first members. */
  topicOf: Int32Array;
  /** By topic: its first member. */
  firsts: number[];
}

function chooseMembers({ size, counts }: Candidates): number[] {
  if (size > MAX_MEMBERS)
    return topIndexes(Float64Array.from(counts.subarray(0, size)), MAX_MEMBERS).sort((a, b) => a - b);
  const members: number[] = [];
  for (let candidate = 0; candidate < size; candidate++) members.push(candidate);
  return members;
}

/** The Jaccard similarity of each two members' stems, as a full matrix. */
function overlaps({ document, starts, lengths }: Candidates, members: number[]): Float64Array {
  const { ids, size: termCount } = document.terms('stem');
  const size = members.length;
  const matrix = floats(size * size);
  const stemCounts = ints(size);
  // Each stem's members so far, as linked lists, so that only pairs that share a stem are visited.
  const lastUse = ints(termCount);
  const users = [-1];
  const earlierUses = [0];
  for (let member = 0; member < size; member++) {
    const start = starts[members[member]];
    const row = member * size;
    const firstUse = users.length;
    for (let token = start; token < start + lengths[members[member]]; token++) {
      const stem = ids[token];
      if (!isContent(document.flags[token]) || users[lastUse[stem]] === member) continue;
      stemCounts[member]++;
      for (let use = lastUse[stem]; use !== 0; use = earlierUses[use]) matrix[row + users[use]]++;
      earlierUses.push(lastUse[stem]);
      lastUse[stem] = users.push(member) - 1;
    }
    for (let own = firstUse; own < users.length; own++) {
      for (let use = earlierUses[own]; use !== 0; use = earlierUses[use]) {
        const other = users[use];
        const shared = matrix[row + other];
        if (matrix[other * size + member] > 0) continue;
        matrix[row + other] = matrix[other * size + member] =
          shared / (stemCounts[member] + stemCounts[other] - shared);
      }
    }
  }
  return matrix;
}

/** Average-linkage clustering by the nearest-neighbour chain, down to a similarity of `threshold`. */
function mergeClusters(similarity: Float64Array, size: number, threshold: number): Int32Array {
  const parents = ints(size);
  /** 0 for a cluster that has been merged into another, or that nothing is near enough to. */
  const weights = ints(size).fill(1);
  for (let member = 0; member < size; member++) parents[member] = member;
  const chain: number[] = [];
  for (let seed = 0; seed < size; ) {
    if (chain.length === 0) {
      if (weights[seed] === 0) {
        seed++;
        continue;
      }
      chain.push(seed);
    }
    const cluster = chain[chain.length - 1];
    const before = chain.length > 1 ? chain[chain.length - 2] : -1;
    const row = cluster * size;
    let nearest = before;
    let best = before < 0 ? threshold : similarity[row + before];
    for (let other = seed; other < size; other++) {
      if (similarity[row + other] > best && weights[other] > 0 && other !== cluster) {
        best = similarity[row + other];
        nearest = other;
      }
    }
    if (nearest < 0) {
      weights[cluster] = 0;
      chain.pop();
    } else if (nearest !== before) {
      chain.push(nearest);
    } else {
      chain.length -= 2;
      const kept = Math.min(cluster, nearest);
      const gone = Math.max(cluster, nearest);
      const share = weights[kept] / (weights[kept] + weights[gone]);
      for (let other = seed; other < size; other++) {
        const mean = share * similarity[kept * size + other] + (1 - share) * similarity[gone * size + other];
        similarity[kept * size + other] = similarity[other * size + kept] = mean;
      }
      weights[kept] += weights[gone];
      weights[gone] = 0;
      parents[gone] = kept;
    }
  }
  return parents;
}

/** Groups candidates whose stems overlap by more than `threshold` on average. */
export function findTopics(candidates: Candidates, threshold: number): Topics {
  const members = chooseMembers(candidates);
  const parents = mergeClusters(overlaps(candidates, members), members.length, threshold);
  const topicOf = ints(members.length);
  const firsts: number[] = [];
  for (let member = 0; member < members.length; member++) {
    topicOf[member] = parents[member] === member ? firsts.push(member) - 1 : topicOf[parents[member]];
  }
  return { members, topicOf, firsts };
}

/**
 * A symmetric matrix of how close nodes stand: the sum of 1 / distance over the occurrences of members of different topics.
 * `nodeOf` gives each member's node.
 */
export function closeness(
  candidates: Candidates,
  { members, topicOf }: Topics,
  nodeOf: ArrayLike<number>,
  size: number,
): Float64Array {
  const { spans, ofSpan } = candidates;
  const memberOf = ints(candidates.size).fill(-1);
  for (let member = 0; member < members.length; member++) memberOf[members[member]] = member;
  const starts = ints(spans.size);
  const nodes = ints(spans.size);
  const topics = ints(spans.size);
  const matrix = floats(size * size);
  let count = 0;
  for (let span = 0; span < spans.size; span++) {
    const member = memberOf[ofSpan[span]];
    if (member < 0) continue;
    const start = spans.starts[span];
    const topic = topicOf[member];
    const row = nodeOf[member] * size;
    for (let before = Math.max(0, count - MAX_LINKS); before < count; before++) {
      if (topics[before] !== topic) matrix[(row + nodes[before]) | 0] += 1 / Math.max(1, (start - starts[before]) | 0);
    }
    // Distances run from a phrase's last word, so that its length does not count.
    starts[count] = start + spans.lengths[span] - 1;
    nodes[count] = nodeOf[member];
    topics[count++] = topic;
  }
  for (let a = 0; a < size; a++) {
    for (let b = 0; b < a; b++) matrix[a * size + b] = matrix[b * size + a] += matrix[a * size + b];
  }
  return matrix;
}
