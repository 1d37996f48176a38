// sift, with its best candidates scored again from their embeddings. See docs/sift.md.
import { UsageError } from '../errors.js';
import type { Ranking } from '../ranking/ranking.js';
import type { Document } from '../text/document.js';
import { loadOnce } from '../text/model-file.js';
import { type Encoder, openEncoder } from './embedding/encoder.js';
import { wholeText } from './embedding/phrases.js';
import { defineMethod } from './method.js';
import { EmbeddedVoters, type MeaningsFile, RESCORED, Reading, type SemanticFile } from './sift/meanings.js';
import { Network } from './sift/network.js';
import { Scored } from './sift/scored.js';
import type { Tuned } from './sift/user-model.js';
import { judge, toRanking, type Verdict } from './sift/verdict.js';
import { Voters } from './sift/votes.js';
import sift, { modelSource } from './sift.js';

interface Rescorer {
  present: Network;
  absent?: Network;
  voters?: EmbeddedVoters;
}

function readRescorer(voters: Voters, file: MeaningsFile): Rescorer {
  const absent = file.absent && Network.read(file.absent);
  return { present: Network.read(file.present), absent, voters: EmbeddedVoters.read(voters, file) };
}

const shippedFile = () => import('../../models/sift-semantic.json');

function readShipped({ meanings, anyEncoder, ...voters }: SemanticFile) {
  return {
    encoder: meanings.encoder,
    authors: readRescorer(Voters.read(voters), meanings),
    anyEncoder: { present: Network.read(anyEncoder) },
  };
}

/** The shipped documents vote only where they can: in English, for authors' keywords, with their own encoder. */
async function rescorerFor(
  { collection, ranker }: Tuned,
  encoder: Encoder,
  isEnglishAuthor: boolean,
): Promise<Rescorer> {
  if (collection?.meanings && ranker.neighbours) {
    if (collection.meanings.encoder === encoder.name)
      return readRescorer(ranker.neighbours.voters, collection.meanings);
    throw new UsageError(
      `The model was trained with the encoder "${collection.meanings.encoder}", not "${encoder.name}".`,
    );
  }
  const shipped = await loadOnce(shippedFile, readShipped);
  return isEnglishAuthor && !collection && shipped.encoder === encoder.name ? shipped.authors : shipped.anyEncoder;
}

function rescore(verdict: Verdict, reading: Reading, { present, absent }: Rescorer): Verdict {
  return {
    evidence: verdict.evidence,
    members: reading.members,
    present: new Scored(present, reading.presentTable()),
    absent:
      absent && verdict.absent
        ? { ...verdict.absent, labels: reading.labels, scored: new Scored(absent, reading.absentTable()) }
        : verdict.absent,
  };
}

export default defineMethod({
  ...sift,
  summary: 'sift with embeddings: at best a little better, and far slower.',
  async create(settings) {
    const modelFor = modelSource(settings);
    const encoder = await openEncoder(settings.encoder);
    const count = Math.max(RESCORED, 2 * settings.top + settings.exclude.length);
    return async (language) => {
      const tuned = await modelFor(language);
      const rescorer = await rescorerFor(
        tuned,
        encoder,
        language.code === 'en' && (settings.style ?? 'author') === 'author',
      );

      async function rankMany(documents: readonly Document[]): Promise<Ranking[]> {
        const verdicts = documents.map((document) => judge(document, tuned, settings));
        const worthwhile = verdicts.filter(({ members }) => members.length > 0);
        const vectors = await encoder.embedTexts(worthwhile.map(({ evidence }) => wholeText(evidence.document)));
        const readings = new Map(
          worthwhile.map((verdict, index) => [verdict, new Reading(verdict, vectors[index], count, rescorer.voters)]),
        );
        await Reading.embedPhrases([...readings.values()], encoder);
        return verdicts.map((verdict) => {
          const reading = readings.get(verdict);
          return toRanking(reading ? rescore(verdict, reading, rescorer) : verdict, settings, tuned.ranker.missed);
        });
      }
      return { rank: async (document) => (await rankMany([document]))[0], rankMany };
    };
  },
});
