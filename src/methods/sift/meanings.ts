// What sift-semantic adds: how a phrase's embedding lies to the text's and to its rivals', and the votes of the
// labelled documents whose embeddings are nearest.
import { topIndexes } from '../../ranking/heap.js';
import { decodeNumbers } from '../../text/model-file.js';
import { dot, type Encoder } from '../embedding/encoder.js';
import type { NetworkFile } from './network.js';
import type { FeatureTable, Rows } from './row.js';
import type { Verdict } from './verdict.js';
import { Poll, type Voters, type VotersFile, voteFeatureNames } from './votes.js';

/** Embedding costs far more than all else, so only sift's best are scored again. */
export const RESCORED = 20;
const MORE_PROPOSALS = 16;
/** A stored vector's components are bytes, in steps of this. Those of a unit vector rarely pass 0.3. */
export const VECTOR_UNIT = 1 / 400;
const VOTE_NAMES = voteFeatureNames('documents of like meaning');

/** A labelled collection's embeddings, and the networks that read them. */
export interface MeaningsFile {
  encoder: string;
  vectors: string;
  present: NetworkFile;
  /** Only for a user's collection. */
  absent?: NetworkFile;
}

/** The shipped file. */
export interface SemanticFile extends VotersFile {
  meanings: MeaningsFile;
  /** Reads only what does not depend on an encoder's scale, and no votes. */
  anyEncoder: NetworkFile;
}

export class EmbeddedVoters {
  /** Every voter's number: all have a cosine with any text. */
  private readonly documents: Int32Array;

  constructor(
    readonly voters: Voters,
    private readonly vectors: Int8Array,
  ) {
    this.documents = Int32Array.from(voters.documentLabels.keys());
  }

  static read(voters: Voters, { vectors }: MeaningsFile): EmbeddedVoters {
    return new EmbeddedVoters(voters, decodeNumbers(vectors, Int8Array));
  }

  poll({ evidence, absent }: Verdict, vector: Float32Array, self?: number): Poll {
    const { vectors, documents } = this;
    const similarities = new Float64Array(documents.length);
    for (let document = 0, at = 0; document < similarities.length; document++) {
      let sum = 0;
      for (let i = 0; i < vector.length; i++) sum += vector[i] * vectors[at++];
      // Cosines of abstracts crowd together; the cube spreads them as those of term vectors are.
      similarities[document] = Math.max(0, sum * VECTOR_UNIT) ** 3;
    }
    return new Poll(this.voters, { documents, similarities }, evidence, { self, withAbsent: absent !== undefined });
  }
}

function standardized(values: readonly number[]): number[] {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const deviation = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length);
  return values.map((value) => (value - mean) / (deviation + 1e-6));
}

/** One document with its embeddings. `members` and `labels` are the rows of its two tables. */
export class Reading {
  readonly members: number[];
  readonly labels: number[];
  private readonly places: number[];
  private readonly poll: Poll | undefined;
  private phraseVectors: Float32Array[] = [];

  constructor(
    private readonly verdict: Verdict,
    private readonly textVector: Float32Array,
    count: number,
    voters?: EmbeddedVoters,
    self?: number,
  ) {
    this.places = topIndexes(verdict.present.logits, count);
    this.members = this.places.map((place) => verdict.members[place]);
    this.poll = voters?.poll(verdict, textVector, self);
    const { absent } = verdict;
    this.labels =
      absent && this.poll
        ? [...new Set([...absent.labels, ...this.poll.absentLabels(MORE_PROPOSALS, absent.proposals.held)])]
        : [];
  }

  /** The heading, the members and the labels. */
  private phrases(): string[] {
    const { evidence, absent } = this.verdict;
    const { document, candidates, layout } = evidence;
    const heading = document.title || (layout.headingEnd > 0 ? document.spelling(0, layout.headingEnd) : '');
    const labels = this.labels.map((label) => absent?.proposals.labels[label].phrase ?? '');
    return [
      heading,
      ...[...this.members.map((member) => candidates.spelling(member)), ...labels].map((phrase) =>
        phrase.toLowerCase(),
      ),
    ];
  }

  /** One call for many documents, which is faster than a call for each. */
  static async embedPhrases(readings: readonly Reading[], encoder: Encoder): Promise<void> {
    const phrases = readings.map((reading) => reading.phrases());
    const vectors = await encoder.embedPhrases(phrases.flat().filter(Boolean));
    let at = 0;
    readings.forEach((reading, index) => {
      reading.phraseVectors = phrases[index].map((phrase) => (phrase ? vectors[at++] : reading.textVector));
    });
  }

  /** The first feature is sift's logit, scaled as the first stage's is. */
  presentTable(withVotes = true): FeatureTable {
    const { verdict, places, members, textVector, poll } = this;
    const [headingVector, ...rest] = this.phraseVectors;
    const vectors = rest.slice(0, members.length);
    const toText = vectors.map((vector) => dot(vector, textVector));
    const toHeading = vectors.map((vector) => dot(vector, headingVector));
    const toOthers = vectors.map((vector, row) =>
      vectors.map((other, column) => (row === column ? 0 : dot(vector, other))),
    );
    const relative = {
      'like the text': toText,
      'like the heading': toHeading,
      'like the likely keywords': toOthers.map((row) =>
        row.reduce((sum, cosine, column) => sum + cosine * verdict.present.chance(places[column]), 0),
      ),
      'like a better phrase': toOthers.map((row, own) => Math.max(...(own === 0 ? row : row.slice(0, own)))),
      'like any other phrase': toOthers.map((row) => Math.max(...row)),
    };
    const columns = Object.entries(relative).map(([name, values]) => ({ name, values: standardized(values) }));
    const write = (row: number, rows: Rows) => {
      rows.put('sift', (verdict.present.logits[places[row]] + 3) / 2);
      rows.flag('one word', verdict.evidence.candidates.lengths[members[row]] === 1);
      for (const { name, values } of columns) rows.put(name, values[row] / 2);
      if (!poll || !withVotes) return;
      rows.put('cosine with the text', 3 * toText[row] - 1);
      rows.put('cosine with the heading', 3 * toHeading[row] - 1);
      poll.write(VOTE_NAMES, verdict.evidence.hashes[members[row]], rows);
    };
    return { size: members.length, write };
  }

  absentTable(): FeatureTable {
    const { verdict, labels, members, phraseVectors } = this;
    const write = (row: number, rows: Rows) => {
      const proposals = verdict.absent?.proposals;
      const vector = phraseVectors[1 + members.length + row];
      proposals?.writeAbsent(labels[row], rows);
      this.poll?.write(VOTE_NAMES, proposals?.hashOf(labels[row]) ?? 0, rows);
      rows.put('cosine with the text', 4 * dot(vector, this.textVector) - 1);
      rows.put('cosine with the heading', 4 * dot(vector, phraseVectors[0]) - 1);
      rows.put(
        'like a phrase of the text',
        3 * Math.max(0, ...members.map((_, member) => dot(vector, phraseVectors[1 + member]))) - 1.5,
      );
    };
    return { size: labels.length, write };
  }
}
