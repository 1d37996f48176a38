import type { Encoder } from '../methods/embedding/encoder.js';
import { wholeText } from '../methods/embedding/phrases.js';
import { EmbeddedVoters, type MeaningsFile, RESCORED, Reading, VECTOR_UNIT } from '../methods/sift/meanings.js';
import type { NetworkFile } from '../methods/sift/network.js';
import type { Tuned } from '../methods/sift/user-model.js';
import { judge } from '../methods/sift/verdict.js';
import type { Voters } from '../methods/sift/votes.js';
import { encodeNumbers } from '../text/model-file.js';
import type { Example } from './adapt.js';
import { teachAbsent } from './collection.js';
import { labelCandidates } from './labels.js';
import { Lessons } from './lessons.js';
import { randomNetwork } from './network-learner.js';
import { seededRandom } from './random.js';
import { plainSettings } from './validation.js';

const BATCH = 200;
/** All documents vote, but the small networks learn no more from over this many. */
const MOST_LESSONS = 4000;

/** Teaches a network that starts out by passing sift's logit on unchanged. */
function teachCorrection(lessons: Lessons): NetworkFile {
  const start = randomNetwork(lessons.inputs ?? [], 12, seededRandom(3));
  start.weights.fill(0, start.outputAt);
  start.weights[0] = 2;
  start.weights[start.inputs.length] = -3;
  return lessons.teach(start, { epochs: 6, rate: 0.004, restraint: 0.1 }).toJSON();
}

/** Embeds the examples, which are the `voters` in their order, and learns how far to trust the embeddings. */
export async function learnMeanings(
  tuned: Tuned,
  examples: readonly Example[],
  voters: Voters,
  encoder: Encoder,
): Promise<{ meanings: MeaningsFile; anyEncoder: NetworkFile }> {
  const vectors: Float32Array[] = [];
  for (let start = 0; start < examples.length; start += BATCH) {
    vectors.push(
      ...(await encoder.embedTexts(examples.slice(start, start + BATCH).map(({ record }) => wholeText(record)))),
    );
  }
  const size = vectors[0].length;
  const stored = Int8Array.from({ length: vectors.length * size }, (_, at) =>
    Math.max(-127, Math.min(127, Math.round(vectors[Math.floor(at / size)][at % size] / VECTOR_UNIT))),
  );
  const embedded = new EmbeddedVoters(voters, stored);

  const [present, anyEncoder, absent] = [new Lessons(), new Lessons(), new Lessons()];
  for (let start = 0; start < Math.min(examples.length, MOST_LESSONS); start += BATCH) {
    const batch = examples.slice(start, start + BATCH).map(({ record, language, memories, keywords }, offset) => {
      const index = start + offset;
      const verdict = judge(
        language.analyze(record),
        { ...tuned, ranker: { ...tuned.ranker, memories } },
        plainSettings(10),
        index,
      );
      const labels = labelCandidates(verdict.evidence.candidates, verdict.evidence.hashes, keywords);
      return { index, labels, reading: new Reading(verdict, vectors[index], RESCORED, embedded, index) };
    });
    await Reading.embedPhrases(
      batch.map(({ reading }) => reading),
      encoder,
    );
    for (const { index, labels, reading } of batch) {
      const memberLabels = reading.members.map((member) => labels[member]);
      present.add(reading.presentTable(), memberLabels);
      anyEncoder.add(reading.presentTable(false), memberLabels);
      absent.add(
        reading.absentTable(),
        reading.labels.map((label) => (voters.documentLabels[index].includes(label) ? 1 : 0)),
      );
    }
  }
  const meanings = {
    encoder: encoder.name,
    vectors: encodeNumbers(stored),
    present: teachCorrection(present),
    absent: absent.inputs && teachAbsent(absent).toJSON(),
  };
  return { meanings, anyEncoder: teachCorrection(anyEncoder) };
}
